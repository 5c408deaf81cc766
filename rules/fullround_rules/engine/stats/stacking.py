"""Gathering the modifiers that apply into labelled terms, by the rules of stacking."""

from collections.abc import Mapping

from fullround_rules.engine.stats.situation import Situation
from fullround_rules.model.abilities.features import Source
from fullround_rules.model.events import Term
from fullround_rules.model.modifier import Flag, Stat

STACKING = ("untyped", "dodge", "circumstance")


def applying(situation: Situation, stat: Stat) -> list[Source]:
    sources = situation.features.sources.get(stat)
    return [source for source in sources if situation.applies(source)] if sources else []


def gather(
    situation: Situation,
    *stats: Stat,
    of: tuple[str, ...] = ("",),
    without: tuple[str, ...] = (),
    already: Mapping[str, int] | None = None,
) -> tuple[Term, ...]:
    """The terms that apply, after stacking. `without` lists bonus types to leave out, and `already`
    the typed bonuses that the sheet's totals include."""
    sources = situation.features.sources
    if sources.keys().isdisjoint(stats):
        return ()
    best: dict[tuple[object, ...], Term] = {}
    for source in (source for stat in stats for source in sources.get(stat, ())):
        found, effect = source.modifier, source.held.effect
        amount, kind = found.amount, found.kind
        if found.of not in of or (amount > 0 and kind in without) or not situation.applies(source):
            continue
        if amount > 0 and already:
            amount = max(0, amount - already.get(kind, 0))
        own = effect.name, found.stat, source.place
        key = own if kind in STACKING else (kind, found.amount > 0)
        if amount and (key not in best or abs(amount) > abs(best[key].amount)):
            best[key] = Term(effect.name, amount)
    return tuple(best.values())


def total(situation: Situation, *stats: Stat) -> int:
    terms = gather(situation, *stats)
    return sum([term.amount for term in terms]) if terms else 0


def greatest(situation: Situation, stat: Stat) -> int:
    """The highest modifier, for stats that never stack, such as miss chance."""
    if stat not in situation.features.sources:
        return 0
    return max([source.modifier.amount for source in applying(situation, stat)], default=0)


def flagged(situation: Situation, flag: Flag) -> bool:
    return flag in situation.features.sources and bool(applying(situation, flag))
