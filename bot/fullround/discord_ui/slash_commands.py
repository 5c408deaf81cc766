"""One cog for each area of the registry. A command added there appears in Discord by itself."""

from collections.abc import Callable, Coroutine, Iterable
from inspect import Parameter, Signature
from types import new_class
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from fullround.cogs.options import parameter
from fullround.cogs.registry import AREAS, GROUPS
from fullround.core.request import Request, Source, suggested_from
from fullround.discord_ui import limits
from fullround.discord_ui.interaction_handler import InteractionHandler
from fullround.discord_ui.message_menus import MENUS, message_menu
from fullround.presentation.text import shortened

SlashCommand = app_commands.Command[Any, ..., None]
Completer = Callable[
    [discord.Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]
]


def _cog(
    name: str,
    top: Iterable[SlashCommand | app_commands.Group],
    menus: Iterable[app_commands.ContextMenu],
) -> commands.Cog:
    """discord.py takes a cog's name and commands from its class, so each area has its own."""
    body = {f"{command.name}_command": command for command in top} | {"message_menus": list(menus)}
    kind = new_class(name, (commands.Cog,), exec_body=lambda namespace: namespace.update(body))
    cog: commands.Cog = kind()
    return cog


def areas(handler: InteractionHandler) -> list[commands.Cog]:
    """A group that several areas add to belongs to the first of them."""
    groups: dict[str, app_commands.Group] = {}
    found = []
    for name, members in AREAS.items():
        top: list[SlashCommand | app_commands.Group] = []
        for member in members:
            command = _slash_command(handler, member.request)
            group = member.request.command.rpartition(" ")[0]
            if not group:
                top.append(command)
                continue
            if group not in groups:
                groups[group] = app_commands.Group(name=group, description=GROUPS[group])
                top.append(groups[group])
            groups[group].add_command(command)
        names = (member.request.command for member in members)
        found.append(_cog(name, top, (message_menu(handler, n) for n in names if n in MENUS)))
    return found


def _described(text: str | None) -> str:
    """One long description would make Discord reject every command."""
    return shortened(" ".join((text or "…").split()), limits.DESCRIPTION)


def _slash_command(handler: InteractionHandler, request: type[Request]) -> SlashCommand:
    # Inside a class, since that is how discord.py tells that the first parameter is the cog.
    class Method:
        async def callback(self, interaction: discord.Interaction, **options: object) -> None:
            await handler.command(interaction, request.command, options)

    callback: Any = Method.callback
    fields = request.model_fields
    parameters = [parameter(name, field) for name, field in fields.items()]
    leading = (Parameter(name, Parameter.POSITIONAL_ONLY) for name in ("self", "interaction"))
    callback.__signature__ = Signature([*leading, *parameters])
    descriptions = {name: _described(field.description) for name, field in fields.items()}
    app_commands.describe(**descriptions)(callback)
    command: SlashCommand = app_commands.Command(
        name=request.command.rpartition(" ")[2],
        description=_described(request.__doc__),
        callback=callback,
    )
    for name, field in fields.items():
        if source := suggested_from(field):
            command.autocomplete(name)(_completer(handler, source))
    return command


def _completer(handler: InteractionHandler, source: Source) -> Completer:
    async def complete(
        interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return [
            app_commands.Choice(name=shortened(choice.label, limits.CHOICE), value=choice.value)
            for choice in (await handler.suggest(interaction, source, typed))[: limits.CHOICES]
        ]

    return complete
