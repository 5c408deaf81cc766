"""The panel of spells, abilities and saved actions as it stands."""

from dataclasses import replace
from itertools import groupby

from fullround.cogs.spells.cards import power_labels, uses_by_name
from fullround.cogs.spells.lookup import slot_name
from fullround.core.panels import actors
from fullround.core.session import Session
from fullround.presentation import panels
from fullround.presentation.controls import Preparing, key_of
from fullround.presentation.foe_notes import panel_advice
from fullround.presentation.panels import Panel, hindrance, option_key
from fullround.presentation.reply import MAX_CHOICES, Button, Card, Choice, Menu
from fullround.presentation.secrecy import STEPS, coarse
from fullround.presentation.text import bold, escape, shortened
from fullround_rules.engine.abilities.powers import Power, is_usable, powers_of, spell_power
from fullround_rules.engine.casting.activation import is_free
from fullround_rules.engine.casting.metamagic import metamagic_offered
from fullround_rules.engine.casting.orders import is_harmless
from fullround_rules.engine.casting.prepared import prepared_spells, slots_for, spontaneous_levels
from fullround_rules.engine.casting.targets import may_take_personal
from fullround_rules.engine.stats.scores import number_of
from fullround_rules.model.abilities.formulas import filled
from fullround_rules.model.creatures.printed_abilities import KnownSpell
from fullround_rules.model.events import Who
from fullround_rules.model.spell_demands import PERSONAL
from fullround_rules.model.state import Combatant

_SECTIONS = ("abilities", "spells", "gear", "announced")
_MOST_SPELLS_NAMED = 5


class PowerPanel(Panel):
    tag = "power"


def power_key(command: str, name: str) -> str:
    return key_of(f"{command} {name}")


def command_of(power: Power) -> str:
    return "cast" if power.kind == "spell" else "use"


def usable_powers(user: Combatant) -> dict[str, Power]:
    """Powers by key: the ready ones first, and alphabetical if they need pages."""
    powers = [power for power in powers_of(user.sheet) if is_usable(power)]
    names = {power.name for power in powers}
    spontaneous = (name for name in spontaneous_levels(user.sheet) if name not in names)
    powers += [spell_power(KnownSpell(name)) for name in spontaneous if slots_for(user, name)]
    found = {power_key(command_of(power), power.name): power for power in reversed(powers)}
    ready = list(power_labels(user, powers))
    if len(found) > MAX_CHOICES:
        return dict(sorted(found.items(), key=lambda item: (_section(item[1]), item[1].name)))
    return dict(sorted(found.items(), key=lambda item: ready.index(item[1].name)))


def _section(power: Power) -> int:
    """Its place in `_SECTIONS`. What is only announced gives way to what is played."""
    return {"spell": 1, "item": 2}.get(power.kind, 0) if power.automated else 3


def choice_of(power: Power, panel: Panel) -> str | None:
    choices = power.ability.choices
    picked = (c for c in choices if option_key(c) in panel.ticked)
    if power.ability.usual_spells:
        return ", ".join(picked) or None
    first = None if "no default" in power.ability.tags else next(iter(choices), None)
    return next(picked, power.usual_choice) or first


def slots_offered(user: Combatant, power: Power) -> dict[str, KnownSpell]:
    """By key, what could be given up for a spontaneous spell that is not prepared, or is spent."""
    if power.kind != "spell" or uses_by_name(user).get(power.name):
        return {}
    if power.pool in {spell_power(each).pool for each in user.sheet.spells if each.uses is None}:
        return {}
    return {option_key(slot_name(each)): each for each in slots_for(user, power.name)}


def slot_of(user: Combatant, power: Power, panel: Panel) -> KnownSpell | None:
    slots = slots_offered(user, power)
    picked = (slots[key] for key in panel.ticked if key in slots)
    return next(picked, None) or next(iter(slots.values()), None)


def metamagic_of(user: Combatant, power: Power, panel: Panel) -> str | None:
    offered = metamagic_offered(user.sheet, power)
    return next((each for each in offered if option_key(each) in panel.ticked), None)


