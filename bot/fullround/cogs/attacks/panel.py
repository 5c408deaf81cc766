"""The attack panel as it stands: a weapon, its options, and whom to attack."""

from collections.abc import Sequence
from dataclasses import replace

from fullround.cogs.attacks import choices
from fullround.cogs.attacks.choices import Way
from fullround.cogs.attacks.spells import spells_for
from fullround.core.panels import actors
from fullround.core.session import Session
from fullround.presentation import panels
from fullround.presentation.controls import OpenManeuvers, key_of
from fullround.presentation.foe_notes import panel_advice
from fullround.presentation.panels import MAX_OPTIONS, Panel, hindrance, option_key
from fullround.presentation.reply import MAX_CHOICES, Button, Card, Choice, Menu
from fullround.presentation.text import bold, escape, shortened
from fullround_rules.engine.abilities.costs import uses_left
from fullround_rules.engine.abilities.powers import Power
from fullround_rules.engine.attack.ability_weapons import ability_behind
from fullround_rules.engine.attack.options import Option
from fullround_rules.model.state import Combatant

EVERY_WAY = "more"
WAY_KEY = 6
"""A panel's `chosen` is the key of its way, and then that of any spell."""
_SHORTLIST = 7


class AttackPanel(Panel):
    tag = "weapon"


def with_attack(panel: Panel, way: Way, options: Sequence[Option]) -> Panel:
    keys = "".join(map(option_key, options[:MAX_OPTIONS]))
    return replace(panel, chosen=key_of(way.label) + panel.chosen[WAY_KEY:], options=keys)


def offered_spells(attacker: Combatant, way: Way) -> dict[str, Power]:
    return {} if way.routine[0].ranged else spells_for(attacker, way.full)


def chosen_spell(panel: Panel, attacker: Combatant, way: Way) -> Power | None:
    powers = offered_spells(attacker, way).values()
    return next((power for power in powers if key_of(power.name) == panel.chosen[WAY_KEY:]), None)


def fellows(session: Session, attacker: Combatant) -> list[Combatant]:
    """The attacker's group: those who are up, have the same attacks and have not made them."""
    alike = attacker.owner, attacker.sheet.routines
    waiting = [c for c in session.yet_to_attack if (c.owner, c.sheet.routines) == alike]
    return waiting if any(c.id == attacker.id for c in waiting) else []


def attack_card(
    session: Session,
    panel: Panel,
    attacker: Combatant,
    way: Way | None,
    options: Sequence[Option],
    every_way: bool = False,
) -> Card:
    others = [c for c in actors(session) if c.id != attacker.id]
    if way is None:
        example = f"/encounter edit target:{attacker.name} field:attacks value:club +5 (1d6+2)"
        line = f"{bold(attacker.name)} has no saved attack."
        freeing = panels.grappling_buttons(panel, attacker, session.encounter)
        freeing += panels.freeing_buttons(panel, attacker, session.encounter)
        freeing.append(Button("Maneuver…", OpenManeuvers(attacker.id)))
        menus = panels.actor_menus(panel, others)
        return panels.panel_card([line], f"Add one: {example}", menus, freeing)
    group = fellows(session, attacker)
    panel = replace(with_attack(panel, way, options), together=panel.together and len(group) > 1)
    targets, edition = _targets(session, attacker), session.encounter.rules.edition
    if not (spell := chosen_spell(panel, attacker, way)):
        panel = replace(panel, chosen=panel.chosen[:WAY_KEY])
    menus = [
        _way_menu(panel, attacker, way, edition, every_way),
        _option_menu(panel, attacker, way, edition),
        *_spell_menus(panel, attacker, way, spell),
    ]
    buttons = []
    if targets:
        several = way.full or panel.together or any("cleave" in o.name for o in options)
        splashes = not several and ability_behind(attacker.sheet, way.routine[0]) is not None
        prompt = "Attack whom?" + " Splash whom?" * splashes
        most = MAX_CHOICES if several or splashes else 1
        menus.append(panels.target_menu(panel, prompt, targets, most))
        buttons += panels.more_targets(panel, targets)
    if len(group) > 1:
        label = "One at a time" if panel.together else f"All {len(group)} together"
        buttons.append(Button(label, panel.on("all", "no" if panel.together else "yes")))
    buttons += panels.grappling_buttons(panel, attacker, session.encounter)
    buttons += panels.freeing_buttons(panel, attacker, session.encounter)
    likely = [c for c in targets if c.foe != attacker.foe and not c.down][
        : max(0, 5 - len(buttons))
    ]
    buttons.append(Button("Maneuver…", OpenManeuvers(attacker.id)))
    quick = _target_buttons(panel, attacker, way, options, likely)
    menus, buttons = panels.with_actors(panel, others, menus, [*quick, *buttons])
    who = bold(attacker.name) + f" and {len(group) - 1} more" * panel.together
    parts = [_with_uses(attacker, way), *([spell.name] if spell else []), *map(str, options)]
    what = shortened(", ".join(parts), 300)
    warning = hindrance(attacker, session.encounter)
    if not warning and (dropped := choices.dropped_weapon(attacker, way)):
        warning = f"⚠️ **No full attack:** one attack picks up the {escape(dropped)}"
    return panels.panel_card(
        [f"{who} · {escape(what)}", warning, *panel_advice(attacker)],
        "Choosing a target rolls the attack." if targets else "There is nobody left to attack.",
        menus,
        buttons,
    )


