"""A request model's fields as the parameters of a slash command."""

from inspect import Parameter
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin

import discord
from discord.app_commands import Range
from pydantic.fields import FieldInfo

from fullround.core.request import Upload, User
from fullround.discord_ui import limits


def parameter(name: str, field: FieldInfo) -> Parameter:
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