def _choice_menu(panel: Panel, power: Power, choice: str | None) -> Menu:
    several = bool(power.ability.usual_spells)
    picked = (choice or "").split(", ") if several else [choice]
    keyed = tuple(Choice(c, option_key(c), c in picked) for c in power.ability.choices)
    most = _MOST_SPELLS_NAMED if several else 1
    return Menu("Which?", panel.on("using"), keyed[:MAX_CHOICES], most=most)


def _spared_menus(session: Session, panel: Panel, user: Combatant, power: Power) -> list[Menu]:
    """Selective Channeling leaves out as many as the Charisma modifier."""
    if "channel" not in power.ability.tags or not user.sheet.has_feat("selective channeling"):
        return []
    most = number_of(user, "CHA", session.encounter.rules.edition)
    others = [c for c in session.visible if c.id != user.id and c.life != "dead"]
    if most < 1 or len(others) > MAX_CHOICES or not others:
        return []
    others.sort(key=lambda c: (c.foe == user.foe) == is_harmless(power.ability, user))
    verb = "Heal" if is_harmless(power.ability, user) else "Harm"
    menu = panels.target_menu(panel, f"{verb} everyone but… (up to {most})", others, most)
    return [replace(menu, control=panel.on("all"))]


def power_card(
    session: Session, panel: Panel, user: Combatant, chosen: Power | None = None
) -> Card:
    powers = usable_powers(user)
    labels, power = power_labels(user, list(powers.values())), chosen or powers.get(panel.chosen)
    title = bold(user.name)
    listing = _power_menus(panel, powers, labels)
    menus, buttons = listing[:1], list[Button]()
    footer = "" if powers else "No spells or abilities on this sheet. /action save adds your own."
    if power:
        choice = choice_of(power, panel)
        named = [labels[power.name], *([choice] if choice else [])]
        title += f" · {escape(named[0] if f'({choice}' in named[0] else ', '.join(named))}"
        if len(power.ability.choices) > 1:
            menus.append(_choice_menu(panel, power, choice))
        if offered := metamagic_offered(user.sheet, power):
            added = metamagic_of(user, power, panel)
            title += f" · {added}" * bool(added)
            kinds = tuple(Choice(each, option_key(each), each == added) for each in offered)
            menus.append(Menu("Metamagic, in a higher slot…", panel.on("slot"), kinds, least=0))
        if slot := slot_of(user, power, panel):
            title += f" · in place of {escape(slot.name)}"
            slots = slots_offered(user, power).items()
            given_up = tuple(Choice(slot_name(each), key, each == slot) for key, each in slots)
            menus.append(Menu("In place of…", panel.on("slot"), given_up[:MAX_CHOICES]))
        aiming, buttons = _aiming(session, panel, user, power)
        # With no choice, a use can only end what is running.
        waits = power.ability.choices and not (choice or is_free(user, power.ability))
        aiming, buttons = ([], []) if waits else (aiming, buttons)
        menus += aiming + _spared_menus(session, panel, user, power)
        verb = "casts" if power.kind == "spell" else "uses"
        footer = f"Choosing a target {verb} it." if aiming else ""
    if len(menus) < 4:
        menus[1:1] = listing[1:]
    others = [c for c in actors(session) if c.id != user.id]
    basics = panels.freeing_buttons(panel, user, session.encounter)
    basics += panels.waiting_buttons(panel, user, session.encounter)
    if not session.encounter.round and prepared_spells(user.sheet):
        basics.append(Button("Prepare spells", Preparing(user.id)))
    # With four menus one row is left. A target on a button is also in a menu, so it gives way.
    room = (5 if len(menus) + bool(others) >= 4 else 10) - len(basics)
    lines = [title, hindrance(user, session.encounter), *panel_advice(user)]
    menus, buttons = panels.with_actors(panel, others, menus, [*buttons[: max(1, room)], *basics])
    return panels.panel_card(lines, footer, menus, buttons)


