"""Several acts, told in one clause."""

from collections.abc import Sequence

from fullround.cogs.stories.narration.clauses import Clause, Line
from fullround.cogs.stories.narration.deeds import deed_and_results
from fullround.cogs.stories.narration.moments import Act, Outcome, targets_of
from fullround.cogs.stories.narration.results import results_of, toll_of
from fullround_rules.model.events import Who
from fullround_rules.records import changed

_SLIGHT = 5


def folded(acts: Sequence[Act], unaimed: bool) -> Line:
    """Attacks on one foe or mob, or what one mob did."""
    first = acts[0]
    if not (first.strike or (first.blast and not first.by_foe)):
        return _together(acts)
    outcomes = [act.chief for act in acts if act.chief]
    several = len(targets_of(outcomes)) > 1
    hurt = [outcome for outcome in outcomes if outcome.hurt]
    futile = all(act.futile for act in acts)
    if (unaimed or (several and 0 < len(hurt) < len(outcomes))) and not futile:
        kind = "many_engaged"
    elif len(hurt) == len(outcomes):
        broken = {o.target for o in hurt if o.broke} == {o.target for o in hurt}
        kind = "many_broke" if broken and (first.by_foe or not several) else "many_hit"
        if all(o.blunted and o.dealt <= _SLIGHT and not (o.heavy or o.broke) for o in hurt):
            kind = "many_blunted"
    elif futile:
        harmless = any(outcome.result == "shrugged" for outcome in outcomes)
        kind = "many_harmless" if harmless else "many_missed"
    elif (first.by_foe or not several) and any(outcome.broke for outcome in outcomes):
        kind = "many_broke" if hurt else "many_opened"
    elif hurt:
        kind = "many_mixed"
    else:
        kind = "many_wore" if any(o.result == "wore" for o in outcomes) else "many_grazed"
    variant = "by_mob" if first.by_foe else "unaimed" if unaimed and futile else "at_mob" * several
    wielded = {act.actor: act.weapon for act in acts if act.actor}
    clause = Clause(kind, tuple(wielded), targets_of(outcomes), (variant,), tuple(wielded.values()))
    riders = [o for act in acts for o in act.outcomes if o.target.player and not o.arm]
    after = results_of([o for o in riders if o.weight > 3], first, 1)
    return Line((clause, *after, *toll_of(outcomes)), first.cry)


def _together(acts: Sequence[Act]) -> Line:
    """One ability that several used, with the most that it did to each target."""
    by_target: dict[Who, list[Outcome]] = {}
    for outcome in (outcome for act in acts for outcome in act.outcomes):
        by_target.setdefault(outcome.target, []).append(outcome)
    outcomes = (max(found, key=lambda outcome: outcome.weight) for found in by_target.values())
    first, *rest = deed_and_results(changed(acts[0], outcomes=tuple(outcomes)))
    actors = tuple(dict.fromkeys(who for act in acts for who in act.actors))
    return Line((changed(first, actors=actors if first.actors else ()), *rest))
