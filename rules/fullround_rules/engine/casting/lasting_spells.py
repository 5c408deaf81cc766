"""Spells that are used again at no cost: flaming sphere each round, or a touch that has missed.

A label on the caster counts the rounds and uses, and keeps the spell's numbers.
"""

from fullround_rules.engine.abilities.context import Use
from fullround_rules.engine.abilities.interpreter import finish_effects, run
from fullround_rules.engine.abilities.spell_resistance import overcomes_once, overcomes_resistance
from fullround_rules.engine.effects import end_effects, replace_effect
from fullround_rules.engine.scene import Scene
from fullround_rules.model.abilities.ability import Ability
from fullround_rules.model.abilities.catalogue import EFFECTS, as_chosen
from fullround_rules.model.abilities.effect import Effect
from fullround_rules.model.abilities.steps import Apply
from fullround_rules.model.state import Combatant
from fullround_rules.records import changed

_CHARGE = "held charge"


def _label_of(ability: Ability) -> tuple[str | None, str]:
    """The label's id and name. A spell that leaves an effect on its caster needs no other."""
    if not ability.activation.repeats:
        return _CHARGE, f"{ability.id} charge"
    return ability.id if ability.id in EFFECTS else None, ability.id


def running_label(caster: Combatant, ability: Ability) -> Effect | None:
    if ability.kind != "spell" and not ability.activation.repeats:
        return None
    label = _label_of(ability)
    return next((effect for effect in caster.effects if (effect.id, effect.name) == label), None)


def begin_running(use: Use, ability: Ability, caster_id: int) -> None:
    kind, name = _label_of(ability)
    run(
        use,
        [Apply(kind or "", name, ability.activation.most_uses, rounds=ability.activation.repeats)],
        caster_id,
    )
    if label := running_label(use.scene[caster_id], ability):
        dc, choice = use.values.get("DC"), str(use.values["choice"]) or None
        kept = changed(label, dc=dc if isinstance(dc, int) else None, choice=choice)
        replace_effect(use.scene, caster_id, label, kept)


def keep_dc_for_variants(use: Use, ability: Ability, caster_id: int) -> None:
    """A ward such as dispel evil keeps its DC for the touch that a later choice makes."""
    if ability.activation.repeats or not isinstance(dc := use.values.get("DC"), int):
        return
    for variant in (as_chosen(ability, each) for each in ability.variants):
        if variant.activation.repeats and (label := running_label(use.scene[caster_id], variant)):
            replace_effect(use.scene, caster_id, label, changed(label, dc=dc))


def hold_charge(use: Use, ability: Ability, caster_id: int) -> None:
    if running_label(use.scene[caster_id], ability) is None:
        begin_running(use, ability, caster_id)


def stop_other_spells(scene: Scene, caster_id: int, quickened: bool) -> None:
    """A new spell loses a held charge and, if it takes the caster's action, concentration."""
    lost = (_CHARGE, *["concentrating"] * (not quickened))
    finish_effects(scene, caster_id, lambda effect: effect.is_among(lost))


def count_use(scene: Scene, ability: Ability, caster_id: int, target_id: int) -> None:
    if not (label := running_label(scene[caster_id], ability)):
        return
    if label.size == 1 or (label.id == _CHARGE and not label.size):
        end_effects(scene, caster_id, label.__eq__)
    else:
        used = changed(label, size=label.size and label.size - 1, aimed_at=target_id)
        replace_effect(scene, caster_id, label, used)


def gets_past_resistance(use: Use, ability: Ability, target: Combatant, mod: int) -> bool:
    """One casting meets each creature's spell resistance once, however often it is used.

    A spiritual weapon that is resisted is dispelled.
    """
    scene, caster_id = use.scene, use.actor or 0
    label = running_label(scene[caster_id], ability)
    if label is None:
        return overcomes_resistance(use, target, mod)
    if overcomes_once(use, label, target, mod):
        return True
    if ability.attack and ability.attack.attack == "spiritual":
        end_effects(scene, caster_id, lambda each: (each.id, each.name) == _label_of(ability))
    return False
