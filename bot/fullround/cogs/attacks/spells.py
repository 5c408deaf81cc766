"""The spells that can go with an attack, and which one someone means."""

from fullround.core.autocomplete import Typing
from fullround.core.names import folded
from fullround.core.session import Session
from fullround.core.spell_names import spell_named
from fullround_rules.engine.abilities.costs import uses_left
from fullround_rules.engine.abilities.powers import Power, powers_of
from fullround_rules.engine.casting.lasting_spells import running_label
from fullround_rules.engine.casting.spellstrike import SPELL_COMBAT, SPELLSTRIKE, is_touch, knows
from fullround_rules.model.state import Combatant


def _own(user: Combatant) -> dict[str, Power]:
    """Spells, and the touches that a magus can put on a blade. Of two alike, one with a use."""
    powers = [
        power
        for power in powers_of(user.sheet)
        if (power.kind == "spell" and not power.pool.endswith("innate"))
        or (is_touch(power) and "magus" in power.ability.origin.classes)
    ]
    powers.sort(key=lambda power: uses_left(user, power) != 0)
    return {power.name: power for power in powers}


def spell_for_attack(user: Combatant, typed: str) -> Power:
    power = _own(user).get(folded(typed))
    return power if power and power.kind != "spell" else spell_named(user, typed)


def spells_for(user: Combatant, full: bool) -> dict[str, Power]:
    """Those that are ready, by their labels, with the touch spells first."""
    if not knows(user, SPELL_COMBAT if full else SPELLSTRIKE):
        return {}
    found = {}
    for power in sorted(_own(user).values(), key=lambda p: (not is_touch(p), not p.automated)):
        left = uses_left(user, power)
        suits = power.kind == "spell" if full else is_touch(power)
        if suits and (left != 0 or running_label(user, power.ability)):
            notes = [f"{left} left"] * (left is not None) + ["announced"] * (not power.automated)
            found[power.name + f" ({', '.join(notes)})" * bool(notes)] = power
    return found


async def suggest_attack_spells(session: Session, typing: Typing) -> list[str]:
    user = session.actor(typing.given("by"))
    ready = spells_for(user, False) | spells_for(user, True)
    return [power.name for power in ready.values()]
