"""A change's events as the lines of one card: their order, and which of them share a line."""

from collections.abc import Sequence
from itertools import pairwise

from fullround.presentation.area_lines import AreaLines
from fullround.presentation.attack_lines import attack_lines, named
from fullround.presentation.caveat_lines import caveat_lines
from fullround.presentation.check_lines import check_line, made_save, made_saves_line
from fullround.presentation.event_lines import LINES, SHARING, STATE_MARKS, used_line, vitals_phrase
from fullround.presentation.no_effect import reason_for
from fullround.presentation.secrecy import Viewer
from fullround.presentation.systems.wounds import wound_line
from fullround.presentation.text import escape, exact_length_of, listed, shortened
from fullround_rules.model import events as ev
from fullround_rules.model.events import Attacked, Event, Status
from fullround_rules.records import changed

_TURN_ORDER = (ev.FightBegan, ev.TurnBegan, ev.RoundEnded, ev.FightEnded)


def involves_unseen(events: Sequence[Event], audience: Viewer) -> bool:
    """Merely being in the turn order does not involve anyone."""
    acts = (event for event in events if not isinstance(event, _TURN_ORDER))
    whos = (who for event in acts for who in (event.subject, *event.others))
    return any(who and not audience.sees(who) for who in whos)


def tell(events: Sequence[Event], viewer: Viewer) -> list[str]:
    if len(attacks := _by_attacker(events)) > 1 or len(attacks := _spell_first(events)) > 1:
        told = filter(None, (tell(attack, viewer) for attack in attacks))
        return [line for lines in told for line in ("", *lines)][1:]
    shown = [event for event in events if (who := event.subject) is None or viewer.sees(who)]
    # An attack's title comes first, even when Concentration was rolled before it.
    first = next((event for event in shown if isinstance(event, ev.Attacked)), None)
    if first and not any(map(viewer.sees, (first.attacker, *first.targets))):
        return []
    used = next((event for event in events if isinstance(event, ev.Used)), None)
    lines = attack_lines(first, viewer) if first and not first.spell else []
    fallen, shown = _fallen(_without_hidden_edits(shown, viewer), viewer)
    shown = _without_effects_on_the_slain(shown) if used else shown
    untold: dict[tuple[type, str], list[Event]] = {}
    for event in shown:
        untold.setdefault(_news(event), []).append(event)
    area = AreaLines(used, shown, viewer)
    for event in shown:
        if area.has_told(event):
            continue
        if isinstance(event, ev.Checked) and (
            event.kind == "concentration" or (event.kind == ev.CONCENTRATION and used and first)
        ):
            lines.insert(1, check_line(event, viewer))
        elif isinstance(event, ev.Attacked) and event.spell:
            if all(map(viewer.sees, event.targets)):
                several = used is not None and len(used.targets) > 1
                whose = f"{viewer.name(event.targets[0])}: " * several
                lines += [whose + line for line in attack_lines(event, viewer)[1:]]
        elif isinstance(event, ev.Used) and first and not first.spell:
            lines.insert(0, used_line(event, viewer, name_targets=False))
        elif isinstance(event, ev.Damaged | ev.Healed) and used and viewer.sees(used.who):
            # The title has named who did it, and with what.
            own = event.source is not None and event.source.id == used.who.id
            if line := LINES[type(event)](changed(event, source=None) if own else event, viewer):
                lines += area.around(event, line)
        elif event is used and area.names_every_target:
            lines.append(used_line(used, viewer, name_targets=False))
        elif first and isinstance(event, ev.Checked) and made_save(event):
            if alike := untold.pop(_news(event), None):
                lines.append(
                    made_saves_line([e for e in alike if isinstance(e, ev.Checked)], viewer)
                )
        elif isinstance(event, ev.LeftToTable) and used and len(used.targets) > 1:
            if event is (alike := untold[_news(event)])[-1]:
                lines.append(_left_line(event, alike, used, viewer))
        elif isinstance(event, SHARING):
            alike = untold.get(_news(event), [])
            if alike and not _waits(event, alike, shown):
                lines += _together(untold.pop(_news(event)), shown, viewer)
        elif isinstance(event, ev.Wounded):
            lines.append(wound_line(event, viewer, not first or len(first.targets) > 1))
        elif line := LINES[type(event)](event, viewer):
            lines.append(line)
    return lines + caveat_lines(shown, viewer) + fallen


