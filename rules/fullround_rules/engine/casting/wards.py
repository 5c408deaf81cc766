"""What stops a spell before its target's save, other than spell resistance."""

from fullround_rules.engine.abilities.context import Use
from fullround_rules.engine.abilities.interpreter import finish_effects
from fullround_rules.engine.abilities.powers import Power
from fullround_rules.engine.casting.hindrances import (
    spell_demands,
    spoils,
)
from fullround_rules.engine.casting.orders import CastOrder, helps
from fullround_rules.engine.effects import add_effect, same_effect
from fullround_rules.engine.stats.situation import Situation, situation_of
from fullround_rules.engine.stats.stacking import greatest
from fullround_rules.model.abilities.ability import Ability
from fullround_rules.model.abilities.effect import Effect, condition
from fullround_rules.model.abilities.steps import Summon, all_steps
from fullround_rules.model.against import SCHOOLS
from fullround_rules.model.creatures.printed_abilities import KnownSpell
from fullround_rules.model.events import SPELL_FAILURE, Checked, Immune, LeftToTable, Who
from fullround_rules.model.spell_demands import PLACED, demands_of
from fullround_rules.model.state import Combatant
from fullround_rules.records import changed

_KINDS = SCHOOLS | {"charm", "compulsion", "pattern", "phantasm"}
"""Immunity to one of these stops all of a spell, where immunity to an energy may not."""


def is_warded(use: Use, order: CastOrder, target: Combatant) -> bool:
    """Whether delay poison, a globe of invulnerability or the target's blinking stops a spell."""
    scene, ability, caster = use.scene, order.power.ability, use.scene[order.user]
    theirs = use.situation(target).seen_by(target)
    theirs.facts |= use.tags & {"force"}
    if "poison" in ability.tags and theirs.holds("has delay poison"):
        scene.emit(LeftToTable(Who.of(target), use.name, "its poison, once delay poison ends"))
        return True
    # A summoning is cast out of a globe, though its caster stands as its target.
    passes = ability.dispels or any(isinstance(step, Summon) for step in ability.steps)
    if (stopped := greatest(theirs, "spell levels stopped")) and not passes:
        level = _own_level(caster, order.power)
        if level is None:
            scene.emit(LeftToTable(Who.of(target), use.name, "whether the globe stops its level"))
        elif level <= stopped:
            scene.emit(Immune(Who.of(target), use.name))
            return True
    return not (
        target.id == caster.id or ability.aim.area or ability.attack or ability.id in PLACED
    ) and spoils(scene, caster, theirs, "spell miss chance")


def _own_level(caster: Combatant, power: Power) -> int | None:
    """Of all metamagic, only Heighten Spell raises the level of the spell as well as its slot's."""
    if power.metamagic and "heightened" not in power.metamagic:
        return demands_of(KnownSpell(power.ability.id)).level
    return spell_demands(caster, power).level


def protection(use: Use) -> str:
    return f"{use.name} of {use.actor}"


def _second_try(use: Use) -> Effect:
    return changed(condition("accursed hex"), choice=protection(use), source=use.actor)


def note_second_try(use: Use, ability: Ability, target_id: int) -> None:
    """After a save against a hex, Accursed Hex allows one more try, until the next turn ends."""
    scene = use.scene
    if used := same_effect(scene[target_id], _second_try(use)):
        finish_effects(scene, target_id, lambda effect: effect == used)
    elif (
        target_id in use.saved
        and "hexes" in ability.origin.listed_in
        and scene[use.actor or 0].sheet.has_feat("accursed hex")
    ):
        add_effect(scene, target_id, _second_try(use), 1, incidental=True, through_turn=True)


def can_reach(use: Use, ability: Ability, target: Combatant) -> bool:
    theirs = situation_of(target, use.scene.book.edition)
    saved = same_effect(target, changed(condition("saved against"), choice=protection(use)))
    if saved and not same_effect(target, _second_try(use)):
        spent = Immune(Who.of(target), use.name, "already targeted")
        by_save = ability.aim.immune_after == "save"
        use.scene.emit(changed(spent, why="already saved") if by_save else spent)
        return False
    if helps(use, ability, target):
        return not _shrugs_off_boon(use, ability, theirs)
    of_one_mind = "mind-affecting" in ability.tags and theirs.holds("special hive mind")
    singled_out = not (ability.aim.area or ability.id in PLACED or of_one_mind)
    blocked = (
        (ability.aim.resist and theirs.is_immune("magic"))
        or ("spell" in use.tags and theirs.is_immune(*use.tags & _KINDS))
        or (singled_out and "spell" in use.tags and theirs.is_immune("single targets"))
    )
    if blocked:
        use.scene.emit(Immune(Who.of(target), use.name))
    return not (blocked or _passes_through(use, ability, theirs))


def _passes_through(use: Use, ability: Ability, theirs: Situation) -> bool:
    """In Pathfinder, half of the spells that deal no damage fail against the incorporeal."""
    scene, caster = use.scene, use.scene[use.actor or 0]
    if not ("spell" in use.tags and theirs.edition == "pf1" and theirs.is_immune("mundane")):
        return False
    damaging = any(getattr(step, "damage", None) for step in all_steps(ability.steps))
    if damaging or "force" in ability.tags or caster.has("strikes incorporeal"):
        return False
    die, cause = scene.dice.roll(100, "incorporeal"), "an incorporeal target"
    scene.emit(Checked(Who.of(caster), SPELL_FAILURE, die, (), die, 51, die > 50, cause=cause))
    return die <= 50


def _shrugs_off_boon(use: Use, ability: Ability, theirs: Situation) -> bool:
    """An immunity, unlike spell resistance, cannot be lowered for a helpful spell."""
    swarms = "spell" in use.tags and not ability.aim.area and theirs.is_immune("single targets")
    immune = theirs.me.id != use.actor and (
        swarms or (ability.aim.resist and theirs.is_immune("magic"))
    )
    if immune:
        use.scene.emit(Immune(Who.of(theirs.me), use.name))
    return immune
