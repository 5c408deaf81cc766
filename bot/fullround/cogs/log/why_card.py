"""Every die, modifier and ruling behind a card, less what the viewer may not know."""

from collections.abc import Iterator, Sequence

from fullround.presentation.attack_lines import attack_title
from fullround.presentation.card_layout import tell
from fullround.presentation.caveat_lines import caveat_lines
from fullround.presentation.check_lines import knows_dc, knows_roll
from fullround.presentation.secrecy import Viewer
from fullround.presentation.text import escape, signed
from fullround_rules.model import events as ev
from fullround_rules.records import changed
from fullround_rules.systems.a20.state import TechniqueUsed

_RULINGS: dict[ev.Outcome, str] = {
    "miss": "misses",
    "absorbed": "does no harm, since only a critical gets past a standing guard",
    "concealed": "would have hit, but for concealment",
    "negated": "would have hit",
    "glance": "misses by 5 or less, so it glances for half the least it could deal",
    "hit": "hits",
    "off target": "misses the part but hits the body, for normal damage",
    "critical": "is a critical hit",
}


def explain(events: Sequence[ev.Event], viewer: Viewer) -> list[str]:
    lines: list[str] = []
    for event in events:
        who = event.subject
        if who and not viewer.sees(who):
            continue
        if isinstance(event, ev.Attacked):
            event = viewer.veiled(event)
            lines.append(attack_title(event, viewer))
            for number, roll in enumerate(event.rolls, 1):
                lines += _roll(roll, f"Roll {number}" if len(event.rolls) > 1 else "Roll", viewer)
            lines += caveat_lines([event], viewer)
        else:
            lines += [*tell([event], viewer), *(f"› {line}" for line in _workings(event, viewer))]
    return lines


def _terms(terms: Sequence[ev.Term]) -> str:
    return ", ".join(f"{signed(term.amount)} {escape(term.label)}" for term in terms)


def _dice(dice: Sequence[int]) -> str:
    return ", ".join(map(str, dice[:30])) + ("…" if len(dice) > 30 else "")


def _roll(roll: ev.AttackRoll, title: str, viewer: Viewer) -> Iterator[str]:
    reroll = f" (a reroll set aside {roll.discarded})" if roll.discarded is not None else ""
    if roll.automatic:
        yield f"\n**{title}:** none is needed"
    else:
        yield f"\n**{title}:** 🎲 {roll.die}{reroll}, {_terms(roll.terms)} = **{roll.total}**"
    if roll.die in (1, 20):
        yield "A natural 20 always hits." if roll.die == 20 else "A natural 1 always misses."
    if roll.fumble_die is not None:
        yield f"Fumble check: 🎲 {roll.fumble_die} (only a second 1 fumbles)"
    # Each blow is judged against the highest mark, so one hidden target hides them all.
    marks_known = all(viewer.knows(defence.target, "ac") for defence in roll.defences)
    for defence in roll.defences:
        if viewer.knows(defence.target, "ac"):
            base, *rest = defence.terms
            workings = f", {_terms(rest)} = **{defence.total}**" if rest else ""
            yield f"**{viewer.name(defence.target)}:** {base.label} {base.amount}{workings}"
    if confirmation := roll.confirmation:
        fate = "confirmed" if confirmation.confirmed else "not confirmed"
        own = f", {_terms(confirmation.terms)}" if confirmation.terms else ""
        yield f"Threat: 🎲 {confirmation.die}{own}, total {confirmation.total}, {fate}"
        if confirmation.further:
            yield f"Further dice, each in range adding ×1: {_dice(confirmation.further)}"
    for blow in roll.blows:
        worn = any(other.eroded for other in roll.blows if other.target == blow.target)
        if worn and blow.outcome == "miss" and not (blow.guard_down or marks_known):
            # Whether it reached the AC would be news that the card does not give.
            blow = changed(blow, outcome="absorbed")
        yield from _blow(blow, marks_known, len({d.target for d in roll.defences}) > 1, viewer)


