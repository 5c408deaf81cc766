"""Choosing which of a round's acts stand out, which share a clause, and which go untold."""

from collections.abc import Sequence
from itertools import zip_longest
from math import inf
from typing import NamedTuple

from fullround.cogs.stories.narration.moments import NOTABLE, POWERS, Act, Outcome
from fullround.cogs.stories.narration.names import mob_of, unit_of
from fullround.cogs.stories.narration.threads import Thread, threads_of, topic_of
from fullround_rules.model.events import Who
from fullround_rules.records import changed

ROOM = 4
"""With more parts than this, more is folded."""
_GRAVE = 7
"""The least weight of an act that is never folded."""
_MOST_PARTS = 12
_FILLERS = ("busy", "waits", "defends", "attacks_unseen")
_NEWS = ("afflicted", "rose", "freed")
_UPKEEP = ("dying", "clung", "bled", "regenerated", "weakened", "hurt")
"""The weightiest first."""


class Part(NamedTuple):
    """One act, or several that share a clause."""

    acts: list[Act]
    thread: int
    unaimed: bool = False
    """Its target goes unsaid, being one more of a mob for the listener to keep track of."""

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
    worst = {
        o.target: o for _, o in outcomes if o.spent or o.bloodied or o.failing or o.broke or o.fall
    }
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
            if _is_news(o) or not act.between_turns
        )
        key = act if act.fallen else changed(act, at=0)
        deeds.setdefault(key, changed(act, outcomes=in_hindsight))
    return list(deeds.values())


def upkeep_in(acts: Sequence[Act]) -> Act | None:
    """The weightiest thing that befell, between turns, those to whom nothing else happened."""
    touched = {outcome.target for act in acts if not _is_upkeep(act) for outcome in act.outcomes}
    latest = {
        o.target: (act, o)
        for act in acts
        if _is_upkeep(act)
        for o in act.outcomes
        if o.result in _UPKEEP
    }
    found = [each for who, each in latest.items() if who not in touched]
    if not found:
        return None
    act, chief = min(found, key=lambda each: _UPKEEP.index(each[1].result))
    return changed(act, outcomes=tuple(o for _, o in found if o.result == chief.result))


def _is_upkeep(act: Act) -> bool:
    return act.between_turns and not any(map(_is_news, act.outcomes))


def _is_news(outcome: Outcome) -> bool:
    return bool(outcome.fall) or outcome.spent or outcome.result in _NEWS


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
    # A fumble by one of a mob is nothing to build a round on.
    weight = (
        max(o.weight for o in outcomes)
        if outcomes and all(map(mob_of, part.actors))
        else part.weight
    )
    if weight >= NOTABLE or any(o.failing or o.after.health < o.before.health for o in outcomes):
        return False
    if any(outcome.hurt for outcome in outcomes):
        return bool(worse) or len(parts) > ROOM + 1
    return bool(worse) or len(parts) >= ROOM


def _must_be_told(act: Act) -> bool:
    return bool(act.cry or act.fallen or act.kind in POWERS or act.weight >= _GRAVE)


def _parts(acts: Sequence[Act], turn: Act | None, quota: int) -> list[Part]:
    parts = []
    for number, thread in enumerate(threads_of(acts)):
        foes = {a.actor if a.by_foe else a.chief and a.chief.target for a in thread}
        topic = topic_of(thread[0])
        if topic is None or len(foes) == 1:
            parts += [Part(each, number) for each in _about_one(thread, turn, quota)]
        elif topic.by_foe:
            parts += [Part(each, number) for each in _by_a_mob(thread)]
        else:
            parts += _against_a_mob(thread, number)
    return parts


