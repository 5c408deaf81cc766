"""Rough figures for choosing between options. The fights themselves roll every die."""

from collections.abc import Iterable

from fullround_rules.dice.notation import parse
from fullround_rules.dice.rolling import lowest, total
from fullround_rules.engine.attack.action import AttackAction, PlannedAttack
from fullround_rules.engine.attack.orders import AttackOrder
from fullround_rules.engine.attack.planning import planned_attacks
from fullround_rules.engine.attack.procedure import declare, unrolled
from fullround_rules.engine.attack.usable_weapons import usable
from fullround_rules.engine.health.damage import soak
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats import stacking
from fullround_rules.engine.stats.defence import armour_terms, miss_chance
from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.steps import Negate, all_steps
from fullround_rules.model.creatures.attack import Routine
from fullround_rules.model.events import total_of
from fullround_rules.model.settings import Rules
from fullround_rules.model.state import Combatant, Encounter
from fullround_rules.systems import open_scene

_PAST_A_DECOY = 0.5
"""The share of hits that an effect such as mirror image is taken to let through."""


class StagedDice:
    """Average dice, but an attack hits without a critical, and every save goes one way."""

    def __init__(self, saves: bool = False) -> None:
        self._saves = saves
        self._round_up = False

    def roll(self, sides: int, role: str) -> int:
        if sides == 20 and ("confirm" in role or ("save" in role and not self._saves)):
            return 1
        if sides in (20, 100):
            return sides
        self._round_up = not self._round_up
        return (sides + 1 + self._round_up) // 2


def stage(rules: Rules, combatants: Iterable[Combatant], saves: bool = False) -> Scene:
    """A scene outside any fight, to try something in."""
    return open_scene(Encounter(rules, tuple(combatants)), StagedDice(saves))


def chance_to_reach(number: int, bonus: int) -> float:
    return min(19, max(1, 21 + bonus - number)) / 20


def mean_damage(
    rules: Rules, attacker: Combatant, target: Combatant, routine: Routine, full: bool = True
) -> float:
    """Of one attack action, without riders. It is 0 if the rules refuse it."""
    if not (routine := usable(attacker, routine)):
        return 0
    scene = stage(rules, (attacker, target))
    try:
        action = declare(scene, AttackOrder(attacker.id, (target.id,), routine, full))
    except Refusal:
        return 0
    rolled = sum(
        _chance_to_hit(action, each, target) * _mean_hit(action, each, target)
        for each in planned_attacks(action)
    )
    return rolled + sum(_mean_hit(action, each, target) for each in unrolled(action))


def best_damage(rules: Rules, attacker: Combatant, target: Combatant) -> float:
    """Of the best full attack, or of a single attack if that is all that is allowed."""
    for full in (True, False):
        means = (mean_damage(rules, attacker, target, r, full) for r in attacker.sheet.routines)
        if best := max(means, default=0):
            return best
    return 0


def _chance_to_hit(action: AttackAction, planned: PlannedAttack, target: Combatant) -> float:
    own, theirs = action.towards(planned.situation, target)
    book, ranged = action.scene.book, planned.attack.ranged
    ac = total_of(armour_terms(book, theirs, planned.against, ranged, own.others_denied_dex))
    chance = chance_to_reach(ac + stacking.total(own, "target ac"), total_of(planned.terms))
    if rerolls := stacking.total(own, "reroll all"):
        chance = 1 - (1 - chance) ** 2 if rerolls > 0 else chance**2
    decoys = (each for each in target.features.triggers.get("struck", ()) if each.effect.id)
    if any(isinstance(s, Negate) for each in decoys for s in all_steps(each.ability.on["struck"])):
        chance *= _PAST_A_DECOY
    threats = (21 - planned.attack.threat) / 20
    criticals = 1 + threats * (planned.attack.multiplier - 1)
    return chance * criticals * (1 - miss_chance(theirs, own) / 100)


def _mean_hit(action: AttackAction, planned: PlannedAttack, target: Combatant) -> float:
    damage, dealt = action.damage(planned, target.id), 0
    for packet in damage.packets():
        formula = parse(packet.formula)
        ends = lowest(formula), total(formula, lambda sides: sides)
        dealt += sum(soak(packet, rolled, damage.target).dealt for rolled in ends)
    return dealt / 2
