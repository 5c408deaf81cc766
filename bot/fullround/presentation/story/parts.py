"""Choosing which of a round's acts stand out, which share a clause, and which go untold."""

from collections.abc import Sequence
from typing import NamedTuple

from fullround.presentation.story.moments import POWERS, Act
from fullround.presentation.story.names import mob_of
from fullround.presentation.story.threads import Thread, threads_of, topic_of
from fullround_rules.combat.events import Who
from fullround_rules.records import changed

NOTABLE = 4
"""The least weight of an act that is more than routine."""
ROOM = 4
"""With more parts than this, more is folded."""
_GRAVE = 7
"""The least weight of an act that is never folded."""
_MOST_PARTS = 12
_FILLERS = ("busy", "waits", "defends", "attacks_unseen")
_UPKEEP = ("dying", "clung", "bled", "regenerated", "weakened", "hurt")


class Part(NamedTuple):
    """One act, or several that share a clause."""

    acts: list[Act]
    thread: int

    @property
    def weight(self) -> int:
        return max(map(_weight, self.acts))

    @property
    def futile(self) -> bool:
        return all(act.futile for act in self.acts)

    @property
    def by_foe(self) -> bool:
        return self.acts[0].by_foe

    @property
    def fallen(self) -> set[Who]:
        return {who for act in self.acts for who in act.fallen}

    @property
    def actors(self) -> set[Who]:
        return {who for act in self.acts for who in act.actors}

    @property
    def targets(self) -> set[Who]:
        return {outcome.target for act in self.acts for outcome in act.outcomes}


def turning_point(acts: Sequence[Act]) -> Act | None:
    """The weightiest act, and of equals the latest."""
    found = max(reversed(acts), key=_weight, default=None)
    return found if found and _weight(found) >= NOTABLE else None


def _weight(act: Act) -> int:
    """One of a mob matters less than a foe with a name of its own."""
    minor = act.outcomes and all(mob_of(outcome.target) for outcome in act.outcomes)
    return act.weight - 2 * bool(minor and act.weight > NOTABLE + 1)


def deeds_in(acts: Sequence[Act]) -> list[Act]:
    """With hindsight, and without upkeep, repeats, or fillers for those who did more."""
    outcomes = [(act.at, outcome) for act in acts for outcome in act.outcomes]
    stable = {outcome.target: at for at, outcome in outcomes if outcome.result == "clung"}
    worst = {o.target: o for _, o in outcomes if o.spent or o.bloodied or o.fall}
    doers = {act.actor for act in acts if act.kind not in _FILLERS}
    deeds: dict[Act, Act] = {}
    for act in acts:
        if _is_upkeep(act) or (act.kind in _FILLERS and not act.cry and act.actor in doers):
            continue
        doers.add(act.actor)
        in_hindsight = tuple(
            changed(o, after=changed(o.after, state="stable"))
            if o.fall == "dying" and stable.get(o.target, -1) > act.at
            else changed(o, overtaken=worst.get(o.target, o) is not o)
            for o in act.outcomes
        )
        key = act if act.fallen else changed(act, at=0)
        deeds.setdefault(key, changed(act, outcomes=in_hindsight))
    return list(deeds.values())


def upkeep_in(acts: Sequence[Act]) -> Act | None:
    """The weightiest thing that befell, between turns, someone to whom nothing else happened."""
    touched = {outcome.target for act in acts if not _is_upkeep(act) for outcome in act.outcomes}
    news = (
        changed(act, outcomes=(outcome,))
        for act in acts
        for outcome in act.outcomes
        if _is_upkeep(act) and outcome.target not in touched and outcome.result in _UPKEEP
    )
    return max(news, key=_weight, default=None)


def _is_upkeep(act: Act) -> bool:
    news = any(o.fall or o.spent or o.result in ("afflicted", "rose") for o in act.outcomes)
    return act.between_turns and not news


