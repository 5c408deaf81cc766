"""What a handler is given: its caller's permissions, names and journal, and dice for a scene."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from fullround.application.journal_writer import JournalWriter
from fullround.core.name_lookup import NameLookup
from fullround.core.request import Caller, Request
from fullround.presentation.reply import Reply
from fullround.storage.journal import Journal
from fullround.storage.models import Channel
from fullround_rules.combat.scene import Scene
from fullround_rules.creatures.sheet import Sheet
from fullround_rules.dice.source import Die, RolledDie, TableDice
from fullround_rules.errors import NotAllowed
from fullround_rules.systems import open_scene

Progress = Callable[[str], Awaitable[None]]
"""Tells the caller how slow work is going."""
Later = Callable[[Progress], Awaitable[Reply]]
"""A handler returns one of these to finish after the commit, in transactions of its own."""


def then(outcome: Reply | Later, finish: Callable[[Reply], Reply]) -> Reply | Later:
    """Changes a reply, whether it is ready or still to come."""
    if isinstance(outcome, Reply):
        return finish(outcome)

    async def later(progress: Progress) -> Reply:
        return finish(await outcome(progress))

    return later


Handler = Callable[["Session", Any], Awaitable[Reply | Later]]


@dataclass(frozen=True)
class Command:
    request: type[Request]
    handler: Handler


class Session(NameLookup, JournalWriter):
    def __init__(self, caller: Caller, journal: Journal, channel: Channel, die: Die) -> None:
        super().__init__(caller, journal, channel)
        self.die = die
        self.guest: Sheet | None = None
        """Away from a table, the saved character that attacks."""

    def scene(self, dice: str | None = None, kept: tuple[RolledDie, ...] = ()) -> Scene:
        if dice and not (self.is_gm or self.encounter.rules.manual_dice):
            raise NotAllowed(
                "The GM has switched off dice entered by hand. Leave out the dice option."
            )
        return open_scene(self.encounter, TableDice(self.die, dice or "", kept), self.is_gm)
