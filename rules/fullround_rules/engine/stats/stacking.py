"""Gathering the modifiers that apply into labelled terms, by the rules of stacking."""

from collections.abc import Iterable, Mapping

from fullround_rules.engine.stats.situation import Situation
from fullround_rules.model.abilities.features import Source
from fullround_rules.model.events import Term
from fullround_rules.model.modifier import Flag, Stat

STACKING = ("untyped", "dodge", "circumstance")
_Key = tuple[str, bool, tuple[str, Stat, int] | None]
"""What does not stack shares a key: its type, its sign and, for a type that stacks, its source."""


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
    """The terms that apply, after stacking, each for what it adds to the sheet's totals.

    `without` lists bonus types to leave out. `already` gives typed bonuses that the totals hold,
    besides the sheet's gear and printed buffs. A printed buff that has ended is a negative term.
    """
    features = situation.features
    if features.sources.keys().isdisjoint(stats):
        return ()
    sources: tuple[Source, ...] = ()
    for stat in stats:
        sources += features.sources.get(stat, ())
    inside = [source for source in features.printed if source.modifier.stat in stats]
    now = _best(situation, sources, of, without)
    printed = _best(situation, inside, of, without) if inside else {}
    if not (printed or (now and (already or situation.me.sheet.worn))):
        return tuple(now.values())
    terms = []
    for key in {**now, **printed}:
        live, then = now.get(key), printed.get(key)
        has, had = live.amount if live else 0, then.amount if then else 0
        kind, is_bonus = key[:2]
        if is_bonus and kind not in STACKING:
            lasting = _worn(situation, stats, kind)
            # What the totals hold of this type outlasts a printed buff only if it is the larger.
            if (held := (already or {}).get(kind, 0)) > had:
                lasting = max(lasting, held)
            has, had = max(has, lasting), max(had, lasting)
        if live and abs(has) > abs(had):
            terms.append(Term(live.label, has - had))
        elif then and has != had:
            terms.append(Term(f"{then.label} ended", has - had))
    return tuple(terms)


def _best(
    situation: Situation, sources: Iterable[Source], of: tuple[str, ...], without: tuple[str, ...]
) -> dict[_Key, Term]:
    best: dict[_Key, Term] = {}
    for source in sources:
        found, name = source.modifier, source.held.effect.name
        amount, kind = found.amount, found.kind
        if found.of not in of or (amount > 0 and kind in without) or not situation.applies(source):
            continue
        key = kind, amount > 0, (name, found.stat, source.place) if kind in STACKING else None
        if amount and (key not in best or abs(amount) > abs(best[key].amount)):
            best[key] = Term(name, amount)
    return best


def _worn(situation: Situation, stats: tuple[Stat, ...], kind: str) -> int:
    gear = [each for each in situation.me.sheet.worn if each.kind == kind and each.stat in stats]
    return max([0, *[each.amount for each in gear if situation.all_hold(each.when)]])


def total(situation: Situation, *stats: Stat) -> int:
    if situation.features.sources.keys().isdisjoint(stats):
        return 0
    return sum([term.amount for term in gather(situation, *stats)])


def printed_total(situation: Situation, *stats: Stat) -> int:
    """What the buffs that a sheet was printed with gave, for a number that it does not print."""
    inside = (source for source in situation.features.printed if source.modifier.stat in stats)
    return sum(term.amount for term in _best(situation, inside, ("",), ()).values())


def greatest(situation: Situation, stat: Stat) -> int:
    """The highest modifier, for stats that never stack, such as miss chance."""
    if stat not in situation.features.sources:
        return 0
    return max([source.modifier.amount for source in applying(situation, stat)], default=0)


def flagged(situation: Situation, flag: Flag) -> bool:
    return flag in situation.features.sources and bool(applying(situation, flag))
