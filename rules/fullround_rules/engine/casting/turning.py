"""Spell turning: whom a spell reaches once it has been aimed at the bearer."""

from fullround_rules.engine.abilities.context import Use
from fullround_rules.engine.casting.hindrances import spell_demands
from fullround_rules.engine.casting.orders import CastOrder, helps
from fullround_rules.engine.effects import end_effects, replace_effect
from fullround_rules.engine.stats.situation import situation_of
from fullround_rules.engine.stats.stacking import applying
from fullround_rules.model.abilities.steps import all_steps
from fullround_rules.model.events import Immune, LeftToTable, Who
from fullround_rules.model.spell_demands import PLACED
from fullround_rules.model.state import Combatant
from fullround_rules.records import changed


def after_turning(use: Use, order: CastOrder, target: Combatant) -> int | None:
    """The id of whom the spell affects, or None if the table must say."""
    scene, ability, caster = use.scene, order.power.ability, use.scene[order.user]
    wards = applying(situation_of(target, scene.book.edition), "turns spells")
    ward = next((each.held.effect for each in wards), None)
    is_aimed = not (ability.aim.area or ability.attack or ability.id in PLACED)
    if not (ward and is_aimed and target.id != caster.id) or helps(use, ability, target):
        return target.id

    def leave(what: str) -> None:
        scene.emit(LeftToTable(Who.of(target), ward.name, what))

    level, left = spell_demands(caster, order.power).level, ward.size or 0
    if caster.has("turns spells"):
        leave(f"the resonating field that {use.name} makes, since both have it")
        return None
    if level is None or not (left and order.power.automated):
        leave(f"whether it turns {use.name} back")
        return target.id
    if level < left:
        replace_effect(scene, target.id, ward, changed(ward, size=left - level))
    else:
        end_effects(scene, target.id, ward.__eq__)
    if level > left:
        if any(getattr(step, "damage", None) for step in all_steps(ability.steps)):
            leave(f"moving {left}/{level} of the damage to the caster")
            return target.id
        if scene.dice.roll(level, "spell turning") > left:
            return target.id
    scene.emit(Immune(Who.of(target), use.name, "turned back"))
    return caster.id
