"""How hard an encounter is by the book, and the XP that it gives."""

from collections.abc import Iterable
from typing import NamedTuple

from fullround_rules.model.creatures.challenge import RATINGS, rating_worth, xp_for
from fullround_rules.model.state import Combatant, Encounter

_DIFFICULTIES = ("trivial", "easy", "average", "challenging", "hard", "epic", "beyond epic")
_AVERAGE = _DIFFICULTIES.index("average")


class Worth(NamedTuple):
    ratings: tuple[str, ...]
    unrated: int
    """How many foes have no CR, and so count for nothing."""

    @classmethod
    def of(cls, ratings: Iterable[str | None]) -> "Worth":
        every = list(ratings)
        return cls(tuple(filter(None, every)), every.count(None))

    @property
    def xp(self) -> int:
        return sum(map(xp_for, self.ratings))

    @property
    def cr(self) -> str:
        return rating_worth(self.xp)


def is_rated(combatant: Combatant) -> bool:
    """A summoned creature is part of its summoner's CR."""
    return combatant.foe and combatant.summoner is None


def of_all_foes(encounter: Encounter) -> Worth:
    foes = (c.own_sheet.cr for c in encounter.combatants if is_rated(c))
    return Worth.of((*encounter.cleared_away, *foes))


def of_the_fallen(encounter: Encounter) -> Worth:
    fallen = (c.own_sheet.cr for c in encounter.combatants if is_rated(c) and c.down)
    return Worth.of((*encounter.cleared_away, *fallen))


def party_of(encounter: Encounter) -> list[Combatant]:
    """The players' characters without their beasts, or else whoever is on their side."""
    side = [c for c in encounter.combatants if not c.foe and c.summoner is None]
    heroes = [c for c in side if c.own_sheet.creature_type not in ("animal", "magical beast")]
    return [c for c in heroes if c.owner is not None] or heroes or side


def party_level(encounter: Encounter) -> int | None:
    """The average, which is for four or five. None if anyone's level is unknown."""
    levels = [c.own_sheet.hit_dice or 0 for c in party_of(encounter)]
    if not levels or not all(levels):
        return None
    return int(sum(levels) / len(levels) + 0.5) + (len(levels) >= 6) - (len(levels) <= 3)


def difficulty(cr: str, level: int) -> str:
    """Level 0, a small party's first, is matched by CR 1/2."""
    above = RATINGS.index(cr) - RATINGS.index("1") + 1 - level
    return _DIFFICULTIES[min(max(_AVERAGE + above, 0), len(_DIFFICULTIES) - 1)]
