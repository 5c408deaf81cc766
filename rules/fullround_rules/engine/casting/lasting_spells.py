"""Spells that are used again each round, such as flaming sphere. A label on the caster counts."""

from fullround_rules.engine.abilities.context import Use
from fullround_rules.engine.abilities.interpreter import run
from fullround_rules.engine.abilities.spell_resistance import overcomes_resistance
from fullround_rules.engine.effects import end_effects, replace_effect, same_effect
from fullround_rules.engine.scene import Scene
from fullround_rules.model.abilities.ability import Ability
from fullround_rules.model.abilities.effect import Effect
from fullround_rules.model.abilities.steps import Apply
from fullround_rules.model.events import Immune, Who
from fullround_rules.model.state import Combatant
from fullround_rules.records import changed


def running_label(caster: Combatant, ability: Ability) -> Effect | None:
    return same_effect(caster, Effect(ability.id)) if ability.repeats else None


def begin_running(use: Use, ability: Ability, caster_id: int) -> None:
    label = Apply("", name=ability.id, size=ability.most_uses, rounds=ability.repeats)
    run(use, [label], caster_id)


def count_use(scene: Scene, ability: Ability, caster_id: int) -> None:
    label = running_label(scene[caster_id], ability)
    if label and label.size == 1:
        end_effects(scene, caster_id, label.__eq__)
    elif label and label.size:
        replace_effect(scene, caster_id, label, changed(label, size=label.size - 1))


def gets_past_resistance(use: Use, ability: Ability, target: Combatant, mod: int) -> bool:
    """One casting meets each creature's spell resistance once, however often it is used."""
    scene, caster_id = use.scene, use.actor or 0
    label = running_label(scene[caster_id], ability)
    if label is None:
        return overcomes_resistance(use, target, mod)
    if target.id in label.resisted:
        scene.emit(Immune(Who.of(target), use.name))
    elif target.id not in label.passed:
        at = len(scene.events)
        if not overcomes_resistance(use, target, mod):
            replace_effect(
                scene, caster_id, label, changed(label, resisted=(*label.resisted, target.id))
            )
            return False
        # With no roll there was no resistance, and the target may yet gain some.
        if len(scene.events) > at:
            replace_effect(
                scene, caster_id, label, changed(label, passed=(*label.passed, target.id))
            )
    return target.id not in label.resisted
