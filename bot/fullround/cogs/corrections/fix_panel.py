"""Fix: /amend by taps. Each choice is applied at once."""

from typing import Literal

from fullround.cogs.attacks import choices
from fullround.cogs.corrections.amend import Changes, make_again, with_changes
from fullround.cogs.corrections.fixable import Fixable, fixable
from fullround.cogs.spells.creatures import with_creatures
from fullround.cogs.spells.lookup import power_named
from fullround.core.buttons import closing, entry_of_card, live_entry_of_card, still_live
from fullround.core.panels import chosen_targets
from fullround.core.request import Press
from fullround.core.session import Later, Session
from fullround.core.spell_names import spell_named
from fullround.presentation import controls
from fullround.presentation.card_layout import headline
from fullround.presentation.caveat_lines import open_bonuses
from fullround.presentation.controls import STALE, Control, key_of
from fullround.presentation.panels import option_key, panel_card
from fullround.presentation.reply import MAX_CHOICES, Button, Card, Choice, Menu, Reply
from fullround.presentation.text import signed
from fullround_rules.engine.abilities.powers import Power
from fullround_rules.engine.attack.ability_weapons import ability_behind
from fullround_rules.engine.attack.options import Option, read_options
from fullround_rules.errors import NotAllowed, Refusal
from fullround_rules.model import events as ev
from fullround_rules.model.state import Combatant
from fullround_rules.records import changed, record

_ATTACKS = ("fullattack", "attack", "calledshot")
_BONUSES = (1, 2, 3, 4, 5, 6, 8, 10, 0, -1, -2, -3, -4, -5, -6, -8, -10)


@record
class Fix(Control):
    tag = "fixing"
    entry: int
    part: Literal["target", "using", "weapon", "mod", "grant", "choice", "splash"]
    value: str = ""


async def open_fix(session: Session, button: controls.OpenFix, _: Press) -> Reply:
    entry = await entry_of_card(session, button.entry)
    undo = [Button("Undo it", controls.Undo(entry.number))]
    own = session.is_gm or (entry.user == session.caller.user and not entry.record.dice)
    undo *= own and entry.number == session.channel.top_entry
    if undo and not entry.record.redo:
        text = "That has no roll to change, but it can be taken back."
        return Reply(private=[Card(text, buttons=tuple(undo), plain=True)])
    last = await fixable(session, still_live(entry))
    menus = await _menus(session, last) if last.is_callers(session) else []
    grants = [
        Button(label, Fix(entry.number, "grant", key), primary=True)
        for key, (label, _) in _grants(session, last).items()
    ]
    if not (menus or grants or undo):
        raise NotAllowed("Fix is for the latest roll, which was not yours. Only the GM can fix it.")
    title = f"Fix: {headline(entry.record.events, session.viewer)}"
    title += f", and the {len(last.redo.fellows)} others with it" * bool(last.redo.fellows)
    footer = "A choice applies at once, and keeps the dice."
    return Reply(private=[panel_card([title], footer, menus, [*grants[:4], *undo])])


def _grants(session: Session, last: Fixable) -> dict[str, tuple[str, ev.Caveat]]:
    """The caller's bonuses that the bot could not decide, by key, each with its button's label."""
    found = {}
    for caveat in open_bonuses(last.entry.record.events):
        if (owner := last.base.find(caveat.whose)) and session.owns(owner):
            amount = f"DR {caveat.amount}" if caveat.kind == "dr" else signed(caveat.amount)
            label = f"Count {amount} vs. {caveat.what} for {owner.name}"
            found[key_of(f"{caveat.whose} {caveat.what}")] = label, caveat
    return found


def _options(last: Fixable) -> dict[str, Option]:
    """By key: those in use, and then all that suit the attack."""
    if last.actor is None or last.redo.command not in _ATTACKS:
        return {}
    offered = choices.options_of(last.actor, last.base.rules.edition)
    if way := choices.way_named(last.actor, last.redo.command, last.redo.options.get("weapon")):
        offered = [o for o in offered if choices.fitting(last.actor, [o], way)]
    return {option_key(option): option for option in (*_in_use(last), *offered)}


def _in_use(last: Fixable) -> tuple[Option, ...]:
    return read_options(str(last.redo.options.get("using", "")))


def _weapons(last: Fixable) -> dict[str, str]:
    if last.actor is None or last.redo.command not in _ATTACKS:
        return {}
    ways = (w for w in choices.ways_of(last.actor) if w.full == (last.redo.command == "fullattack"))
    return {key_of(way.weapon): way.weapon for way in ways}


def _power(last: Fixable) -> Power | None:
    """The spell or ability that was used, or that the weapon is, as a bomb."""
    actor, command, options = last.actor, last.redo.command, last.redo.options
    if actor and command == "cast":
        return spell_named(actor, str(options["spell"]))
    if actor and command == "use":
        return power_named(actor, str(options["ability"]))
    if actor and command == "attack" and not last.redo.fellows:
        way = choices.way_named(actor, command, options.get("weapon"))
        return ability_behind(actor.sheet, way.routine[0]) if way else None
    return None


