"""Each event as a line or two, for one viewer."""

from collections.abc import Sequence
from itertools import pairwise

from fullround.presentation.attack_lines import attack_lines, named
from fullround.presentation.caveat_lines import caveat_lines
from fullround.presentation.check_lines import check_line, made_save, made_saves_line
from fullround.presentation.damage_phrases import damage_phrase
from fullround.presentation.secrecy import Viewer, bar, guard_word, health_word
from fullround.presentation.systems import presenters
from fullround.presentation.systems.presenter import Line
from fullround.presentation.systems.wounds import wound_line
from fullround.presentation.text import counted, escape, length_of, listed, shortened
from fullround_rules.model import events as ev
from fullround_rules.model.events import Attacked, Event, Status, Vitals, Who
from fullround_rules.model.state import ON_THEIR_FEET
from fullround_rules.records import changed

TURN_MARK = "▶️"
_STATE_MARKS = {
    "dead": "☠️ ",
    "dying": "🩸 ",
    "unconscious": "💤 ",
    "stable": "💤 ",
    "disabled": "⚠️ ",
}
_DAMAGE_CAUSES = {
    "bleed": "🩸 {name} bleeds for {damage}",
    "exertion": "{name} takes {damage} from the effort",
    "fumble": "{name} takes {damage}",
    "ongoing": "{name} takes {damage} ({what})",
}
_SHARING = (ev.Joined, ev.Left, ev.RolledInitiative, ev.EffectBegan, ev.Immune)
_TURN_ORDER = (ev.FightBegan, ev.TurnBegan, ev.RoundEnded, ev.FightEnded)
_NO_EFFECT = {
    "hit dice": "too many Hit Dice",
    "hit points": "hit points outside its limit",
    "nothing to change": "nothing there that it can change",
    "not fascinated": "it works only on the fascinated",
    "condition": "a present condition rules it out",
    "has more": "it keeps the larger grant of temporary HP from that source",
}
_WAITS = {
    "delayed": "⏸️ {name} delays",
    "stepped in": "{name} steps back in",
    "readied": "⏳ {name} readies an action",
    "triggered": "⚡ {name} takes the readied action",
}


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
    untold: dict[tuple[type, str], list[Event]] = {}
    for event in shown:
        untold.setdefault(_news(event), []).append(event)
    for event in shown:
        if isinstance(event, ev.Checked) and event.kind == "concentration":
            lines.insert(1, check_line(event, viewer))
        elif isinstance(event, ev.Attacked) and event.spell:
            if all(map(viewer.sees, event.targets)):
                several = used is not None and len(used.targets) > 1
                whose = f"{viewer.name(event.targets[0])}: " * several
                lines += [whose + line for line in attack_lines(event, viewer)[1:]]
        elif isinstance(event, ev.Used) and first and not first.spell:
            lines.insert(0, _used(event, viewer, name_targets=False))
        elif isinstance(event, ev.Damaged | ev.Healed) and used and viewer.sees(used.who):
            # The title has named who did it, and with what.
            own = event.source is not None and event.source.id == used.who.id
            lines += filter(
                None, [LINES[type(event)](changed(event, source=None) if own else event, viewer)]
            )
        elif first and isinstance(event, ev.Checked) and made_save(event):
            if alike := untold.pop(_news(event), None):
                lines.append(
                    made_saves_line([e for e in alike if isinstance(e, ev.Checked)], viewer)
                )
        elif isinstance(event, _SHARING):
            if alike := untold.pop(_news(event), None):
                lines += _together(alike, shown, viewer)
        elif isinstance(event, ev.Wounded):
            lines.append(wound_line(event, viewer, not first or len(first.targets) > 1))
        elif line := LINES[type(event)](event, viewer):
            lines.append(line)
    return lines + caveat_lines(shown, viewer) + fallen


