"""Turns each cog into a discord.py Cog, with slash commands made from its request models."""

from collections.abc import Callable, Coroutine, Iterable
from inspect import Parameter, Signature
from types import NoneType, UnionType, new_class
from typing import Any, Union, get_args, get_origin

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands
from pydantic.fields import FieldInfo

from fullround.cogs.registry import COGS, GROUPS
from fullround.core.request import Request, Source, Upload, User, suggested_from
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
    """discord.py takes a cog's name and commands from its class, so each cog has its own."""
    body = {f"{command.name}_command": command for command in top} | {"message_menus": list(menus)}
    kind = new_class(name, (commands.Cog,), exec_body=lambda namespace: namespace.update(body))
    cog: commands.Cog = kind()
    return cog


def discord_cogs(handler: InteractionHandler) -> list[commands.Cog]:
    """A group that several cogs add to belongs to the first of them."""
    groups: dict[str, app_commands.Group] = {}
    tops: dict[str, list[SlashCommand | app_commands.Group]] = {}
    for cog in COGS:
        top = tops[cog.name] = []
        for request in cog.commands:
            command = _slash_command(handler, request)
            group = request.command.rpartition(" ")[0]
            if not group:
                top.append(command)
                continue
            if group not in groups:
                groups[group] = app_commands.Group(name=group, description=GROUPS[group])
                top.append(groups[group])
            groups[group].add_command(command)
    # Only now that the groups are complete, since discord.py copies a cog's groups.
    return [
        _cog(
            cog.name,
            tops[cog.name],
            (message_menu(handler, r.command) for r in cog.commands if r.command in MENUS),
        )
        for cog in COGS
    ]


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
    parameters = [_parameter(name, field) for name, field in fields.items()]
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


def _parameter(name: str, field: FieldInfo) -> Parameter:
    """An option left out arrives as None, so that the model's own default applies."""
    default = Parameter.empty if field.is_required() else None
    return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=_annotation(field))


def _bound(field: FieldInfo, name: str) -> Any:
    return next((getattr(mark, name) for mark in field.metadata if hasattr(mark, name)), None)


def _annotation(field: FieldInfo) -> object:
    kind: Any = field.annotation
    if get_origin(kind) in (Union, UnionType):
        (kind,) = (member for member in get_args(kind) if member is not NoneType)
    ranged: Any = Range
    if kind is str:
        most = min(_bound(field, "max_length") or limits.OPTION_TEXT, limits.OPTION_TEXT)
        return ranged[str, _bound(field, "min_length"), most]
    if kind in (int, float):
        bounds = _bound(field, "ge"), _bound(field, "le")
        return kind if bounds == (None, None) else ranged[kind, *bounds]
    # discord.py reads bool, and Literal as choices, by itself.
    return {Upload: discord.Attachment, User: discord.User}.get(kind, kind)