def _about_one(thread: Thread, turn: Act | None, quota: int) -> list[list[Act]]:
    """`quota` is how many acts can stand out, besides the turning point and those that must."""
    # While there is room, a spell has its own clause, unless it only pressed as a few others did.
    spells = [act for act in thread if act.blast and (act.harmed or len(thread) > 3)] * (quota == 2)
    apart = [act for act in thread if not _can_fold(act) or act in spells]
    room = quota - sum(act.weight >= NOTABLE for act in apart)
    for act in sorted(thread, key=lambda act: (act is not turn, -act.weight)):
        if act not in apart and act.weight >= NOTABLE and (room > 0 or act is turn):
            apart.append(act)
            room -= 1
    routine = [act for act in thread if act not in apart]
    hurting = [act for act in routine if act.harmed]
    idle = [act for act in routine if act not in hurting]
    alike = not any(act.futile or act.weight >= NOTABLE for act in routine)
    folds = [routine] if alike and quota < 2 else [idle, hurting]
    first_notable = min(
        (act.at for act in thread if act.harmed and act.weight > NOTABLE), default=inf
    )

    def when(acts: list[Act]) -> tuple[bool, int]:
        """What came to nothing is told first, unless it followed something to remember."""
        leads_up = acts is idle or (acts[0].futile and not acts[0].cry)
        return not (leads_up and acts[0].at < first_notable), thread.index(acts[0])

    return sorted(filter(None, [*folds, *([act] for act in apart)]), key=when)


def _by_a_mob(thread: Thread) -> list[list[Act]]:
    """Of its routine attacks only those that did most are told."""
    routine = list(filter(_can_fold, thread))
    hurting = [act for act in routine if act.strike and act.strike.hurt]
    fold = hurting or [act for act in routine if act.harmed] or routine
    return [*filter(None, [fold]), *_sharing([act for act in thread if act not in routine])]


def _against_a_mob(thread: Thread, number: int) -> list[Part]:
    """What did little, then what left someone badly hurt, then the falls."""
    apart = [act for act in thread if not _can_fold(act)]
    wounding = [act for act in thread if act not in apart and _wounds_badly(act)]
    slight = [act for act in thread if act not in (*apart, *wounding)]
    if wounding and all(act.chief and act.chief.hurt for act in slight):
        slight, wounding = [], [act for act in thread if act not in apart]
    told = [*filter(None, [wounding]), *_sharing(apart)]
    told.sort(key=lambda acts: acts[0].at)
    parts = [Part(acts, number) for acts in filter(None, [slight, *told])]
    for n, (part, after) in enumerate(zip_longest(parts, parts[1:])):
        act = part.acts[0]
        vague = part.acts is slight or (
            act.is_simple_attack and not (act.fallen or _wounds_badly(act))
        )
        leads_on = after is not None and after.targets == part.targets and bool(after.fallen)
        parts[n] = part._replace(
            unaimed=vague
            and len(part.targets) == 1
            and not (leads_on or all(a.harmed for a in part.acts))
        )
    return parts


def _wounds_badly(act: Act) -> bool:
    return any(o.weight >= _GRAVE or (o.hurt and o.after.health <= 2) for o in act.outcomes)


def _sharing(acts: Sequence[Act]) -> list[list[Act]]:
    """A mob that breathes fire, or bleeds out, does it in one sentence."""
    alike: dict[object, list[Act]] = {}
    for act in acts:
        shared = act.kind == "befell" or (act.by_foe and act.kind in POWERS and not act.cry)
        alike.setdefault((act.kind, act.name) if shared else act, []).append(act)
    return list(alike.values())


def _can_fold(act: Act) -> bool:
    one_unit = len({unit_of(outcome.target) for outcome in act.outcomes}) == 1
    narrow = one_unit and sum(outcome.hurt for outcome in act.outcomes) <= 1
    grave = any((o.heavy or o.spent) and not mob_of(o.target) for o in act.outcomes)
    spell = act.blast and narrow and not (act.by_foe or grave)
    return (act.is_simple_attack or spell) and not (act.cry or act.fallen or act.weight >= _GRAVE)
