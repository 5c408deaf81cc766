"""What a feature offers: slash commands, buttons and autocomplete."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from fullround.core.autocomplete import Suggester
from fullround.core.request import Press, Request, Source
from fullround.core.session import Handler, Later, Session
from fullround.presentation.controls import Control
from fullround.presentation.reply import Reply

ButtonHandler = Callable[[Session, Any, Press], Awaitable[Reply | Later]]
"""Takes the control that was used. Menus and forms have these too."""


@dataclass(frozen=True)
class Cog:
    name: str
    commands: Mapping[type[Request], Handler]
    buttons: Mapping[type[Control], ButtonHandler] = field(default_factory=dict)
    suggestions: Mapping[Source, Suggester] = field(default_factory=dict)
