"""The `SavingThrow` and `NewSave` steps, up to their result. The interpreter plays what follows."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from fullround_rules.engine.abilities.context import Use
from fullround_rules.engine.abilities.damage_step import RolledDamage
from fullround_rules.engine.abilities.effect_step import effect_for
from fullround_rules.engine.checks.saves import saving_throw
from fullround_rules.engine.effects import is_immune_to
from fullround_rules.engine.stats.situation import Situation, situation_of
from fullround_rules.engine.stats.stacking import flagged
from fullround_rules.model.abilities.catalogue import EFFECTS
from fullround_rules.model.abilities.effect import Effect
from fullround_rules.model.abilities.steps import Apply, DealDamage, NewSave, SavingThrow, Step
from fullround_rules.model.against import EFFECT_KINDS
from fullround_rules.model.events import Checked, Immune, LeftToTable, Who
from fullround_rules.model.modifier import Modifier
from fullround_rules.model.state import Combatant
from fullround_rules.records import changed


def _tags_of(steps: Iterable[Step]) -> set[str]:
    """The tags of the effects applied, so that a save against shaken counts as against fear."""
    applied = (EFFECTS[s.effect] for s in steps if isinstance(s, Apply) and s.effect in EFFECTS)
    return {tag for ability in applied for tag in ability.tags}


def _is_immune(use: Use, step: SavingThrow, saver: Situation) -> bool:
    """Whether the target is immune to every outcome of the save, so that none is rolled."""
    if "typed" in use.tags and step.damage:
        return False
    if step.save == "fortitude" and not step.objects and saver.is_immune("fortitude effects"):
        return True
    if step.damage and not RolledDamage(use, DealDamage(step.damage), saver.me).is_harmless:
        return False
    return all(
        isinstance(each, Apply)
        and is_immune_to(saver.me, effect_for(use, each, saver.me), saver.edition)
        for each in step.failure + step.success
    ) and bool(step.damage or step.failure)


def roll_save(use: Use, step: SavingThrow, target: Combatant) -> Checked | None:
    """Roll the save and deal its damage. None if the target needs no save."""
    scene, saver = use.scene, use.situation(target).seen_by(target)
    damage = None
    if step.damage:
        area = replace(use, tags=use.tags | {"area"}) if step.save == "reflex" else use
        cause: Literal["spell", "ability"] = "spell" if "typed" in use.tags else "ability"
        dealing = DealDamage(step.damage, cause, step.as_weapon, step.spares)
        damage = RolledDamage(area, dealing, target)
        if damage.heals:
            damage.deal()
            return None
    if _is_immune(use, step, saver):
        # One whom the ability has just harmed is immune only to the rest of it.
        rest = (effect_for(use, s, target).name for s in step.failure if isinstance(s, Apply))
        harmed = "harmed" in use.values or (target.id in use.hit and not use.delivered)
        marked = use.spell and any(effect.id == use.spell for effect in target.effects)
        name = next(rest, f"the rest of {use.name}") if harmed or marked else use.name
        scene.emit(Immune(Who.of(target), name))
        return None
    if damage:
        damage.roll()
    user = None if use.actor in (None, target.id) else scene[use.actor or 0]
    dc, tags = int(use.text(step.dc, target)), use.tags | _tags_of(step.failure)
    tags |= EFFECT_KINDS.intersection(use.text(step.damage or "", target).replace(",", "").split())
    cause_shown = "" if "typed" in use.tags else use.name
    checks = [
        changed(
            saving_throw(scene, scene[target.id], step.save, dc, bonus, tags, user),
            source=use.whose_dc(target),
            cause=cause_shown,
        )
        for bonus in _bonuses(use, step, target)
    ]
    check = checks[-1]
    if check.success:
        use.saved.append(target.id)
    saver.facts |= tags & EFFECT_KINDS
    shares = [_share(each, saver) if step.half else float(not each.success) for each in checks]
    if damage and step.times == 1:
        damage.deal(check, shares[0])
        return check
    scene.events += checks
    if damage:
        damage.deal(None, _joint_share(damage.roll()[0][1], shares))
    return check


def _bonuses(use: Use, step: SavingThrow, target: Combatant) -> list[int]:
    if step.times == 1:
        return [int(use.text(step.bonus, target))]
    each = (replace(use, values={**use.values, "nth": n + 1}) for n in range(step.times))
    return [int(own.text(step.bonus, target)) for own in each]


def _joint_share(dice: tuple[int, ...], shares: list[float]) -> float:
    """The fraction that is left of a roll whose dice are divided evenly among several saves."""
    each = len(dice) // len(shares)
    kept = sum(int(sum(dice[n * each : (n + 1) * each]) * part) for n, part in enumerate(shares))
    # The sliver keeps the product from rounding down to one less.
    return min(1.0, (kept + 1e-6) / sum(dice))


def _share(check: Checked, saver: Situation) -> float:
    nimble = check.kind == "reflex" and not saver.me.helpless
    if check.success:
        return 0.0 if nimble and flagged(saver, "evasion") else 0.5
    return 0.5 if nimble and flagged(saver, "improved evasion") else 1.0


def saves_again(use: Use, step: NewSave, target: Combatant, effect: Effect) -> bool:
    """Roll a new save against one effect, if the step allows one."""
    scene = use.scene
    giver = scene.combatants.get(effect.source or 0)
    if giver and not situation_of(giver, scene.book.edition).all_hold(step.giver):
        return False
    if effect.failed is None or (step.giver and giver is None):
        what = f"any new save against {effect.name}, whose source and DC are not known"
        scene.emit(LeftToTable(Who.of(target), use.name, what))
        return False
    bonus, tags = int(use.text(step.bonus, target)), (*effect.ability.tags, *effect.against)
    save, dc = effect.failed.save, effect.failed.dc
    # As an effect, the bonus does not stack with another of its type.
    boon = Effect(use.name, modifiers=(Modifier("saves", bonus, step.kind),))
    saver = changed(scene[target.id], effects=(*scene[target.id].effects, boon))
    check = saving_throw(scene, saver, save, dc, 0, tags, giver)
    source = Use(scene, effect.source, effect=changed(effect, dc=dc)).whose_dc(target)
    scene.emit(changed(check, source=source, cause=effect.name))
    return bool(check.success)
