"""Casting a spell or using an ability by taps."""

from dataclasses import replace

from fullround.cogs.spells.cards import uses_by_name
from fullround.cogs.spells.creatures import creature_step, with_creatures
from fullround.cogs.spells.lookup import slot_name
from fullround.cogs.spells.panel import (
    PowerPanel,
    choice_of,
    command_of,
    metamagic_of,
    power_card,
    power_key,
    slot_of,
    usable_powers,
)
from fullround.core.buttons import closing
from fullround.core.dispatch import run_command
from fullround.core.panels import (
    actors,
    basic_action,
    chosen_targets,
    first_actor,
    new_card,
    own,
    use_up,
)
from fullround.core.request import Press
from fullround.core.session import Later, Session
from fullround.presentation.controls import STALE, OpenPowers, number_in
from fullround.presentation.panels import MAX_OPTIONS, OPTION_KEY, Panel, actors_card, option_key
from fullround.presentation.reply import Card, Reply
from fullround_rules.engine.casting.orders import is_harmless
from fullround_rules.errors import Refusal
from fullround_rules.model.state import Combatant

_UNSET = option_key("")


def _fresh_card(session: Session, user: Combatant) -> Card:
    """Set to what it used last while that has a use left, or to the only thing that it has."""
    panel, powers = PowerPanel(new_card(session), user.id), usable_powers(user)
    if len(powers) == 1:
        panel = replace(panel, chosen=next(iter(powers)))
    if last := user.last_power:
        name, choice = (dict(last.options)[option] for option in ("name", "choice"))
        key = power_key(last.command, name)
        if key in powers and uses_by_name(user).get(name) != 0:
            panel = replace(panel, chosen=key, options=option_key(choice))
    if panel.chosen and creature_step(powers[panel.chosen]):
        # Its creatures are loaded only once it is chosen.
        panel = replace(panel, chosen="", options="")
    return power_card(session, panel, user)


async def open_panel(session: Session, control: OpenPowers, _: Press) -> Reply:
    return Reply(private=[_fresh_card(session, first_actor(session))])


async def on_panel(session: Session, panel: Panel, press: Press) -> Reply | Later:
    part, value = panel.part, panel.value or press.value
    if part == "who":
        return Reply(private=[actors_card(panel, actors(session))], replaces=True)
    if part == "by":
        return Reply(private=[_fresh_card(session, own(session, number_in(value)))], replaces=True)
    if part == "do":
        return await basic_action(session, panel, value, lambda c: _fresh_card(session, c))
    user = own(session, panel.actor)
    if part == "at":
        return await _use(session, panel, user, value)
    if part == "all":
        return await _use(session, panel, user, _all_but(session, panel, user, value))
    power = usable_powers(user).get(panel.chosen)
    if part == "using" and power and power.ability.usual_spells:
        panel = replace(panel, options=value.replace(",", "")[: OPTION_KEY * MAX_OPTIONS])
    elif part == "what":
        panel = replace(panel, chosen=value[:6], options="", page=0)
    elif part in ("using", "slot"):
        # The options are the choice's key and then the slot's.
        choice, slot = (*panel.ticked, _UNSET, _UNSET)[:2]
        key = value[:OPTION_KEY] or _UNSET
        panel = replace(panel, options=key + slot if part == "using" else choice + key)
    elif part == "list":
        panel = replace(panel, chosen="", options="", page=number_in(value))
    elif part == "page":
        panel = replace(panel, page=number_in(value))
    power = usable_powers(user).get(panel.chosen)
    chosen = power and await with_creatures(session, user, power)
    return Reply(private=[power_card(session, panel, user, chosen)], replaces=True)


def _all_but(session: Session, panel: Panel, user: Combatant, spared: str) -> str:
    """The ids of all the others that a channel heals, if it heals its user, or else harms."""
    if (power := usable_powers(user).get(panel.chosen)) is None:
        raise Refusal(STALE)
    heals = is_harmless(power.ability, user)
    left_out = {c.id for c in chosen_targets(session, spared)}
    if not heals:
        left_out.add(user.id)
    present = (c for c in session.visible if c.life != "dead" and c.id not in left_out)
    reached = [str(c.id) for c in present if is_harmless(power.ability, c) == heals]
    if not reached:
        raise Refusal("That leaves nobody for it to reach.")
    return ",".join(reached)


async def _use(session: Session, panel: Panel, user: Combatant, whom: str) -> Reply | Later:
    await use_up(session, panel)
    power = usable_powers(user).get(panel.chosen)
    if power is None:
        raise Refusal(f"{STALE} The sheet has changed, so tap Cast or use again.")
    target = None if whom == "none" else whom
    if whom == "all":
        target = ", ".join(c.name for c in session.visible if c.life != "dead")
    elif whom not in ("none", "party", "foes"):
        target = ", ".join(c.name for c in chosen_targets(session, whom))
    elif target and not is_harmless(power.ability, user):
        side = session.combatants(target)
        if any(c.down for c in side):
            target = ", ".join(c.name for c in side if not c.down)
    command = command_of(power)
    options = {
        "spell" if command == "cast" else "ability": power.name,
        "target": target,
        "choice": choice_of(await with_creatures(session, user, power), panel),
    }
    options["using"] = metamagic_of(user, power, panel)
    if slot := slot_of(user, power, panel):
        options["slot"] = slot_name(slot)
    return closing(await run_command(session, command, by=user.name, **options))