def _without_hidden_edits(events: list[Event], viewer: Viewer) -> list[Event]:
    """A status line that reads as it did before would tell players only that the GM was busy."""
    edited = {event.who.id for event in events if isinstance(event, ev.Edited) and event.who.foe}
    return [
        e
        for e in events
        if not (isinstance(e, ev.Status) and e.who.id in edited)
        or vitals_phrase(e.who, e.before, viewer) != vitals_phrase(e.who, e.after, viewer)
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
        f"{_STATE_MARKS.get(state, '')}{listed(each, 6)} {'are' if each[1:] else 'is'} **{state}**"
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


def vitals_phrase(who: Who, vitals: Vitals, viewer: Viewer) -> str:
    """Numbers for those who may know them, and words for the rest."""
    if viewer.knows(who, "hp"):
        state = "" if vitals.state == "standing" else f"**{vitals.state}**, "
        phrase = f"{viewer.name(who)}: {state}{vitals.hp}/{vitals.max_hp} HP".replace(" -", " −")
    else:
        word = health_word(vitals)
        phrase = f"{viewer.name(who)} is {word if vitals.state == 'standing' else f'**{word}**'}"
    if vitals.threshold is not None and vitals.state in ON_THEIR_FEET:
        exact = viewer.knows(who, "threshold") and vitals.threshold
        guard = f"{vitals.threshold}/{vitals.max_threshold}" if exact else guard_word(vitals)
        phrase += f" · guard {guard}"
        if vitals.threshold and not exact:
            # The words alone do not say which of them is nearer to breaking.
            phrase += f" {bar(vitals.threshold, vitals.max_threshold or 0)}"
    return _STATE_MARKS.get(vitals.state, "") + phrase


def _news(event: Event) -> tuple[type, str]:
    """Events with the same news can share a line."""
    if isinstance(event, ev.Checked) and made_save(event):
        source = event.source and event.source.id
        return type(event), f"{event.who.id} {event.kind} {event.cause} {event.dc} {source}"
    if isinstance(event, ev.EffectBegan):
        return type(event), f"{event.name} {event.size} {event.rounds} {event.incidental}"
    return type(event), f"{event.name} {event.why}" if isinstance(event, ev.Immune) else ""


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
        return [f"🚫 **{escape(event.name)}** has no effect on {names}: {_NO_EFFECT[event.why]}"]
    if isinstance(event, ev.Immune):
        return [f"🚫 {names} {'is' if one else 'are'} immune to **{escape(event.name)}**"]
    if isinstance(event, ev.EffectBegan):
        known = all(viewer.knows_length(who, event.source) for who in whos)
        length = f" for {length_of(event.rounds)}" if event.rounds and known else ""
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


def _used(event: ev.Used, viewer: Viewer, name_targets: bool = True) -> str:
    mark, verb = ("🪄", "casts") if event.kind == "spell" else ("⚡", "uses")
    line = f"{mark} {named(viewer, event.who)} {verb} **{escape(event.name)}**"
    line += f" ({escape(', '.join(event.using))})" if event.using else ""
    others = [named(viewer, who) for who in event.targets if viewer.sees(who)]
    if name_targets and others and event.targets != (event.who,):
        line += f" on {listed(others, 5)}"
    if viewer.knows(event.who, "stats"):
        line += f" · {event.left} left" if event.left is not None else ""
        line += f" · recharges in {counted(event.recharge, 'round')}" if event.recharge else ""
    return line if event.automated else f"{line}\n✋ Announced only: the table plays it"


def _edited(event: ev.Edited, viewer: Viewer) -> str | None:
    name = named(viewer, event.who)
    if event.field == "name":
        return f"✏️ {name} is now called **{escape(event.value)}**"
    if event.who.foe and not viewer.gm:
        # What players can see of it is in the status line that follows.
        return None
    if not event.value:
        return f"✏️ {name} is updated"
    return f"✏️ {name}: {escape(event.field)} is now {shortened(escape(event.value), 200)}"


def _waited(event: ev.Waited, viewer: Viewer) -> str:
    told = event.trigger and (viewer.gm or not event.who.foe)
    line = _WAITS[event.how].format(name=named(viewer, event.who))
    return f"{line}: {escape(event.trigger)}" if told else line


def _turn_began(event: ev.TurnBegan, viewer: Viewer) -> str:
    acting = listed([named(viewer, who) for who in event.acting if viewer.sees(who)], 6)
    return f"{TURN_MARK} Round {event.round} · {acting or 'the GM'}"


def _rested(event: ev.Rested, _: Viewer) -> str:
    hours, minutes = divmod(event.minutes, 60)
    lengths = [counted(n, unit) for n, unit in ((hours, "hour"), (minutes, "minute")) if n]
    return f"🏕️ **A rest of {listed(lengths)}**"


def _score_changed(event: ev.ScoreChanged, viewer: Viewer) -> str:
    name, what = (
        named(viewer, event.who),
        f"{event.score[:3].title()} {'drain' if event.drain else 'damage'}",
    )
    if event.amount > 0:
        return f"🥀 {name} takes **{event.amount}** {what}"
    return (
        f"💚 {name} recovers from **{-event.amount}** {what}"
        if event.amount
        else f"{name} has no {what}"
    )


def _damaged(event: ev.Damaged, viewer: Viewer) -> str | None:
    if event.cause == "dying":
        return None
    name, damage = named(viewer, event.target), damage_phrase(event.harm, event.target, viewer)
    if event.cause in _DAMAGE_CAUSES:
        line = _DAMAGE_CAUSES[event.cause].format(
            name=name, damage=damage, what=escape(event.weapon or "")
        )
    else:
        recoil = event.cause == "ability" and event.source == event.target
        by_spell = event.source and event.cause != "weapon" and not recoil
        line = (
            f"{named(viewer, event.source)} ✴️ {name}" if event.source and by_spell else f"✴️ {name}"
        )
        if event.weapon and event.cause == "ability" and event.source and viewer.sees(event.source):
            line += f" · {escape(event.weapon)}"
        save = ""
        if event.save:
            total = f" ({event.save.total})" if viewer.knows(event.target, "stats") else ""
            save = f"{'saves' if event.save.success else 'fails the save'}{total}, "
        line += f" · {save}{damage}"
    return line + (" · 💥 **Guard broken!**" if event.broke_guard else "")


def _healed(event: ev.Healed, viewer: Viewer) -> str | None:
    name, known = named(viewer, event.target), viewer.knows(event.target, "hp")
    if event.cause in ("rest", "fast healing", "regeneration"):
        how = "" if event.cause == "rest" else f" ({event.cause})"
        return f"💚 {name} regains {f'**{event.restored}** HP' if known else 'some health'}{how}"
    other = event.source and event.source.id != event.target.id
    opening = f"{named(viewer, event.source)} 💚 {name}" if event.source and other else f"💚 {name}"
    if event.cause == "temporary":
        return f"{opening} · **{event.amount}** temporary HP"
    aimed = f", aimed at the {escape(event.wound)}" if event.wound else ""
    unneeded = " (no hit points to restore)" * (not event.restored)
    return f"{opening} · **{event.amount}** healing{aimed}{unneeded}"


def _revealed(event: ev.Revealed, viewer: Viewer) -> str:
    name = named(viewer, event.who)
    if event.field == "presence":
        return f"👁️ {name} is revealed!"
    what = {"all": "numbers", "ac": "AC", "hp": "HP"}.get(event.field, event.field)
    ac = f" · AC {event.ac}" if viewer.knows(event.who, "ac") else ""
    return f"👁️ {name}: {what} revealed\n{vitals_phrase(event.who, event.vitals, viewer)}{ac}"


def _spent(event: ev.Spent, viewer: Viewer) -> str:
    left = f" · {event.left} left" * viewer.knows(event.who, "stats")
    return f"⚡ {named(viewer, event.who)} spends {event.amount} {escape(event.pool)}{left}"


def _regained(event: ev.Regained, viewer: Viewer) -> str:
    left = f" · {event.left} left" * viewer.knows(event.who, "stats")
    return f"🔄 {named(viewer, event.who)} regains 1 {escape(event.pool)}{left}"


def _offered(event: ev.Offered, viewer: Viewer) -> str:
    dice = escape(event.formula) if viewer.knows(event.source, "stats") else "It"
    whom = "" if event.who.id == event.source.id else f" to {viewer.name(event.who)}"
    return f"🎲 {dice} rolls **{event.amount}**, not applied{whom}"


def _narrated(event: ev.Narrated, viewer: Viewer) -> str | None:
    if not event.text:
        return None
    if event.kind == "prose" and event.who:
        paragraphs = filter(None, map(escape, event.text.splitlines()))
        return f"🖋️ {named(viewer, event.who)}\n> " + "\n> \n> ".join(paragraphs)
    return {"say": "💬 “{}”", "scene": "📍 {}", "blow": "🖋️ {}"}[event.kind].format(
        escape(event.text)
    )


def _effect_ended(event: ev.EffectEnded, viewer: Viewer) -> str:
    if (weapon := event.name.removeprefix("dropped ")) != event.name:
        return f"{viewer.name(event.who)} picks up the {escape(weapon)}"
    return f"{viewer.name(event.who)}: {escape(event.name)} ends"


def _no_line(event: Event, viewer: Viewer) -> None:
    return None


LINES: dict[type[Event], Line] = {
    ev.Status: lambda e, viewer: vitals_phrase(e.who, e.after, viewer),
    ev.Used: _used,
    ev.Damaged: _damaged,
    ev.Healed: _healed,
    ev.Checked: check_line,
    ev.ScoreChanged: _score_changed,
    ev.Slain: lambda e, viewer: f"☠️ {named(viewer, e.who)} is slain outright",
    ev.LeftToTable: lambda e, _: f"✋ For the table, with {escape(e.name)}: {escape(e.what)}",
    ev.Offered: _offered,
    ev.Regained: _regained,
    ev.Spent: _spent,
    ev.Narrated: _narrated,
    ev.EffectEnded: _effect_ended,
    ev.Edited: _edited,
    ev.Revealed: _revealed,
    ev.Waited: _waited,
    ev.FightBegan: lambda e, _: (
        "⚔️ **The fight begins!**" + " It opens with a surprise round." * e.surprise
    ),
    ev.TurnBegan: _turn_began,
    ev.FightEnded: lambda e, _: f"🏁 **The fight is over**, in round {e.round}",
    ev.Rested: _rested,
    ev.RulesChanged: lambda e, _: f"📜 Rules changed: {escape(', '.join(e.settings))}",
    # `tell` lays these out itself, a round ends in its recap, and a waiver is for the GM alone.
    **dict.fromkeys((ev.Attacked, *_SHARING, ev.RoundEnded, ev.Waived), _no_line),
    **{kind: line for presenter in presenters() for kind, line in presenter.lines.items()},
}
"""Every event must be here."""


def _spell_first(events: Sequence[Event]) -> list[Sequence[Event]]:
    """A spell that took effect, or was lost, before the weapon was swung is told apart."""
    swings = (at for at, e in enumerate(events) if isinstance(e, Attacked) and not e.spell)
    before = events[: (at := next(swings, 0))]
    is_cast = any(isinstance(event, ev.Used) and event.kind == "spell" for event in before)
    results = Attacked, ev.Damaged, ev.Healed, ev.EffectBegan, ev.Immune, ev.LeftToTable
    is_lost = any(isinstance(e, ev.Checked) and e.success is False for e in before)
    if not (is_cast and (is_lost or any(isinstance(event, results) for event in before))):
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
