"""How simulated combatants fight: simply, and the same way under any rules."""

from contextlib import suppress

from fullround_rules.analysis.casting_tactics import Rated, power_orders
from fullround_rules.dice.source import Die
from fullround_rules.engine.attack.options import Option
from fullround_rules.engine.attack.orders import AttackOrder
from fullround_rules.engine.attack.procedure import attack
from fullround_rules.engine.attack.usable_weapons import usable
from fullround_rules.engine.casting.procedure import cast
from fullround_rules.engine.effects import end_effects
from fullround_rules.engine.maneuvers.escape_grapple import escape_grapple
from fullround_rules.engine.maneuvers.holds import is_grappled
from fullround_rules.engine.scene import Scene
from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.effect import Effect
from fullround_rules.model.creatures.weapons import hands_for
from fullround_rules.model.state import Combatant


class Melee:
    """The party gangs up on the weakest foe. Each foe picks someone at random and stays on them."""

    def __init__(self, scene: Scene, die: Die, rated: dict[int, list[Rated]]) -> None:
        self._rated = rated
        self._scene = scene
        self._die = die
        self._quarry: dict[int, int] = {}

    def take_turn(self, actor: Combatant, enemies: list[Combatant]) -> None:
        scene, target = self._scene, self._target(actor, enemies)
        if self._rated.get(actor.id) and self._use_power(actor, target, enemies):
            return
        if not actor.sheet.routines:
            return
        if is_grappled(actor) and not _can_fight_on(actor, scene.book.edition):
            with suppress(Refusal):
                escape_grapple(scene, actor, None, None, 0)
            return
        hindered = any(map(_costs_a_move, actor.effects))
        if hindered:
            end_effects(scene, actor.id, _costs_a_move)
        using = (Option("will save"),) if target.has("sanctuary") else ()
        routines = actor.sheet.routines
        routine = next(filter(None, (usable(scene[actor.id], r) for r in routines)), routines[0])
        # The rules say who may do what: a refused full attack becomes a single one, or nothing.
        for full in (False,) if hindered else (True, False):
            order = AttackOrder(actor.id, (target.id,), routine, full, using=using)
            try:
                attack(scene, order)
            except Refusal:
                continue
            break

    def _use_power(self, actor: Combatant, target: Combatant, enemies: list[Combatant]) -> bool:
        for order in power_orders(self._scene, actor, self._rated[actor.id], target, enemies):
            try:
                cast(self._scene, order)
            except Refusal:
                continue
            return True
        return False

    def _target(self, actor: Combatant, enemies: list[Combatant]) -> Combatant:
        if not actor.foe:
            return min(enemies, key=lambda foe: foe.hp + (foe.threshold or 0))
        quarry = self._quarry.get(actor.id)
        target = next((enemy for enemy in enemies if enemy.id == quarry), None)
        target = target or enemies[self._die(len(enemies)) - 1]
        self._quarry[actor.id] = target.id
        return target


def _can_fight_on(grappler: Combatant, edition: str) -> bool:
    """Whether a grapple leaves the usual attack open. 3.5's seldom does."""
    one_handed = all(hands_for(attack) < 2 for attack in grappler.sheet.routines[0])
    return edition == "pf1" and grappler.can_attack and one_handed


def _costs_a_move(effect: Effect) -> bool:
    return effect.id in ("prone", "dropped weapon")
