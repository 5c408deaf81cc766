"""Deeds laid out as beats: which share a clause, and in what order they are told."""

from collections.abc import Iterable, Sequence

from fullround.cogs.stories.facts.model import Deed, Fight, Outcome
from fullround.cogs.stories.planning.model import Beat

_PRESSED, _HURT = 1, 2


def beats_of(fight: Fight, told: Sequence[Deed], routine: Sequence[Deed]) -> list[Beat]:
    """A routine deed waits for its payoff, or joins the last of its kind that it can."""
    setups: dict[int, list[Deed]] = {deed.at: [] for deed in told}
    runs: dict[object, list[list[Deed]]] = {}
    for deed in routine:
        if payoff := _payoff(fight, deed, [each for each in told if each.at > deed.at]):
            setups[payoff.at].append(deed)
            continue
        alike = runs.setdefault(_likeness(fight, deed), [])
        between = (d for d in (*told, *routine) if alike and alike[-1][0].at < d.at < deed.at)
        if not alike or depends(fight, (d for d in between if d not in alike[-1]), (deed,)):
            alike.append([])
        alike[-1].append(deed)
    beats = [Beat((deed,), _best_of(setups[deed.at])) for deed in told]
    for alike in runs.values():
        best = max(_effect(deed) for run in alike for deed in run)
        telling = [run for run in alike if max(map(_effect, run)) == best]
        for run in telling if best == _HURT else telling[:1]:
            onslaught = by_pack(fight, run[0]) and len({deed.actor for deed in run}) > 1
            beats.append(Beat(tuple(run) if onslaught else _best_of(run)))
    return sorted(beats, key=lambda beat: beat.deeds[0].at)


def by_pack(fight: Fight, deed: Deed) -> bool:
    return bool(deed.actor and deed.actor.foe and fight.in_pack(deed.actor))


def _effect(deed: Deed) -> int:
    outcome = deed.outcomes[0]
    return _HURT if outcome.result == "hurt" else _PRESSED * (outcome.result == "pressed")


def _best_of(deeds: Sequence[Deed]) -> tuple[Deed, ...]:
    """Only those who drew blood, if any did, so that nobody shares another's credit."""
    return tuple(deed for deed in deeds if _effect(deed) == max(map(_effect, deeds)))


def _likeness(fight: Fight, deed: Deed) -> object:
    assert deed.actor
    outcome = deed.outcomes[0]
    if by_pack(fight, deed):
        return "by", deed.actor.kind
    if fight.in_pack(outcome.target):
        return "at", outcome.target.kind, outcome.before.up
    return outcome.target, _effect(deed)


def depends(fight: Fight, earlier: Iterable[Deed], later: Sequence[Deed]) -> bool:
    """Whether telling these the other way round would tell a different fight."""
    return any(_bears_on(fight, first, second) for first in earlier for second in later)


def _bears_on(fight: Fight, first: Deed, second: Deed) -> bool:
    def changes(outcome: Outcome) -> bool:
        helped = outcome.result in ("healed", "freed") or outcome.rose
        return helped or outcome.downed or outcome.disabled

    if not first.outcomes or first.kind in ("arrive", "appear", "summon") or second.kind == "leave":
        return True
    involved = (second.actor, *second.targets)
    for outcome in first.outcomes:
        # The last of a pack is the last only once the others have fallen.
        left = [who for who in fight.kin(outcome.target) if fight.is_up(who, second.at)]
        woken = any(each.rose and each.target.foe for each in second.outcomes)
        if outcome.fell and (woken or (len(left) == 1 and left[0] in involved)):
            return True
    for one, other in ((first, second), (second, first)):
        for outcome in one.outcomes:
            worn = outcome.spent and not fight.in_crowd(outcome.target)
            changed = changes(outcome) or worn or outcome.result == "aided"
            if outcome.target == other.actor and changed:
                return True
            hostile = other.actor and other.actor.foe != outcome.target.foe
            marked = changes(outcome) or (hostile and (outcome.spent or outcome.broke_guard))
            if marked and outcome.target in other.targets:
                return True
    if not (first.actor and second.actor):
        return False
    duel = first.actor in second.targets and second.actor in first.targets
    single = not (fight.in_pack(first.actor) or fight.in_pack(second.actor))
    return first.actor == second.actor or (duel and single and not first.futile)


def _payoff(fight: Fight, deed: Deed, later: Sequence[Deed]) -> Deed | None:
    """The next thing told of its target, if a friend does it before the attacker is put out."""
    idle = fight.in_pack(deed.targets[0]) and _effect(deed) < _HURT
    for each in () if idle or by_pack(fight, deed) else later:
        if deed.actor in each.targets or (each.actor == deed.actor and each.kind != "attack"):
            return None
        if deed.targets[0] in each.targets:
            friend = each.actor and deed.actor and each.actor.foe == deed.actor.foe
            fits = friend and each.targets == deed.targets and not each.futile
            return each if fits and each.actor != deed.actor and not each.fumble else None
        if each.actor == deed.targets[0] and each.round == deed.round:
            return None
    return None


def by_sides(fight: Fight, beats: Sequence[Beat], climax: Beat) -> list[Beat]:
    """A melee in two movements, what the party did and what it cost, ending with the climax's."""

    def suffers(beat: Beat) -> bool | None:
        return next((o.target.foe for o in beat.deed.outcomes if o.result != "aided"), None)

    def rank(beat: Beat) -> tuple[bool, bool, bool]:
        felled = any(outcome.fell for outcome in beat.deed.outcomes)
        return suffers(beat) is not None, suffers(beat) == suffers(climax), felled

    def goes_before(beat: Beat, other: Beat) -> bool:
        great = (any(o.fell or o.disabled for o in each.outcomes) for each in (beat, other))
        if all(great) or depends(fight, other.told, beat.told):
            return False
        healed = {outcome.target for outcome in beat.outcomes if outcome.result == "healed"}
        # A healing follows the wound that called for it.
        wounded = any(o.target in healed for each in found for o in each.outcomes)
        return wounded or rank(other) > rank(beat)

    found: list[Beat] = []
    for beat in beats:
        at = len(found)
        while at and goes_before(beat, found[at - 1]):
            at -= 1
        found.insert(at, beat)
    return found
