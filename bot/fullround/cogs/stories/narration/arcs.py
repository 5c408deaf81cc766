"""What ties an act to those before it: an opening, an answer, a rivalry, a score to settle."""

from collections.abc import Iterator, Sequence

from fullround.cogs.stories.narration.clauses import Clause
from fullround.cogs.stories.narration.moments import DISABLING, MISSING, Act
from fullround.cogs.stories.narration.names import mob_of, unit_of
from fullround.cogs.stories.narration.rounds import HIDDEN
from fullround.recap_records import Feud, Grudge, StoryMemory
from fullround_rules.records import changed

_MOST_LEADS = 2
_RIVALRY = 3
"""The round in a row in which a feud is first remarked on."""
_MOST_REMEMBERED = 40


def lead_for(
    part: Sequence[Act],
    told: Sequence[Sequence[Act]],
    memory: StoryMemory,
    is_turn: bool,
    used: Sequence[str],
    could_join: bool,
) -> Clause | None:
    """`told` are the parts told so far, and `used` the leads that they had."""
    act = part[0]
    if act.actor == HIDDEN or (sum("lead" in each for each in used) >= _MOST_LEADS and not is_turn):
        return None
    earlier = sorted((a for each in told for a in each if a.at < act.at), key=lambda a: a.at)
    previous = [each for each in (told[-1] if told else ()) if each.at < act.at]
    leads = list(_leads(act, earlier, previous, memory)) if len(part) == 1 else []
    if told and not could_join:
        leads += _transitions(part, told[-1], is_turn)
    return next((lead for lead in leads if lead.kind not in used), None)


def _transitions(part: Sequence[Act], previous: Sequence[Act], is_turn: bool) -> Iterator[Clause]:
    def units(acts: Sequence[Act]) -> tuple[set[str | int], set[str | int]]:
        targets = {unit_of(outcome.target) for act in acts for outcome in act.outcomes}
        return {unit_of(act.actor) for act in acts if act.actor}, targets

    (actors, targets), (last_actors, last_targets) = units(part), units(previous)
    later = max(act.at for act in part) > min(act.at for act in previous)
    attacking = all(act.strike or act.blast for act in (*part, *previous))
    if is_turn and later and any(outcome.hurt for outcome in part[0].outcomes):
        yield Clause("lead_turn")
    elif (
        actors & last_targets
        and targets & last_actors
        and later
        and attacking
        and not any(all(a.futile for a in each) for each in (part, previous))
    ):
        yield Clause("lead_answer")
    elif attacking and not (actors | targets) & (last_actors | last_targets):
        yield Clause("lead_meanwhile")


def _leads(
    act: Act, earlier: Sequence[Act], previous: Sequence[Act], memory: StoryMemory
) -> Iterator[Clause]:
    actor, strike = act.actor, act.strike
    harmed = [
        o.target for o in act.outcomes if (o.hurt or o.broke) and o.before.up and not o.spared
    ]
    if actor is None or act.fumble or mob_of(actor):
        return
    now = remembered(earlier, memory)
    telling = act.weight > 2
    for grudge in reversed(now.grudges):
        avenged = grudge.fallen.foe == actor.foe and grudge.fallen.id != actor.id
        if avenged and any(who.id == grudge.killer for who in harmed):
            yield Clause("lead_revenge", targets=(grudge.fallen,))
    if actor.id in now.rescued and act.outcomes:
        yield Clause("lead_risen")
    just = [outcome for each in previous for outcome in each.outcomes]
    if any(
        o.result == "rescued" and o.target in each.fallen for o in act.outcomes for each in previous
    ):
        yield Clause("lead_rescue")
    if act.desperate and (telling or harmed) and actor not in act.fallen:
        known = actor.player and any(
            o.spent and not o.overtaken and o.target == actor for o in just
        )
        yield Clause("lead_desperate", (actor,), variants=("known" * known, "foe" * actor.foe))
    if strike is None or not harmed or strike.result == "glanced":
        return
    theirs = [o for o in just if o.target == strike.target and not mob_of(o.target)]
    if any(o.broke or o.word in (*DISABLING, "prone", "trip") for o in theirs):
        yield Clause("lead_opening")
    elif any(o.hurt for o in theirs) and previous[0].nature == "fire" and strike.arm:
        yield from [Clause("lead_smoke")] * strike.arm.held
    if act.manner and not (strike.sneak and act.manner == "flank"):
        yield Clause(f"lead_{act.manner}")
    if any(outcome.target == actor and outcome.hurt for outcome in just):
        yield Clause("lead_stung", (actor,), variants=("foe",) * actor.foe)
    # After someone else's deed, these would seem to be said of that.
    for feud in () if earlier or mob_of(strike.target) else memory.feuds:
        same = (feud.attacker, feud.target) == (actor.id, strike.target.id) and strike.hurt
        if same and actor.id in now.missed:
            yield Clause("lead_this_time")
        if same and feud.rounds + 1 >= _RIVALRY and (feud.rounds + actor.id) % 2:
            yield Clause("lead_rivalry")


def carried_over(acts: Sequence[Act], memory: StoryMemory) -> StoryMemory:
    """What the next round builds on. A score that has stood for a whole round is forgotten."""
    after = remembered(acts, memory)
    return changed(after, grudges=tuple(g for g in after.grudges if g not in memory.grudges))


def remembered(acts: Sequence[Act], memory: StoryMemory) -> StoryMemory:
    """The memory after these acts of one round."""
    lengths = {(feud.attacker, feud.target): feud.rounds for feud in memory.feuds}
    feuds, grudges = {}, list(memory.grudges)
    missed, rescued = set(memory.missed), set(memory.rescued)
    for act in acts:
        actor = act.actor if act.actor != HIDDEN else None
        if actor:
            rescued.discard(actor.id)
            missed.discard(actor.id)
        if actor and (strike := act.strike):
            pair = actor.id, strike.target.id
            feuds[pair] = Feud(*pair, lengths.get(pair, 0) + 1)
            missed |= {actor.id} if strike.result in MISSING else set()
        for outcome in act.outcomes:
            target = outcome.target
            if outcome.hurt or outcome.broke:
                grudges = [grudge for grudge in grudges if grudge.killer != target.id]
            if outcome.fall and target.player and actor and actor.foe:
                grudges.append(Grudge(actor.id, target))
            if outcome.result in ("rescued", "rose"):
                rescued.add(target.id)
                grudges = [grudge for grudge in grudges if grudge.fallen.id != target.id]
    return changed(
        memory,
        feuds=tuple(feuds.values())[:_MOST_REMEMBERED],
        grudges=tuple(grudges[-_MOST_REMEMBERED:]),
        missed=tuple(sorted(missed)),
        rescued=tuple(sorted(rescued)),
    )
