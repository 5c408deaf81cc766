"""Telling Discord about the commands, when it does not already have them as they are."""

import logging
from collections.abc import Iterable, Mapping
from typing import Any

from discord import app_commands

log = logging.getLogger(__name__)

_FLAGS = ("required", "autocomplete")
_VALUES = ("name", "type", "min_value", "max_value", "min_length", "max_length")


def _shape(part: Mapping[str, Any]) -> object:
    """Discord leaves out defaults and adds keys of its own, so only what is set here counts."""
    return (
        [part.get(key) for key in _VALUES],
        part.get("description") or "",
        [bool(part.get(key)) for key in _FLAGS],
        [(choice["name"], choice["value"]) for choice in part.get("choices") or ()],
        [_shape(option) for option in part.get("options") or ()],
        [sorted(part.get(key) or ()) for key in ("contexts", "integration_types")],
    )


def _shapes(commands: Iterable[Mapping[str, Any]]) -> dict[str, object]:
    return {command["name"]: _shape(command) for command in commands}


def _ids(commands: Iterable[app_commands.AppCommand]) -> dict[str, int]:
    return {command.name: command.id for command in commands}


async def command_ids(tree: app_commands.CommandTree[Any]) -> dict[str, int]:
    return _ids(await tree.fetch_commands())


async def sync_if_changed(tree: app_commands.CommandTree[Any], application: int) -> dict[str, int]:
    """Returns each command's id."""
    wanted = [command.to_dict(tree) for command in tree.get_commands()]
    # Undocumented, but `fetch_commands` in discord.py 2.7 misreads where a command is offered: it
    # gives contexts 0, 1 and 2 as 0 and 1, so that every start would look like a change.
    known = await tree.client.http.get_global_commands(application)
    if _shapes(wanted) == _shapes(known):
        return {command["name"]: int(command["id"]) for command in known}
    sent = await tree.sync()
    log.info("Sent Discord %d commands", len(wanted))
    return _ids(sent)
