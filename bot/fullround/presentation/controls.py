"""What a button, menu or form stands for. The controls that only one cog uses are in that cog.

A control's id is its tag and its fields, so it works after a restart, and must hold no secret.
"""

import re
from base64 import urlsafe_b64encode
from collections.abc import Mapping
from dataclasses import astuple, fields
from hashlib import sha256
from typing import ClassVar, Literal, Self, get_args, get_origin

from fullround_rules.errors import Refusal
from fullround_rules.model.state import Encounter
from fullround_rules.records import record

MAX_ID = 100
STALE = "That card is out of date."


@record
class Control:
    """Fields are numbers, flags and text. Only the last field may hold a full stop."""

    tag: ClassVar[str]
    """Posted cards hold it. If the fields change their meaning, change the tag too."""


def encode(control: Control) -> str:
    values = [str(int(value) if isinstance(value, bool) else value) for value in astuple(control)]
    return f"{control.tag}:{'.'.join(values)}" if values else control.tag


def decode(text: str, kinds: Mapping[str, type[Control]]) -> Control:
    """`kinds` are by tag."""
    tag, colon, rest = text.partition(":")
    if tag not in kinds:
        raise Refusal(STALE)
    types = [field.type for field in fields(kinds[tag])]
    values = rest.split(".", len(types) - 1) if colon else []
    if len(values) != len(types):
        raise Refusal(STALE)
    return kinds[tag](*map(_field_value, types, values))


def _field_value(kind: object, text: str) -> object:
    if get_origin(kind) is Literal and text not in get_args(kind):
        raise Refusal(STALE)
    return number_in(text) if kind is int else text == "1" if kind is bool else text


def number_in(text: str) -> int:
    """From an id or a menu's choice. Nine digits fit any of the database's columns."""
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise Refusal(STALE)
    return int(text)


def key_of(name: str, length: int = 6) -> str:
    """Stands for a name that is too long for an id."""
    return urlsafe_b64encode(sha256(name.encode()).digest()).decode()[:length]


@record
class Why(Control):
    tag = "why"
    entry: int


@record
class Undo(Control):
    tag = "undo"
    entry: int


@record
class OpenFix(Control):
    tag = "fix"
    entry: int


@record
class Rider(Control):
    tag = "rider"
    entry: int
    index: int
    """Among the entry's `rider_checks`."""


@record
class ApplyDice(Control):
    """Applies the dice of an entry's `Offered` events."""

    tag = "apply"
    entry: int
    heals: int
    """1 for healing, and 0 for damage."""


@record
class DescribeBlow(Control):
    """Both the button and the form that it opens."""

    tag = "blow"
    entry: int


@record
class OnTurn(Control):
    """Names one turn, so that a second tap or an old card cannot act in the next one."""

    fight: int
    round: int
    acting: int

    @classmethod
    def of(cls, encounter: Encounter) -> Self:
        acting = min((c.id for c in encounter.acting), default=0)
        return cls(encounter.fight, encounter.round, acting)


class NextTurn(OnTurn):
    tag = "next"


class StepIn(OnTurn):
    tag = "step"


class Write(OnTurn):
    """Both the button and the form for a player's own prose."""

    tag = "write"


@record
class EndFight(Control):
    tag = "end"
    fight: int


@record
class TakeRest(Control):
    tag = "rest"
    minutes: int
    rested: int
    """The party's minutes of rest so far, so that a double tap is one rest."""

    @staticmethod
    def so_far(encounter: Encounter) -> int:
        return sum(c.rested for c in encounter.combatants if not (c.foe or c.unseen)) % 10**9


class OpenLobby(Control):
    tag = "lobby"


class ChooseGame(Control):
    tag = "game"


class OpenAttacks(Control):
    tag = "attack"


class OpenPowers(Control):
    tag = "powers"


@record
class OpenManeuvers(Control):
    tag = "maneuvers"
    actor: int


class ShowBoard(Control):
    tag = "board"


class GmView(Control):
    tag = "gm"


@record
class Page(Control):
    tag = "page"
    index: int


class ChooseToAdjust(Control):
    tag = "adjusting"


@record
class SetUp(Control):
    tag = "setup"
    step: Literal["join", "saved", "paste", "numbers", "foe"]


@record
class StartFight(Control):
    tag = "start"
    after: int
    """The number of the fight before, so that an old card starts no later one."""


@record
class Preparing(Control):
    tag = "prepare"
    combatant: int
    slot: str = ""
    """The key of the spell to give up, once it is chosen."""
    page: int = 0
    """Tells apart the menus of one long list."""


@record
class PreparedTap(Control):
    tag = "prepared"
    step: Literal["open", "load", "save"]
    menu: int = 0
    """Each menu of a card needs an id of its own."""
