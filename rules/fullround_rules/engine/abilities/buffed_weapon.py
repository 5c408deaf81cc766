"""Which weapon a buff goes on."""

from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.attack import AttackProfile
from fullround_rules.model.creatures.weapons import takes_buff
from fullround_rules.model.state import Combatant


def buffed_weapon(owner: Combatant, kind: str, typed: str) -> AttackProfile | None:
    """The weapon that was named, or else the one in hand, or else the sheet's first that fits."""
    fitting = [a for routine in owner.sheet.routines for a in routine if takes_buff(a, kind)]
    if typed:
        if not (named := [attack for attack in fitting if typed.lower() in attack.name.lower()]):
            raise Refusal(f"{owner.name} has no {kind} weapon called “{typed}”.")
        return min(named, key=lambda attack: len(attack.name))
    return min(fitting, key=lambda attack: attack.name != owner.wielding, default=None)


def enhancement_of(bearer: Combatant, weapon: AttackProfile) -> int:
    """Its own, or a spell's such as magic weapon, to which an arcane pool or a divine bond adds."""
    spells = (
        each.modifier.amount
        for each in bearer.features.sources.get("damage", ())
        if each.modifier.kind == "enhancement"
        and each.held.effect.spell
        and each.held.effect.weapon == weapon.name
    )
    return max([weapon.enhancement, *spells])
