"""What came of an act, laid out as clauses."""

from collections.abc import Iterator, Sequence

from fullround.cogs.stories.narration.clauses import Clause
from fullround.cogs.stories.narration.moments import THWARTED, Act, Outcome, targets_of
from fullround.cogs.stories.narration.names import mob_of
from fullround_rules.records import changed

_SPARED = (*THWARTED, "singed")
_MINOR = ("nicked", "succumbed", "tended", "stood", "mended", "strained", "bolstered")


def results_of(outcomes: Sequence[Outcome], act: Act, most: int) -> Iterator[Clause]:
    """The falls come first, and are never left out. A mob has only its weightiest result told."""
    worth = [o for o in outcomes if o.fall or o.result not in _MINOR] or outcomes[: not act.strike]
    falls = [outcome for outcome in worth if outcome.fall]
    for alike in grouped(falls):
        yield changed(fall_of(alike, act), join="and")
    mobs, thwarted = {mob_of(outcome.target) for outcome in falls}, False
    for group in grouped(_besides_falls(worth)):
        alike = [o for o in group if not mob_of(o.target) or mob_of(o.target) not in mobs]
        if not (alike and most):
            continue
        most -= 1
        mobs |= {mob_of(outcome.target) for outcome in alike}
        word, kind = alike[0].word, _result_kind(alike[0])
        join = "but" if (kind in _SPARED) != thwarted else "and"
        thwarted = kind in _SPARED
        cause = (
            "" if act.actor else "lingering" * act.between_turns if act.nature else "unexplained"
        )
        variants = (word, cause, act.nature)
        yield Clause(kind, (), targets_of(alike), variants, (), word, act.nature, join=join)


def toll_of(outcomes: Sequence[Outcome]) -> list[Clause]:
    """A character left badly hurt, or with their guard nearly gone, is news whatever did it."""
    news = [o for o in outcomes if o.target.player and not o.overtaken]
    for kind in ("spent", "bloodied", "failing"):
        if worst := targets_of(outcome for outcome in news if getattr(outcome, kind)):
            return [Clause(kind, targets=worst, join="and")]
    return []


def fall_of(alike: Sequence[Outcome], act: Act) -> Clause:
    outcome, dead = alike[0], all(each.fall == "dead" for each in alike)
    kind = "dead" if dead else "down"
    if not outcome.before.up:
        kind = "hero_slipped_away" if outcome.target.player else "expired"
    elif outcome.result in ("strained", "bled"):
        seen_to_strain = outcome.result == "strained" and not mob_of(outcome.target)
        kind = f"{'strained' if seen_to_strain else 'bled'}_{kind}"
    elif outcome.target.player:
        kind = f"hero_{outcome.fall if outcome.fall in ('dying', 'stable') else kind}"
    variants = (
        outcome.word,
        act.name.lower(),
        act.nature,
        "element" * (outcome.hurt and bool(act.nature)),
    )
    return Clause(kind, (), targets_of(alike), variants, nature=act.nature, falls=True)


def grouped(outcomes: Sequence[Outcome]) -> list[list[Outcome]]:
    """Those whom the same thing befell share a clause."""
    groups: dict[object, list[Outcome]] = {}
    for o in outcomes:
        fall = o.fall if o.target.player or o.arm else "foe"
        how = (fall, o.before.up) if o.fall else (o.result if o.arm else _result_kind(o), o.word)
        groups.setdefault((how, o.broke and bool(o.arm)), []).append(o)
    return list(groups.values())


def _result_kind(outcome: Outcome) -> str:
    if outcome.hurt and (outcome.heavy or outcome.spent or outcome.bloodied):
        return "hurt_badly"
    if outcome.broke:
        return "hurt_and_broken" if outcome.hurt else "guard_broken"
    if outcome.hurt:
        return "singed" if outcome.spared else "hurt"
    return "pressed" if outcome.result == "wore" else outcome.result


def _besides_falls(outcomes: Sequence[Outcome]) -> list[Outcome]:
    """The weightiest first, and without what would only follow on from them as an afterthought."""
    found = sorted((o for o in outcomes if not o.fall), key=lambda o: (-o.weight, o.spared))
    found = [_like_the_rest(outcome, found) if outcome.hurt else outcome for outcome in found]
    if any(outcome.result == "afflicted" for outcome in found):
        found = [outcome for outcome in found if outcome.result != "weakened"]
    if any(o.fall or (o.hurt and not o.spared) or o.result == "afflicted" for o in outcomes):
        found = [
            o
            for o in found
            if not o.target.foe or (o.weight > 1 and not o.spared) or o.result == "immune"
        ]
    return found


def _like_the_rest(outcome: Outcome, outcomes: Sequence[Outcome]) -> Outcome:
    """All of a side whom an area hurt share a clause, which is of the middling one of them."""
    side = [o for o in outcomes if o.hurt and o.target.foe == outcome.target.foe]
    unspared = [o for o in side if not o.spared] or side
    return changed(unspared[len(unspared) // 2], target=outcome.target)
