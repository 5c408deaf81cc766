"""What the passing of rounds does to recharges, afflictions and effects that are kept up."""

from fullround_rules.engine.abilities.afflictions import progress
from fullround_rules.engine.abilities.context import Use
from fullround_rules.engine.abilities.costs import pay, special_named, uses_left
from fullround_rules.engine.abilities.interpreter import finish_effects, trigger
from fullround_rules.engine.effects import replace_effect
from fullround_rules.engine.scene import Scene
from fullround_rules.model.abilities.effect import Effect
from fullround_rules.records import changed


def pass_rounds(scene: Scene, combatant_id: int, rounds: int) -> None:
    """Advance one round at the start of the combatant's turn, or many during a rest."""
    combatant = scene[combatant_id]
    if combatant.recharging:
        waits = tuple((pool, wait - rounds) for pool, wait in combatant.recharging if wait > rounds)
        scene.put(changed(combatant, recharging=waits))
    for effect in combatant.effects:
        if effect.course and effect in combatant.active_effects:
            progress(scene, combatant_id, effect, rounds)
        elif effect.upkeep:
            _keep_up(scene, combatant_id, effect, resting=rounds > 1)


def end_turns(scene: Scene) -> None:
    """Play what happens as a turn ends, for those who have taken this one."""
    for c in [c for c in scene.combatants.values() if c.effects and scene.is_up(c)]:
        if "turn ends" in c.features.triggers and not c.delaying and c.life != "dead":
            trigger(Use(scene, c.id), c.features, "turn ends", c.id)


def _keep_up(scene: Scene, combatant_id: int, effect: Effect, resting: bool) -> None:
    combatant = scene[combatant_id]
    power = special_named(combatant, effect.upkeep or "")
    if resting or combatant.down or not power or uses_left(combatant, power) == 0:
        finish_effects(scene, combatant_id, lambda each: each is effect)
    else:
        pay(scene, combatant_id, power)
        replace_effect(scene, combatant_id, effect, changed(effect, ticks=effect.ticks + 1))