def _waits(event: Event, alike: list[Event], shown: list[Event]) -> bool:
    """A result that several share is told after the last of the rolls that led to it."""
    if event is alike[-1] or not isinstance(event, ev.EffectBegan | ev.Left | ev.Immune):
        return False
    start, end = (next(n for n, e in enumerate(shown) if e is each) for each in (event, alike[-1]))
    return any(isinstance(e, ev.Checked | ev.Damaged | Attacked) for e in shown[start:end])


def _left_line(event: ev.LeftToTable, alike: list[Event], used: ev.Used, viewer: Viewer) -> str:
    """One line for all whom a spell leaves the same thing to the table for."""
    whos = {who.id: who for each in alike if (who := each.subject)}
    if event.name != used.name or whos.keys() == {used.who.id}:
        return LINES[type(event)](event, viewer) or ""
    names = listed([viewer.name(who) for who in whos.values()])
    return f"✋ For the table, with {escape(event.name)} on {names}: {escape(event.what)}"


def _without_hidden_edits(events: list[Event], viewer: Viewer) -> list[Event]:
    """A status line that reads as it did before would tell players only that the GM was busy."""
    edited = {event.who.id for event in events if isinstance(event, ev.Edited) and event.who.foe}
    return [
        e
        for e in events
        if not (isinstance(e, ev.Status) and e.who.id in edited)
        or vitals_phrase(e.who, e.before, viewer) != vitals_phrase(e.who, e.after, viewer)
    ]


def _without_effects_on_the_slain(events: list[Event]) -> list[Event]:
    """Holy word deafens and blinds before it kills, which is no news of a corpse."""
    dead = {e.who.id for e in events if isinstance(e, ev.Status) and e.after.state == "dead"}
    died_at = {
        who.id: at
        for at, e in enumerate(events)
        if isinstance(e, ev.Slain | ev.Damaged) and (who := e.subject) and who.id in dead
    }
    return [
        e
        for at, e in enumerate(events)
        if not (isinstance(e, ev.EffectBegan) and at < died_at.get(e.who.id, 0))
    ]


def _is_of_dying(event: Event) -> bool:
    return isinstance(event, ev.Status) or (
        isinstance(event, ev.Checked) and event.kind == "stabilise"
    )


def _fallen(events: list[Event], viewer: Viewer) -> tuple[list[str], list[Event]]:
    """One line for all of the GM's creatures that lay dying as turns passed, and the rest."""
    if not any(isinstance(event, ev.TurnBegan) for event in events):
        return [], events
    checks = [e for e in events if isinstance(e, ev.Checked) and _is_of_dying(e)]
    ids = {check.who.id for check in checks if not check.who.player}
    last = {e.who.id: e for e in events if isinstance(e, ev.Status) and e.who.id in ids}
    names: dict[str, list[str]] = {}
    for status in last.values():
        names.setdefault(status.after.state, []).append(viewer.name(status.who))
    told = (
        f"{STATE_MARKS.get(state, '')}{listed(each, 6)} {'are' if each[1:] else 'is'} **{state}**"
        for state, each in names.items()
    )
    rest = [
        event
        for event in events
        if not (_is_of_dying(event) and event.subject and event.subject.id in last)
    ]
    return [" · ".join(told)] if names else [], rest


def headline(events: Sequence[Event], viewer: Viewer) -> str:
    """The one line that names a change."""
    turn = [event for event in events if isinstance(event, ev.TurnBegan)]
    if turn and not any(isinstance(e, ev.FightBegan | ev.Left | ev.Waited) for e in events):
        events = turn[-1:]
    return shortened(next(iter(tell(events, viewer)), "").partition("\n")[0], 400)