def parts_of(acts: Sequence[Act], turn: Act | None) -> list[Part]:
    """Folds more and more, until the round can be told in a few sentences."""
    for quota in (2, 1, 0):
        parts = _parts(acts, turn, quota)
        # The other side is never silent in a round in which it fought.
        lesser = sorted((part for part in parts if part.by_foe), key=lambda p: p.weight)[:-1]
        if untold := [act for part in lesser if _is_slight(part, parts) for act in part.acts]:
            acts = [act for act in acts if act not in untold]
            parts = _parts(acts, turn, quota)
        if len(parts) <= ROOM:
            break
    kept = sorted(parts, key=lambda p: (not any(map(_must_be_told, p.acts)), -p.weight))
    return [part for part in parts if part in kept[:_MOST_PARTS]]


def _is_slight(part: Part, parts: Sequence[Part]) -> bool:
    """A foe's doing that can go untold: it changed little, or others of its kind did worse."""
    if any(map(_must_be_told, part.acts)):
        return False
    kin = [other for other in parts if topic_of(other.acts[0]) == topic_of(part.acts[0])]
    worse = [other for other in kin if other.weight > part.weight]
    if any(part.targets <= other.fallen for other in worse):
        return True
    outcomes = [outcome for act in part.acts for outcome in act.outcomes]
    if part.weight >= NOTABLE or any(o.after.health < o.before.health for o in outcomes):
        return False
    if any(outcome.hurt for outcome in outcomes):
        return bool(worse) or len(parts) > ROOM
    blood = any(other.by_foe and other.weight > 1 for other in parts)
    return bool(worse) or len(parts) > ROOM + 1 or (blood and len(parts) >= ROOM)


def _must_be_told(act: Act) -> bool:
    return bool(act.cry or act.fallen or act.kind in POWERS or act.weight >= _GRAVE)


def _parts(acts: Sequence[Act], turn: Act | None, quota: int) -> list[Part]:
    threads = enumerate(threads_of(acts))
    return [Part(each, n) for n, thread in threads for each in _laid_out(thread, turn, quota)]


def _laid_out(thread: Thread, turn: Act | None, quota: int) -> list[list[Act]]:
    """`quota` is how many acts can stand out, besides the turning point and those that must."""
    by_foe = thread[0].by_foe
    foes = {act.actor if by_foe else act.chief and act.chief.target for act in thread}
    several = len(foes) > 1
    apart = [act for act in thread if not _can_fold(act, with_named_spells=several or quota < 2)]
    room = quota - sum(act.weight >= NOTABLE for act in apart)
    if several:
        # Only one of a mob is picked out, and then only if none is already.
        room = int(not by_foe and quota > 0 and not any(act.strike or act.fallen for act in apart))
    for act in sorted(thread, key=lambda act: (act is not turn, -act.weight)):
        wanted = room > 0 or (act is turn and not several)
        if wanted and act not in apart and act.weight >= NOTABLE:
            apart.append(act)
            room -= 1
    routine = [act for act in thread if act not in apart]
    hurting = [act for act in routine if any(o.hurt or o.broke for o in act.outcomes)]
    idle = [act for act in routine if act not in hurting]
    if by_foe and several:
        folds = [[act for act in hurting if act.strike and act.strike.hurt] or hurting or idle]
    elif several or (quota < 2 and not any(act.futile for act in idle)):
        folds = [routine]
    else:
        folds = [idle, hurting]
    alike: dict[object, list[Act]] = {}
    for act in apart:
        # A mob that breathes fire, or bleeds out, does it in one sentence.
        shared = act.kind == "befell" or (by_foe and act.kind in POWERS and not act.cry)
        alike.setdefault((act.kind, act.name) if several and shared else act, []).append(act)

    def when(acts: list[Act]) -> tuple[bool, int]:
        """The routine is told first, as what led up to the rest, unless it would mislead."""
        if several:
            spread = len({act.chief.target for act in acts if act.chief}) > 1
            return not (acts in folds and (by_foe or spread)), acts[0].at
        return not (acts is idle or acts[0].futile), acts[0].at

    return sorted(filter(None, [*folds, *alike.values()]), key=when)


def _can_fold(act: Act, with_named_spells: bool) -> bool:
    spell = act.blast and not act.by_foe and (with_named_spells or not act.name)
    return (act.is_simple_attack or spell) and not (act.cry or act.fallen or act.weight >= _GRAVE)
