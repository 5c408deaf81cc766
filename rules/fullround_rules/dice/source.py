"""Where dice come from, and the record of each one by its role."""

import re
from collections import deque
from collections.abc import Callable, Iterable
from typing import Protocol

from fullround_rules.dice.limits import MAX_COMMAND_WORK
from fullround_rules.errors import Refusal
from fullround_rules.records import changed, record

Die = Callable[[int], int]
"""Rolls one die with that many sides."""

_OWNED = " of "
"""Marks a creature's own role: `defence of 3`. Amending to a new target reuses the die."""
_EXAMPLE = "dice:17 12 d8=5,3"


class Dice(Protocol):
    def roll(self, sides: int, role: str) -> int:
        """One die, for a role such as `roll 2 confirmation`."""


@record
class RolledDie:
    role: str
    sides: int
    value: int
    entered: bool = False


class TableDice:
    """Dice kept from the action being amended, then those entered by hand, then fresh ones."""

    def __init__(self, die: Die, entered: str = "", kept: Iterable[RolledDie] = ()) -> None:
        self._die = die
        self._entered = _read_entered(entered)
        self._kept: dict[tuple[str, int], deque[RolledDie]] = {}
        self._to_lend: dict[tuple[str, int], deque[RolledDie]] = {}
        for old in kept:
            self._kept.setdefault((old.role, old.sides), deque()).append(old)
            if _OWNED in old.role:
                self._to_lend.setdefault((_unowned(old.role), old.sides), deque()).append(old)
        self.rolled: list[RolledDie] = []

    def roll(self, sides: int, role: str) -> int:
        if len(self.rolled) >= MAX_COMMAND_WORK:
            raise Refusal(f"That takes over {MAX_COMMAND_WORK:,} dice, the limit for one command.")
        if kept := self._kept.get((role, sides)):
            die = kept.popleft()
        elif self._to_lend and (lent := self._to_lend.get((_unowned(role), sides))):
            die = changed(lent.popleft(), role=role)
        elif entered := self._entered.get(sides):
            die = RolledDie(role, sides, entered.popleft(), entered=True)
        else:
            die = RolledDie(role, sides, self._die(sides))
        self.rolled.append(die)
        return die.value

    @property
    def spare(self) -> tuple[RolledDie, ...]:
        """Kept dice that went unused. They stay on record, so a second amendment reuses them."""
        return tuple(die for dice in self._kept.values() for die in dice)


def _unowned(role: str) -> str:
    return role.partition(_OWNED)[0]


def _read_entered(text: str) -> dict[int, deque[int]]:
    """`17 12 d8=5,3`: bare numbers are d20s."""
    entered: dict[int, deque[int]] = {}
    tidy = re.sub(r" ?([=,]) ?", r"\1", " ".join(text.lower().replace(";", " ").split()))
    for word in re.sub(r",(?=d)", " ", tidy).split():
        match = re.fullmatch(r"(?:d([0-9]{1,4}|%)=)?([0-9]{1,4}(?:,[0-9]{1,4})*),?", word)
        if not match:
            raise Refusal(f"I can't read “{word}” as dice rolled at the table.", _EXAMPLE)
        sides = 100 if match[1] == "%" else int(match[1] or 20)
        for value in map(int, match[2].split(",")):
            if not 1 <= value <= sides:
                raise Refusal(f"A d{sides} can't roll {value}.", _EXAMPLE)
            entered.setdefault(sides, deque()).append(value)
    return entered