def _news(event: Event) -> tuple[type, str]:
    """Events with the same news can share a line."""
    if isinstance(event, ev.Checked) and made_save(event):
        source = event.source and event.source.id
        return type(event), f"{event.who.id} {event.kind} {event.cause} {event.dc} {source}"
    if isinstance(event, ev.LeftToTable):
        return type(event), f"{event.name} {event.what}"
    if isinstance(event, ev.EffectBegan):
        return type(event), f"{event.name} {event.size} {event.rounds} {event.incidental}"
    return type(event), f"{event.name} {event.why} {event.unmet}" if isinstance(
        event, ev.Immune
    ) else ""


def _together(alike: list[Event], shown: list[Event], viewer: Viewer) -> list[str]:
    event = alike[0]
    whos = list({who.id: who for each in alike if (who := each.subject)}.values())
    names, one = listed([named(viewer, who) for who in whos]), len(whos) == 1
    if isinstance(event, ev.Joined):
        if event.who.foe:
            return [f"👹 {names} {'appears' if one else 'appear'}"]
        return [f"🧭 {names} {'joins' if one else 'join'} the party"]
    if isinstance(event, ev.Left):
        over = any(isinstance(other, ev.FightEnded) for other in shown)
        return [] if over else [f"🚪 {names} {'leaves' if one else 'leave'} the encounter"]
    if isinstance(event, ev.Immune) and event.why != "immune":
        return [f"🚫 **{escape(event.name)}** has no effect on {names}: {reason_for(event)}"]
    if isinstance(event, ev.Immune):
        return [f"🚫 {names} {'is' if one else 'are'} immune to **{escape(event.name)}**"]
    if isinstance(event, ev.EffectBegan):
        known = all(viewer.knows_length(who, event.source) for who in whos)
        length = f" for {exact_length_of(event.rounds)}" if event.rounds and known else ""
        return (
            []
            if event.incidental
            else [f"✨ {names}: **{escape(f'{event.name} {event.size}')}**{length}"]
        )
    rolled = [other for other in alike if isinstance(other, ev.RolledInitiative)]
    order = {c.id: place for place, c in enumerate(viewer.encounter.combatants)}
    rolled.sort(key=lambda other: (-other.count, order.get(other.who.id, 0)))
    groups = {
        c.id: f"{escape(c.known_group)} group" for c in viewer.encounter.combatants if c.known_group
    }
    counts = [f"{groups.get(e.who.id) or viewer.name(e.who)} **{e.count}**" for e in rolled]
    return [f"Initiative: {listed(counts, 20)}"]


def _spell_first(events: Sequence[Event]) -> list[Sequence[Event]]:
    """A spell that took effect, or was lost, before the weapon was swung is told apart."""
    swings = (at for at, e in enumerate(events) if isinstance(e, Attacked) and not e.spell)
    before = events[: (at := next(swings, 0))]
    is_cast = any(isinstance(event, ev.Used) and event.kind == "spell" for event in before)
    results = Attacked, ev.Damaged, ev.Healed, ev.EffectBegan, ev.Immune, ev.LeftToTable
    # Only a spell that is still to be delivered has no check but its caster's successful one.
    checks = (event for event in before if isinstance(event, ev.Checked))
    is_over = any(check.kind != ev.CONCENTRATION or not check.success for check in checks)
    if not (is_cast and (is_over or any(isinstance(event, results) for event in before))):
        return [events]
    return [before, events[at:]]


def _by_attacker(events: Sequence[Event]) -> list[Sequence[Event]]:
    """Each attack with what followed from it. Only the last status of each target is kept."""
    starts: dict[int, int] = {}
    for at, event in enumerate(events):
        if isinstance(event, Attacked):
            starts.setdefault(event.attacker.id, at)
    if len(starts) < 2:
        return [events]
    cuts = [0, *list(starts.values())[1:], len(events)]
    parts = [
        [event for event in events[start:end] if not isinstance(event, Status)]
        for start, end in pairwise(cuts)
    ]
    statuses = {event.who.id: event for event in events if isinstance(event, Status)}
    return [*parts, list(statuses.values())]
