"""Each event as a line or two, for one viewer."""

from fullround.presentation.attack_lines import named
from fullround.presentation.check_lines import check_line
from fullround.presentation.damage_phrases import damage_phrase
from fullround.presentation.secrecy import Viewer, bar, guard_word, health_word
from fullround.presentation.systems import presenters
from fullround.presentation.systems.presenter import Line
from fullround.presentation.text import counted, escape, listed, shortened
from fullround_rules.model import events as ev
from fullround_rules.model.events import Event, Vitals, Who
from fullround_rules.model.state import ON_THEIR_FEET

TURN_MARK = "▶️"
STATE_MARKS = {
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
SHARING = (ev.Joined, ev.Left, ev.RolledInitiative, ev.EffectBegan, ev.Immune)
"""Events that share one line with others like them."""
_WAITS = {
    "delayed": "⏸️ {name} delays",
    "stepped in": "{name} steps back in",
    "readied": "⏳ {name} readies an action",
    "triggered": "⚡ {name} takes the readied action",
}


def vitals_phrase(who: Who, vitals: Vitals, viewer: Viewer, with_name: bool = True) -> str:
    """Numbers for those who may know them, and words for the rest."""
    if viewer.knows(who, "hp"):
        state = "" if vitals.state == "standing" else f"**{vitals.state}**, "
        phrase = f"{state}{vitals.hp}/{vitals.max_hp} HP".replace("-", "−")
        phrase = f"{viewer.name(who)}: " * with_name + phrase
    else:
        word = health_word(vitals)
        phrase = word if vitals.state == "standing" else f"**{word}**"
        phrase = f"{viewer.name(who)} is " * with_name + phrase
    if vitals.threshold is not None and vitals.state in ON_THEIR_FEET:
        exact = viewer.knows(who, "threshold") and vitals.threshold
        guard = f"{vitals.threshold}/{vitals.max_threshold}" if exact else guard_word(vitals)
        phrase += f" · guard {guard}"
        if vitals.threshold and not exact:
            # The words alone do not say which of them is nearer to breaking.
            phrase += f" {bar(vitals.threshold, vitals.max_threshold or 0)}"
    return STATE_MARKS.get(vitals.state, "") + phrase


def used_line(event: ev.Used, viewer: Viewer, name_targets: bool = True) -> str:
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
    ev.Used: used_line,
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
    **dict.fromkeys((ev.Attacked, *SHARING, ev.RoundEnded, ev.Waived), _no_line),
    **{kind: line for presenter in presenters() for kind, line in presenter.lines.items()},
}
"""Every event must be here."""
