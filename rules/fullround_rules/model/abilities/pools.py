"""Pools that several abilities spend from. A pool is a special ability, whose uses are points."""

import re

from fullround_rules.model.abilities.ability import Ability, amended
from fullround_rules.model.abilities.catalogue import CATALOGUE, named
from fullround_rules.model.abilities.steps import Spend, all_steps
from fullround_rules.model.creatures.printed_abilities import Special
from fullround_rules.records import changed

_A_POOL = re.compile(r".+ (?:pool|reservoir)|grit|panache|inspiration|mental focus")
_SPENT_FROM = {
    pool
    for of_a_kind in CATALOGUE.values()
    for entry in of_a_kind.values()
    for steps in entry.on.values()
    for step in all_steps(steps)
    if isinstance(step, Spend)
    for pool in (step.spend, *step.otherwise)
}
_POINTS = re.compile(r"(?:^|[,;(] ?)(\d\d?)(?: ?(?:points?|pts)\b|(?:/\d\d?)? ?(?:$|[,;()]))")
_BONUS = re.compile(r"(?<!\w)\+(\d)\b")


def is_a_pool(name: str) -> bool:
    """Whether the name alone says so, with no entry."""
    return bool(_A_POOL.fullmatch(name))


def with_points(special: Special) -> Special:
    """`arcane pool (5 points, +2)` has 5 uses and a bonus of 2."""
    # Points that are already read as dice are healing, as in `lay on hands (12 points)`.
    if not (is_a_pool(special.name) or (special.name in _SPENT_FROM and not special.dice)):
        return special
    points, bonus = _POINTS.search(special.detail.lower()), _BONUS.search(special.detail)
    return changed(
        special,
        uses=int(points[1]) if points else special.uses,
        bonus=int(bonus[1]) if bonus and special.bonus is None else special.bonus,
    )


def is_called(name: str, pool: str) -> bool:
    """Whether a printed name is the pool's, as `bardic music` is `bardic performance`."""
    entry = named("special", name)
    return name == pool or (entry is not None and entry.id == pool)


def with_one_cost(entry: Ability, special: Special, every: tuple[Special, ...]) -> Ability:
    """An ability is paid for by its printed uses, or else by its pool, or else its usual uses."""
    if not (cost := entry.cost):
        return entry
    usual = {name: value for name, value in entry.origin.usual.items() if name != "uses"}
    pools = (cost.spend, *cost.otherwise)
    held = [pool for pool in pools if any(is_called(each.name, pool) for each in every)]
    if special.uses is None and (held or "uses" not in entry.origin.usual):
        steps = (changed(cost, spend=(held or pools)[0]), *entry.steps[1:])
        return amended(entry, usual=usual, on={**entry.on, "use": steps})
    return without_cost(entry)


def without_cost(entry: Ability) -> Ability:
    return changed(entry, on={**entry.on, "use": entry.steps[1:]}) if entry.cost else entry
