"""A round's acts, regrouped so that a listener can follow one foe at a time."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from fullround.cogs.stories.narration.moments import DISABLING, NOTABLE, Act
from fullround.cogs.stories.narration.names import mob_of, unit_of
from fullround_rules.model.events import Who

Thread = list[Act]
"""What one foe or mob did, or what was done to it. Any other act is a thread by itself."""


class Topic(NamedTuple):
    unit: str | int
    by_foe: bool


def topic_of(act: Act) -> Topic | None:
    """The foe who did it, or else the one that it did most to."""
    if act.actor and act.by_foe:
        return Topic(unit_of(act.actor), True)
    outcomes = [outcome for outcome in act.outcomes if outcome.target.foe]
    if outcomes and outcomes[0].result == "strained":
        return Topic(unit_of(outcomes[0].target), True)
    chief = max(outcomes, key=lambda outcome: outcome.weight, default=None)
    return Topic(unit_of(chief.target), False) if chief else None


def _sizes(acts: Sequence[Act]) -> Counter[str | int]:
    """How many of each mob took part."""
    return Counter(map(unit_of, {who for act in acts for who in _involved(act)}))


def threads_of(acts: Sequence[Act]) -> list[Thread]:
    """A thread is told when its weightiest act happened, unless cause would then follow effect."""
    threads: list[Thread] = []
    pairs = {unit for unit, size in _sizes(acts).items() if size == 2}

    def in_order(first: Act, second: Act) -> bool:
        # Once one of two has fallen, the other is known by that.
        halved = pairs.intersection(map(unit_of, (*first.fallen, *second.fallen)))
        both = {*map(unit_of, _involved(first))} & {*map(unit_of, _involved(second))}
        return bool(halved & both) or _in_order(first, second)

    for act in acts:
        topic = topic_of(act)
        at = max(
            (n for n, t in enumerate(threads) if topic and topic_of(t[0]) == topic), default=-1
        )
        if at < 0:
            threads.append([act])
            continue
        between = [each for thread in threads[at + 1 :] for each in thread]
        can_be_early = not any(in_order(each, act) for each in between)
        can_wait = not any(in_order(first, each) for first in threads[at] for each in between)
        if can_wait and (not can_be_early or act.weight > max(a.weight for a in threads[at])):
            threads.append([*threads.pop(at), act])
        elif can_be_early:
            threads[at].append(act)
        else:
            threads.append([act])
    return _ending_strongly(threads)


def _ending_strongly(threads: list[Thread]) -> list[Thread]:
    """A round does not trail off on what changed nothing, if that can be told sooner."""
    if len(threads) < 3 or any(act.weight > 1 or act.cry for act in threads[-1]):
        return threads
    *earlier, strong, weak = threads
    fixed = any(_in_order(first, second) for first in strong for second in weak)
    return threads if fixed or all(act.weight <= 1 for act in strong) else [*earlier, weak, strong]


def _in_order(first: Act, second: Act) -> bool:
    """Whether the table would notice if they were told the other way round."""
    if _helps(first, second) or (_memorable(first) and _memorable(second)):
        return True
    turned = {o.target for o in first.outcomes if o.spent or o.broke}
    if any(o.hurt and o.target in turned and not mob_of(o.target) for o in second.outcomes):
        return True
    return bool(
        any(o.spent and o.target == first.actor and first.harmed for o in second.outcomes)
        or (second.desperate and any(who == second.actor and not mob_of(who) for who in turned))
        or _changing(first) & _involved(second)
        or _changing(second) & _involved(first)
    )


def _memorable(act: Act) -> bool:
    """Blows traded with a mob blur together, unless someone falls."""
    blurred = act.is_simple_attack and any(map(mob_of, _involved(act))) and not act.fallen
    return bool(act.cry) or (act.weight >= NOTABLE and not blurred)


def _helps(first: Act, second: Act) -> bool:
    return any(o.result == "aided" and o.target == second.actor for o in first.outcomes)


def _involved(act: Act) -> set[Who]:
    return {*act.actors, *act.targets, *(outcome.target for outcome in act.outcomes)}


def _changing(act: Act) -> set[Who]:
    """Those whom it brought into the fight, took out of it, or healed."""
    if act.kind in ("joins", "appears", "summons", "leaves"):
        return set(act.targets)
    return {
        o.target
        for o in act.outcomes
        if o.fall or o.before.up != o.after.up or o.word in DISABLING or o.result == "healed"
    }
