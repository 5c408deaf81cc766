"""Spells, special abilities and saved actions, as their owner reads them."""

from collections.abc import Iterator

from fullround.presentation.text import bold, escape, shortened
from fullround_rules.engine.abilities.costs import uses_left
from fullround_rules.engine.abilities.powers import Power, is_usable, powers_of
from fullround_rules.engine.casting.save_dc import dc_change
from fullround_rules.model.abilities.specials.played import played_specials
from fullround_rules.model.abilities.unplayed import is_applied, unplayed
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.state import Combatant

_HEADINGS = {"action": "Your own", "special": "Abilities", "spell": "Spells", "item": "Gear"}


def uses_by_name(combatant: Combatant) -> dict[str, int]:
    """What is left of each limited one. A spell listed at two levels has the sum."""
    pools = {(p.name, p.pool): uses_left(combatant, p) for p in powers_of(combatant.sheet)}
    found: dict[str, int] = {}
    for (name, _), left in pools.items():
        if left is not None:
            found[name] = found.get(name, 0) + left
    return found


def power_labels(combatant: Combatant, powers: list[Power]) -> dict[str, str]:
    """Labels with uses left, by name. Powers that are ready and automated come first."""
    uses, waits = uses_by_name(combatant), dict(combatant.recharging)
    labels = {}
    for power in sorted(powers, key=lambda p: (uses.get(p.name) == 0, not p.automated)):
        # A sole choice is what a player looks for, as inspire courage is a bard's performance.
        choices = power.ability.choices
        notes = list(choices) if len(choices) == 1 and power.ability.activation.toggles else []
        if power.pool in waits:
            notes.append(f"ready in {waits[power.pool]} rd")
        elif power.uses is not None:
            notes.append(f"{uses[power.name]} left")
        notes += [] if power.automated else ["announced"]
        labels[power.name] = power.name + (f" ({', '.join(notes)})" if notes else "")
    return labels


def power_list(combatant: Combatant) -> Iterator[str]:
    powers = powers_of(combatant.sheet)
    for kind, heading in _HEADINGS.items():
        usable = [power for power in powers if power.kind == kind and is_usable(power)]
        if labels := power_labels(combatant, usable):
            yield f"**{heading}** {shortened(escape(', '.join(labels.values())), 1_500)}"
    if others := [power.name for power in powers if not is_usable(power)]:
        yield f"**Also** {shortened(escape(', '.join(others)), 600)}"


def power_lines(combatant: Combatant, power: Power, edition: str) -> list[str]:
    title = bold(power_labels(combatant, [power])[power.name])
    values = dict(power.ability.values)
    if power.kind == "spell" and "DC" in values:
        values["DC"] = int(values["DC"]) + dc_change(combatant, power, edition)
    numbers = [f"{name} {values[name]}" for name in ("CL", "DC") if name in values]
    assumed = ["Assumed: " + escape(", ".join(power.assumed))] * bool(power.assumed)
    return [" · ".join([title, *numbers]), *filter(None, [escape(power.text)]), *assumed]


def power_notes(power: Power) -> list[str]:
    """Tells the power's user which part the bot has not played."""
    # A ki pool's entry plays its ki strike, and nothing that a point buys.
    plays = power.automated and (
        power.kind != "special" or bool(power.ability.steps or power.ability.activation.strikes)
    )
    listed = plays and (power.ability.id or power.kind == "action")
    if listed or not power.text:
        return []
    what = "Only what the card shows was played" if plays else "Yours to play"
    return [f"✋ {bold(power.name)} · {what}", escape(power.text)]


def played_and_announced(sheet: Sheet) -> Iterator[str]:
    """What the bot will do with a sheet's abilities and spells."""
    powers = powers_of(sheet)
    applied = {each.special.name for each in played_specials(sheet) if is_applied(each, sheet)}
    waits = {each.name for each in unplayed(sheet) if each.state == "waiting"}
    notes = {each.name for each in sheet.specials if each.name.startswith("part of ")}
    plays = {
        power.name + " (by /use)" * (power.name in waits): power.automated or power.name in applied
        for power in powers
        if power.name not in notes
    }
    for mark, automated in (("✨ **Played**", True), ("✋ **Announced only**", False)):
        names = [name for name, played in plays.items() if played == automated]
        shown = [name for at, name in enumerate(names) if len(", ".join(names[:at])) < 600]
        more = f", and {len(names) - len(shown)} more in `/action list`" * (shown != names)
        if names:
            yield f"{mark} {escape(', '.join(shown))}{more}"
    if assumed := [
        f"{p.name}: {', '.join(p.assumed)}" for p in powers if p.assumed and "use" in p.ability.on
    ]:
        yield f"Not printed, so by the rules: {shortened(escape('; '.join(assumed)), 500)}"
