"""How things stand when a round closes, judged from what the table can see."""

from collections.abc import Sequence
from statistics import fmean

from fullround.cogs.stories.narration.clauses import Clause
from fullround.cogs.stories.narration.moments import Act, Condition
from fullround.cogs.stories.narration.names import mob_of
from fullround.cogs.stories.narration.rounds import HIDDEN, Round, in_sight
from fullround_rules.model.events import Standing, Who

_CLEAR_LEAD = 0.2


def side(standings: Sequence[Standing], foe: bool) -> list[Standing]:
    return [s for s in in_sight(standings) if s.who.foe == foe and (foe or not s.look.summoned)]


def standing_up(standings: Sequence[Standing]) -> tuple[Who, ...]:
    return tuple(s.who for s in standings if Condition.of(s.vitals).up)


def _strength(standing: Standing) -> float:
    """From 0 to 1, with health counting twice as much as guard."""
    now = Condition.of(standing.vitals)
    if not now.up:
        return 0
    return now.health / 4 if now.guard is None else (2 * now.health + now.guard) / 12


def lean(standings: Sequence[Standing]) -> str:
    """`won`, `lost`, `ahead`, `behind` or `even`, for the party; empty without two sides."""
    party, foes = side(standings, False), side(standings, True)
    ours, theirs = standing_up(party), standing_up(foes)
    if not (party and foes and (ours or theirs)):
        return ""
    if not (ours and theirs):
        return "won" if ours else "lost"
    lead = fmean(map(_strength, party)) - fmean(map(_strength, foes))
    return "even" if abs(lead) < _CLEAR_LEAD else "ahead" if lead > 0 else "behind"


def ending(told: Round, acts: Sequence[Act], ended: bool) -> Clause | None:
    """For a round after which one side has nobody standing."""
    party, now = side(told.closing, False), lean(told.closing)
    if now == "lost":
        return Clause("lost")
    if now != "won":
        return None
    if any(act.actor == HIDDEN or act.kind == "attacks_unseen" for act in acts):
        return Clause("won_haunted")
    if not ended:
        # More may be coming, which only the GM knows.
        return Clause("won_for_now")
    if dead := tuple(s.who for s in party if s.vitals.state == "dead"):
        return Clause("won_bereaved", targets=dead)
    down = tuple(s.who for s in party if not Condition.of(s.vitals).up)
    return Clause("won_dearly", targets=down) if down else Clause("won")


def closing_clause(told: Round, acts: Sequence[Act]) -> Clause | None:
    """Only news is told: an end, a last stand, someone newly in danger, or a reversal."""
    was, now = lean(told.opening), lean(told.closing)
    if now in ("won", "lost", ""):
        return ending(told, acts, told.last) if now != was else None
    party, foes = side(told.closing, False), told.foes(told.closing)
    ours, theirs = standing_up(party), standing_up(foes)
    bereaved = {who.foe for act in acts for who in act.fallen}
    if False in bereaved:
        # No talk of who is winning in a round that cost the party one of its own.
        return Clause("alone", targets=ours) if len(ours) == 1 else None
    before = {s.who.id: Condition.of(s.vitals) for s in told.opening}
    worse = {o.target.id for act in acts for o in act.outcomes if o.spent}
    spent = tuple(
        s.who
        for s in foes
        if s.who.id in worse and s.who in theirs and Condition.of(s.vitals).health <= 1
    )
    desperate = {act.actor for act in acts if act.desperate}
    disabled = {s.who.id for s in foes if s.vitals.state == "disabled"}
    for who in spent:
        if not mob_of(who) and (who not in desperate or who.id in disabled):
            return Clause("brink", targets=(who,))
    if (members := tuple(filter(mob_of, spent))) and (len(members) > 1 or True not in bereaved):
        return Clause("mob_spent", targets=members, variants=("one",) * (len(members) == 1))
    for who, state in ((s.who, Condition.of(s.vitals)) for s in foes):
        newly = who.id in before and (before[who.id].guard or 0) > 1
        if state.up and state.guard == 1 and newly and not mob_of(who):
            return Clause("guard_failing", targets=(who,))
    if True in bereaved and len(theirs) == 1:
        mob = mob_of(theirs[0]) or ""
        return Clause("last_foe", targets=theirs, variants=("mob",) * bool(mob), word=mob)
    if {was, now} == {"ahead", "behind"}:
        return Clause(f"reversal_{now}")
    if True in bereaved and len(kinds := {mob_of(who) for who in theirs}) == 1 and all(kinds):
        return Clause("mob_left", targets=theirs, word=mob_of(theirs[0]) or "", count=len(theirs))
    return None
