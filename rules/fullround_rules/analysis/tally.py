"""An attack's possible results: counts of hits and the like, each with a damage distribution."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from fullround_rules.dice.branching import Budget
from fullround_rules.dice.distribution import DUST, MANY_VALUES
from fullround_rules.model.events import Outcome


class Counts(NamedTuple):
    hits: int = 0
    critical: bool = False
    glance: bool = False
    guard_broken: bool = False
    dropped: bool = False
    severed: bool = False
    spent: bool = False
    """The attack is over, as after a fumble: no further roll is made."""


Damage = tuple[int, int]
"""Lethal, then nonlethal. A bare tuple, since a named one is slow to build in `summed`."""
DamageChances = dict[Damage, float]
Tally = tuple[Counts, Damage]
Tallies = dict[Counts, DamageChances]
"""Each chance is the joint probability of the counts and the damage."""

NOTHING = Counts()
NO_DAMAGE: Damage = (0, 0)

_BY_OUTCOME: dict[Outcome, Counts] = {
    "hit": Counts(hits=1),
    "off target": Counts(hits=1),
    "critical": Counts(hits=1, critical=True),
    "glance": Counts(glance=True),
}


def of_outcome(outcome: Outcome) -> Counts:
    return _BY_OUTCOME.get(outcome, NOTHING)


@lru_cache(maxsize=4_096)
def combined(first: Counts, second: Counts) -> Counts:
    flags = (bool(one or other) for one, other in zip(first[1:], second[1:], strict=True))
    return Counts(first.hits + second.hits, *flags)


def certain() -> Tallies:
    return {NOTHING: {NO_DAMAGE: 1.0}}


def gathered(chances: Iterable[tuple[Tally, float]]) -> Tallies:
    """Adds up the chances of a tally that comes more than once."""
    found: Tallies = {}
    for (counts, damage), chance in chances:
        alike = found.setdefault(counts, {})
        alike[damage] = alike.get(damage, 0.0) + chance
    return found


def merged(parts: Iterable[tuple[Counts, DamageChances]]) -> Tallies:
    """Adds up the chances of counts that come more than once."""
    found: Tallies = {}
    for counts, chances in parts:
        if (alike := found.get(counts)) is None:
            found[counts] = dict(chances)
        else:
            for damage, chance in chances.items():
                alike[damage] = alike.get(damage, 0.0) + chance
    return found


def size(tallies: Tallies) -> int:
    return sum(map(len, tallies.values()))


def mean_damage(tallies: Tallies) -> float:
    return sum([sum(damage) * p for chances in tallies.values() for damage, p in chances.items()])


def summed(first: Tallies, second: Tallies, budget: Budget) -> Tallies:
    """The total of two independent results."""
    budget.spend(size(first) * size(second))
    found: Tallies = {}
    for counts, chances in first.items():
        for other_counts, others in second.items():
            _add_totals(found.setdefault(combined(counts, other_counts), {}), chances, others)
    if size(found) < MANY_VALUES:
        return found
    return {
        counts: likely
        for counts, chances in found.items()
        if (likely := {damage: p for damage, p in chances.items() if p > DUST})
    }


def _add_totals(found: DamageChances, first: DamageChances, second: DamageChances) -> None:
    if len(first) > len(second):
        first, second = second, first
    so_far, others = found.get, second.items()
    for (lethal, nonlethal), chance in first.items():
        for (more_lethal, more_nonlethal), its_chance in others:
            total = lethal + more_lethal, nonlethal + more_nonlethal
            found[total] = so_far(total, 0.0) + chance * its_chance