def _with_uses(attacker: Combatant, way: Way) -> str:
    power = ability_behind(attacker.sheet, way.routine[0])
    left = uses_left(attacker, power) if power else None
    return way.label if left is None else f"{way.label} ({left} left)"


def _spell_menus(panel: Panel, attacker: Combatant, way: Way, spell: Power | None) -> list[Menu]:
    spells = offered_spells(attacker, way).items()
    offered = tuple(Choice(label, key_of(p.name), p == spell) for label, p in spells)[:MAX_CHOICES]
    prompt = "Spell combat: a spell…" if way.full else "Spellstrike: a spell…"
    return [Menu(prompt, panel.on("list"), offered, least=0)] if offered else []


def _target_buttons(
    panel: Panel, attacker: Combatant, way: Way, options: Sequence[Option], likely: list[Combatant]
) -> list[Button]:
    """Last time's circumstances, such as a flank, are offered against that target alone."""
    buttons, last = panels.target_buttons(panel, "⚔️", likely), attacker.last_attack
    earlier = choices.fitting(attacker, choices.last_options(attacker), way)
    theirs = [o for o in earlier if o not in choices.of_the_attacker(earlier)]
    untouched = tuple(options) == choices.of_the_attacker(options) and not panel.together
    if buttons and last and theirs and untouched and last.targets == (likely[0].id,):
        again = with_attack(panel, way, [*options, *theirs]).on("at", str(likely[0].id))
        label = ", ".join([buttons[0].label, *map(str, theirs)])
        return [Button(label, again, primary=True), *buttons[:2]]
    return buttons


def _targets(session: Session, attacker: Combatant) -> list[Combatant]:
    last = attacker.last_attack.targets if attacker.last_attack else ()
    others = (c for c in session.visible if c.id != attacker.id and c.life != "dead")
    return sorted(others, key=lambda c: (c.foe == attacker.foe, c.down, c.id not in last))


def _way_menu(panel: Panel, attacker: Combatant, way: Way, edition: str, every_way: bool) -> Menu:
    """This weapon and the next few. The rest are one more tap away."""
    ways = sorted(choices.ways_of(attacker), key=lambda each: (each != way, not each.full))
    twin = choices.switched(attacker, way, not way.full)
    ways = list(dict.fromkeys([way, twin, *ways]))
    sets = [
        (each, usual)
        for each in ways
        if each.full and each.weapon != way.weapon
        for usual in choices.usual_sets(attacker, each, edition)
    ]
    shortlist = not every_way and len(ways) + len(sets) > _SHORTLIST
    offered = [Choice(_with_uses(attacker, each), key_of(each.label), each == way) for each in ways]
    offered += [
        Choice(
            ", ".join([each.label, *map(str, usual)]),
            f"{key_of(each.label)}.{''.join(map(option_key, usual))}",
        )
        for each, usual in sets
    ]
    if shortlist:
        offered[_SHORTLIST - 1 :] = [Choice("More attacks…", EVERY_WAY)]
    prompt = "Every attack…" if every_way else "Change the attack…"
    return Menu(prompt, panel.on("what"), tuple(offered[:MAX_CHOICES]))


def _option_menu(panel: Panel, attacker: Combatant, way: Way, edition: str) -> Menu:
    suited = [o for o in choices.options_of(attacker, edition) if choices.suits_weapon(o, way)]
    kept = sorted(suited, key=lambda option: option_key(option) not in panel.ticked)[:MAX_CHOICES]
    offered = tuple(
        Choice(str(option), option_key(option), option_key(option) in panel.ticked)
        for option in suited
        if option in kept
    )
    hint = ", ".join(choice.label for choice in offered[:2])
    most = min(len(offered), MAX_OPTIONS)
    return Menu(f"Options: {hint}…", panel.on("using"), offered, least=0, most=most)
