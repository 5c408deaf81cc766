"""Whether an attacker has its weapons in hand, and the limbs to use them."""

from fullround_rules.engine.attack.ability_weapons import is_used_up
from fullround_rules.engine.attack.dropped_weapons import dropped_by, pick_up
from fullround_rules.engine.attack.lost_limbs import hands_left, with_hands_left, with_parts_left
from fullround_rules.engine.attack.orders import AttackOrder
from fullround_rules.engine.scene import Scene
from fullround_rules.model.creatures.attack import Routine
from fullround_rules.model.state import Combatant
from fullround_rules.records import changed


def usable(combatant: Combatant, routine: Routine) -> Routine:
    """The attacks of a routine that the combatant has the weapons and limbs for."""
    routine = tuple(a for a in _without_fury(combatant, routine) if not is_used_up(combatant, a))
    if not (combatant.wounds or combatant.effects):
        return routine
    down = dropped_by(combatant)
    in_reach = tuple(attack for attack in routine if attack.name not in down)
    return with_hands_left(combatant, with_parts_left(combatant, in_reach))


def _without_fury(combatant: Combatant, routine: Routine) -> Routine:
    """The routine without animal fury's bite, once the rage that it was printed with is over."""
    sheet = combatant.sheet
    if "rage" not in sheet.printed_with or any(e.name == "rage" for e in combatant.effects):
        return routine
    has_fury = any("animal fury" in f"{s.name} {s.detail}".lower() for s in sheet.specials)
    return tuple(a for a in routine if a.name != "bite") if has_fury and sheet.buffs else routine


def readied(scene: Scene, order: AttackOrder) -> AttackOrder:
    """Drop natural attacks whose limb is lost, and pick up any dropped weapon to be used."""
    attacker = scene[order.attacker]
    if not (calm := _without_fury(attacker, order.used)):
        scene.limit(f"{attacker.name} has that bite only in a rage.")
    elif calm != order.used:
        order = changed(order, routine=calm)
    if gone := not order.spell and next((a for a in order.used if is_used_up(attacker, a)), None):
        scene.limit(f"{attacker.name} has no {gone.name} left today.", "/rest hours:8")
    if order.spell or not (attacker.wounds or attacker.effects):
        return order
    if not (left := with_parts_left(attacker, order.used)):
        scene.limit(f"{attacker.name} is too badly wounded to attack with a {order.used[0].name}.")
    elif left != order.used:
        order = changed(order, routine=left)
    _check_hands(scene, attacker, order)
    if down := [attack.name for attack in order.used if attack.name in dropped_by(attacker)]:
        if any(effect.id == "empty-handed" for effect in attacker.effects):
            scene.limit(f"{attacker.name} can't pick up the {down[0]} until its next turn.")
        elif order.full:
            scene.limit(
                f"{attacker.name} has dropped the {down[0]}, and picking it up leaves time for "
                "only one attack.",
                f"/attack weapon:{down[0]}",
            )
        pick_up(scene, attacker.id, down)
    return order


def _check_hands(scene: Scene, attacker: Combatant, order: AttackOrder) -> None:
    wanted = order.routine if order.full else (changed(order.routine[0], count=1),)
    able = with_hands_left(attacker, wanted)
    if able == wanted:
        return
    weapon = next(attack.name for attack in wanted if attack not in able)
    others = (usable(attacker, routine) for routine in attacker.sheet.routines)
    instead = able or next(filter(None, others), ())
    scene.limit(
        f"{attacker.name} has too few hands left for the {weapon}."
        if hands_left(attacker)
        else f"{attacker.name} has no hand left to hold the {weapon}.",
        f"weapon:{instead[0].name}" if instead else None,
    )