async def _choices(session: Session, last: Fixable) -> dict[str, str]:
    """By key: a hex's or a spell's variants, or the creatures of a shape or a summoning."""
    if last.redo.command in _ATTACKS or not (last.actor and (power := _power(last))):
        return {}
    offered = (await with_creatures(session, last.actor, power)).ability.choices
    return {key_of(choice): choice for choice in offered[:MAX_CHOICES]}


def _thrown_at(last: Fixable) -> list[Combatant]:
    """The first target and then the rest, if the ability treats them apart. Otherwise nobody."""
    if not ((power := _power(last)) and any(step.to == "rest" for step in power.ability.steps)):
        return []
    used = (event for event in last.entry.record.events if isinstance(event, ev.Used))
    whos = next((event.targets for event in used if event.targets), ())
    return [found for who in whos if (found := last.base.find(who.id))]


async def _menus(session: Session, last: Fixable) -> list[Menu]:
    number, command, events = last.entry.number, last.redo.command, last.entry.record.events
    menus = []
    if "target" in last.redo.options and (targets := _targets(session, last)):
        several = command not in ("attack", "calledshot", "check") or last.redo.fellows
        thrown_at = [str(c.id) for c in _thrown_at(last)]
        most = len(targets) if several and not thrown_at else 1
        menus.append(Menu("Another target…", Fix(number, "target"), targets, most=most))
        near = (each for each in targets if thrown_at and each.value != thrown_at[0])
        if rest := tuple(Choice(c.label, c.value, c.value in thrown_at) for c in near):
            menus.append(Menu("Others that it catches…", Fix(number, "splash"), rest, 0, len(rest)))
    if len(variants := await _choices(session, last)) > 1:
        named = tuple(Choice(choice, key) for key, choice in variants.items())
        menus.append(Menu("Another choice…", Fix(number, "choice"), named))
    if options := _options(last):
        ticked = _in_use(last)
        offered = tuple(Choice(str(o), key, o in ticked) for key, o in options.items())[
            :MAX_CHOICES
        ]
        menus.append(Menu("Other options…", Fix(number, "using"), offered, 0, len(offered)))
    if command == "check" or any(isinstance(event, ev.Attacked) for event in events):
        now = last.redo.options.get("mod", 0)
        sizes = (Choice(signed(n) if n else "None", str(n)) for n in _BONUSES if n != now)
        menus.append(Menu("A bonus or penalty to the roll…", Fix(number, "mod"), tuple(sizes)))
    if len(weapons := _weapons(last)) > 1:
        named = tuple(Choice(name, key) for key, name in weapons.items())[:MAX_CHOICES]
        menus.append(Menu("Another weapon…", Fix(number, "weapon"), named))
    return menus


def _targets(session: Session, last: Fixable) -> tuple[Choice, ...]:
    """As they stood before the roll, with the side that it was aimed at first."""
    aimed = (who for event in last.entry.record.events for who in (*event.others, event.subject))
    actor = last.actor.id if last.actor else None
    foe = next((who.foe for who in aimed if who and who.id != actor), True)
    seen = {c.id for c in session.visible}
    present = [c for c in last.base.combatants if c.id in seen and c.life != "dead"]
    present.sort(key=lambda c: (c.id == actor, c.foe != foe, c.down))
    attacking = last.redo.command in _ATTACKS
    offered = (Choice(c.name, str(c.id)) for c in present if not (attacking and c.id == actor))
    return tuple(offered)[:MAX_CHOICES]


async def apply_fix(session: Session, fix: Fix, press: Press) -> Reply | Later:
    last = await fixable(session, await live_entry_of_card(session, fix.entry))
    value = fix.value or press.value
    if fix.part == "grant":
        if value not in (grants := _grants(session, last)):
            raise Refusal(STALE)
        caveat = grants[value][1]
        redo = changed(last.redo, granted=(*last.redo.granted, (caveat.whose, caveat.what)))
    elif last.is_callers(session):
        redo = with_changes(last, await _changes(session, last, fix, value))
    else:
        raise NotAllowed("That roll was not yours, so only the GM can fix it.")
    return closing(await make_again(session, last, redo))


def _aimed_anew(session: Session, last: Fixable, fix: Fix, value: str) -> list[Combatant]:
    """A new target keeps the splash. If it was in the splash, the old target takes its place."""
    before = _thrown_at(last)
    if fix.part == "splash":
        if not before:
            raise Refusal(STALE)
        return [before[0], *(chosen_targets(session, value) if value else ())]
    chosen = list(chosen_targets(session, value))
    return chosen + [before[0] if c.id == chosen[0].id else c for c in before[1:]]


async def _changes(session: Session, last: Fixable, fix: Fix, value: str) -> Changes:
    if fix.part in ("target", "splash"):
        names = dict.fromkeys(c.name for c in _aimed_anew(session, last, fix, value))
        return {"target": ", ".join(names)}
    if fix.part == "choice" and value in (variants := await _choices(session, last)):
        return {"choice": variants[value]}
    if fix.part == "mod" and value in map(str, _BONUSES):
        return {"mod": int(value)}
    if fix.part == "weapon" and value in (weapons := _weapons(last)):
        return {"weapon": weapons[value]}
    keys, options = list(filter(None, value.split(","))), _options(last)
    if fix.part != "using" or not options.keys() >= set(keys):
        raise Refusal(STALE)
    return {"using": ", ".join(str(options[key]) for key in keys) or "none"}
