"""Weapons on the ground, after a fumble, a wound, a disarm or a stun."""

from fullround_rules.engine.effects import add_effect, end_effects
from fullround_rules.engine.scene import Scene
from fullround_rules.model.abilities.effect import Effect
from fullround_rules.model.creatures.attack import AttackProfile
from fullround_rules.model.creatures.weapons import is_held
from fullround_rules.model.events import Who
from fullround_rules.model.state import Combatant

DROPPED = "dropped weapon"


def dropped_by(combatant: Combatant) -> list[str]:
    return [e.weapon for e in combatant.effects if e.id == DROPPED and e.weapon]


def in_hand(combatant: Combatant) -> str | None:
    """The weapon last used, or else the sheet's first. If that is dropped, its off-hand partner."""
    held = [[a.name for a in routine if is_held(a)] for routine in combatant.sheet.routines]
    main = combatant.wielding or next((names[0] for names in held if names), None)
    beside = next((names for names in held if main in names), [])
    down = dropped_by(combatant)
    return next((name for name in (main, *beside) if name and name not in down), None)


def melee_weapon(combatant: Combatant) -> AttackProfile | None:
    """The weapon in hand, at its best printed bonus, unless it is a ranged one."""
    name, attacks = in_hand(combatant), (a for each in combatant.sheet.routines for a in each)
    held = (attack for attack in attacks if attack.name == name and not attack.ranged)
    return max(held, key=lambda attack: attack.bonuses, default=None)


def is_weaponless(combatant: Combatant) -> bool:
    """A sheet with no attacks does not say, and claws or a monk's fists count as weapons."""
    sheet = combatant.sheet
    natural = any(attack.natural for routine in sheet.routines for attack in routine)
    armed = natural or in_hand(combatant) or sheet.has_feat("improved unarmed strike")
    return bool(sheet.routines) and not armed


def disarm(scene: Scene, target_id: int, source: Who | None) -> None:
    if weapon := in_hand(scene[target_id]):
        effect = Effect(f"dropped {weapon}", DROPPED, weapon=weapon)
        add_effect(scene, target_id, effect, source=source)


def pick_up(scene: Scene, combatant_id: int, weapons: list[str]) -> None:
    end_effects(scene, combatant_id, lambda e: e.id == DROPPED and e.weapon in weapons)