def _blow(blow: ev.Blow, mark_known: bool, name_target: bool, viewer: Viewer) -> Iterator[str]:
    adjusted = f" ({_terms(blow.adjustments)})" if blow.adjustments else ""
    at = f" at {viewer.name(blow.target)}" if name_target else ""
    whose = " the highest defence" if name_target else " innate AC" * blow.guard_down
    mark = whose + f" {blow.target_number}" * mark_known
    against = f" against{mark}" if mark else ""
    ruling = _RULINGS[blow.outcome] + (f" ×{blow.multiplier}" if blow.multiplier > 1 else "")
    opening = f"• {escape(blow.weapon)}{at}: **{blow.total}**{adjusted}"
    known = viewer.knows(blow.target, "threshold") or not blow.broke_guard
    broken = ", which breaks" if blow.broke_guard else ""
    erosion = f"takes {blow.eroded if known else 'the last'} off the guard{broken}"
    if blow.eroded and blow.guard_down:
        # In the order that it happened: the blow meets innate AC only once it has broken through.
        yield from (f"{opening} {erosion}", f"› then,{against}, it {ruling}")
    else:
        yield f"{opening}{against} {ruling}"
        yield from [f"› {erosion}"] if blow.eroded else ()
    if blow.negated_by:
        lost = "the blow" if blow.outcome == "negated" else "any critical or precision damage"
        yield f"› {escape(blow.negated_by)} stops {lost}"
    if blow.miss_die is not None:
        yield f"› {blow.miss_chance}% miss chance: 🎲 {blow.miss_die}"
    if blow.harm:
        if blow.damage_terms:
            yield f"› damage includes {_terms(blow.damage_terms)}"
        yield from (f"› {line}" for line in _harm(blow.harm, blow.target, viewer))


def _harm(harm: ev.Harm, target: ev.Who, viewer: Viewer) -> Iterator[str]:
    for roll in harm.rolls:
        dice = f" 🎲 {_dice(roll.dice)} = {roll.rolled}" if roll.dice else ""
        kind = "" if roll.kind in ("weapon", "untyped") else f" {escape(roll.kind)}"
        reasons = _terms(roll.changed_by)
        if roll.changed_by and not viewer.knows(target, "stats"):
            # What was rolled, less what was dealt, is the size of its DR or resistance.
            dice, reasons = "", "after " + " and ".join(term.label for term in roll.changed_by)
        changes = f", {reasons} = {roll.dealt}" if roll.changed_by else ""
        yield f"{escape(roll.formula)}{kind}{dice}{changes}{' nonlethal' * roll.nonlethal}"
    if harm.to_threshold and viewer.knows(target, "threshold"):
        yield f"{harm.to_threshold} to the guard, {harm.to_hp + harm.nonlethal} to hit points"
    elif harm.to_threshold:
        yield "the guard takes its share before hit points do"


def _check(check: ev.Checked, viewer: Viewer) -> Iterator[str]:
    if knows_roll(check, viewer) and check.terms:
        dc = f" against {check.dc}" if knows_dc(check, viewer) else ""
        yield f"🎲 {check.die}, {_terms(check.terms)} = {check.total}{dc}"


def _workings(event: ev.Event, viewer: Viewer) -> Iterator[str]:
    if isinstance(event, ev.Checked):
        yield from _check(event, viewer)
    elif isinstance(event, TechniqueUsed):
        yield from _check(event.check, viewer)
    elif isinstance(event, ev.Damaged) and event.cause != "dying":
        yield from _check(event.save, viewer) if event.save else ()
        yield from _harm(event.harm, event.target, viewer)
    elif isinstance(event, ev.Healed) and event.dice:
        yield f"{escape(event.formula)} 🎲 {_dice(event.dice)} = {event.amount}"
    elif isinstance(event, ev.ScoreChanged) and event.dice:
        yield f"{escape(event.formula)} 🎲 {_dice(event.dice)}"
    elif isinstance(event, ev.Fumbled):
        yield f"fumble chart 🎲 {event.die}"
    elif isinstance(event, ev.Wounded) and event.location_dice:
        if viewer.knows(event.target, "ac"):
            yield f"beat the full defence by {event.margin} (5 mild, 10 moderate, 15 serious)"
        rerolled = ", rerolled while out of reach" * (len(event.location_dice) > 1)
        yield f"location 🎲 {_dice(event.location_dice)}{rerolled}"