def _power_menus(panel: Panel, powers: dict[str, Power], labels: dict[str, str]) -> list[Menu]:
    keys = list(powers)
    pages = [keys[at : at + MAX_CHOICES] for at in range(0, len(keys), MAX_CHOICES)]
    if not pages:
        return []
    page = keys.index(panel.chosen) // MAX_CHOICES if panel.chosen in powers else panel.page
    shown = pages[page % len(pages)]
    offered = tuple(Choice(labels[powers[key].name], key, key == panel.chosen) for key in shown)

    def span(among: list[str]) -> str:
        parts = []
        for section, run in groupby((powers[key] for key in among), _section):
            names = [power.name for power in run]
            is_whole = len(names) == sum(_section(each) == section for each in powers.values())
            ends = " to ".join(dict.fromkeys(shortened(n, 16) for n in (names[0], names[-1])))
            parts.append(_SECTIONS[section] + f" ({ends})" * (not is_whole))
        return shortened(", ".join(parts), 100)

    prompt = "Spell or ability…" if len(pages) == 1 else f"Choose: {span(shown)}"
    menus = [Menu(prompt, panel.on("what"), offered)]
    if len(pages) > 1:
        spans = tuple(Choice(span(each), str(n)) for n, each in enumerate(pages))
        menus.append(Menu("More of the list…", panel.on("list"), spans))
    return menus


def _most_targets(power: Power) -> int:
    """1 if the limit needs a number that the sheet does not give."""
    try:
        return int(filled(f"{{{power.ability.aim.targets}}}", power.ability.values.__getitem__))
    except KeyError:
        return 1


def _aiming(
    session: Session, panel: Panel, user: Combatant, power: Power
) -> tuple[list[Menu], list[Button]]:
    ability = power.ability

    def button(label: str, value: str) -> Button:
        return Button(label, replace(panel, page=0).on("at", value), primary=True)

    def side(member: Combatant) -> Button:
        return button("All foes", "foes") if member.foe else button("The party", "party")

    steps = ability.on.get("use", ())
    alone = button("Cast it" if power.kind == "spell" else "Use it", "none")
    is_roll = power.kind == "action" and ability.dice and not ability.activation.strikes
    if is_roll or (ability.helpful and steps and all(step.to == "self" for step in steps)):
        return [], [alone]
    helps = is_harmless(ability, user)
    on_self = (helps and not ability.aim.not_self) or ability.dispels
    present = [c for c in session.visible if c.life != "dead" and (on_self or c.id != user.id)]
    last = user.last_power.targets if user.last_power and not helps else ()

    def health(c: Combatant) -> float:
        """Rounded as the bars are, or the order of two foes would give their hit points away."""
        known = session.viewer.knows(Who.of(c), "hp")
        return c.hp / c.max_hp if known else coarse(c.hp, c.max_hp) / STEPS

    present.sort(
        key=lambda c: (
            (c.foe == user.foe) != helps,
            health(c) if helps and ability.aim.heals else c.down,
            c.id != user.id and c.id not in last,
        )
    )
    if ability.id in PERSONAL and power.kind == "spell":
        present = [c for c in present if c.foe == user.foe and may_take_personal(user, c)]
    if not present:
        return [], [alone]
    several = (
        ability.aim.area
        or ability.aim.shots
        or ability.aim.targets != "1"
        or ability.activation.strikes
    )
    prompt = "On whom? One or several…" if several else "On whom?"
    menu = panels.target_menu(panel, prompt, present, MAX_CHOICES if several else 1)
    buttons = panels.more_targets(panel, present)
    likely = [c for c in present if (c.foe == user.foe) == helps and (helps or not c.down)]
    if not (power.automated and (steps or ability.activation.strikes)):
        buttons.append(alone)
    elif ability.aim.area and likely:
        # A prayer hinders the other side as it helps its caster's.
        if ability.aim.foes_resist:
            buttons.append(button("Both sides", "all"))
        buttons.append(side(likely[0]))
    else:
        if helps and several and 1 < len(likely) <= _most_targets(power):
            buttons.append(side(user))
        buttons += panels.target_buttons(panel, "🪄" if power.kind == "spell" else "⚡", likely)
    return [menu], buttons
