"""Whom a spell or ability can be aimed at, and how many."""

from collections.abc import Sequence

from fullround_rules.engine.abilities.context import Use
from fullround_rules.engine.abilities.interpreter import admits
from fullround_rules.engine.abilities.powers import Power
from fullround_rules.engine.attack.options import AttackOptions
from fullround_rules.engine.attack.validation import unwarded
from fullround_rules.engine.casting.brackets import SELF_ONLY
from fullround_rules.engine.casting.extracts import check_drinker, is_extract
from fullround_rules.engine.casting.orders import CastOrder, helps, is_attack, is_harmless
from fullround_rules.engine.stats.situation import Situation, can_see
from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.ability import Ability
from fullround_rules.model.abilities.steps import SavingThrow, all_steps
from fullround_rules.model.events import Immune, Who
from fullround_rules.model.spell_demands import PERSONAL, PLACED
from fullround_rules.model.state import Combatant

_SETTLED = ("target has ", "choosing ", "not target named ")
"""The conditions on a step that can be judged before the spell is cast."""
_SHARES_SPELLS = ("animal", "magical beast")
"""The types of familiars and companions, on which a personal spell can be cast."""


def chosen_targets(use: Use, order: CastOrder) -> tuple[int, ...]:
    scene, power, ability = use.scene, order.power, order.power.ability
    user, steps = scene[order.user], ability.on.get("use", ())
    for_self = is_harmless(ability, user) and not ability.aim.not_self
    targets = order.targets or ((user.id,) if for_self else ())
    if ability.aim.with_user and ability.aim.area and user.id not in targets:
        targets = (*targets, user.id)
    if ability.aim.not_self and user.id in targets:
        scene.limit(f"{power.name.capitalize()} works only on others.")
    someone = next((c.name for c in scene.in_order() if c.foe != user.foe and not c.unseen), "Ogre")
    if not targets and power.automated and steps:
        raise Refusal(
            f"{power.name.capitalize()} needs a target.", f"{order.example} target:{someone}"
        )
    most = int(use.text(f"{{{ability.aim.shots or ability.aim.targets}}}", user))
    if power.is_spell and SELF_ONLY.search(power.text) and set(targets) - {user.id}:
        scene.limit(f"{user.name}'s {power.name} works only on itself.")
    if is_harmless(ability, user) and is_extract(user, power):
        check_drinker(scene, user, power.name, targets)
    elif power.is_spell and power.automated:
        _check_aim(use, power, targets)
    if len(targets) > most and not ability.aim.area:
        scene.limit(f"{power.name.capitalize()} takes at most {most} target(s).")
    if not (ability.aim.area or ability.attack or ability.id in PLACED):
        chosen = [target for target in targets if is_attack(use, power, scene[target])]
        options = (
            AttackOptions(user, order.using, scene.book.edition, False).held if order.using else ()
        )
        own = Situation(user, scene.book.edition, user.features.plus(options))
        for target in chosen:
            unwarded(scene, own, [target])
    if (
        power.automated
        and "DC" not in use.values
        and any(_saves(use, ability, scene[t]) for t in targets)
    ):
        raise Refusal(
            f"{power.name.capitalize()} allows a save, and I have no DC for it.",
            f"{order.example} target:{scene[targets[0]].name} dc:15",
        )
    return targets


def may_take_personal(caster: Combatant, target: Combatant) -> bool:
    return target.id == caster.id or target.sheet.creature_type in _SHARES_SPELLS


def _check_aim(use: Use, power: Power, targets: Sequence[int]) -> None:
    """A targeted spell needs sight of its target. A willing one can be touched instead."""
    scene, ability, caster = use.scene, power.ability, use.scene[use.actor or 0]
    aimed = not (ability.aim.area or ability.attack or ability.id in PLACED)
    for target in (scene[each] for each in targets if each != caster.id):
        if ability.id in PERSONAL and not may_take_personal(caster, target):
            scene.limit(f"{power.name.capitalize()} works only on its caster.")
        elif aimed and not helps(use, ability, target) and not can_see(caster, target):
            scene.limit(f"{caster.name} can't see {target.name}, to aim {power.name}.")


def _saves(use: Use, ability: Ability, target: Combatant) -> bool:
    """Whether the target may need the ability's DC. A save that a ward grants needs that ward."""
    return (
        not helps(use, ability, target)
        and use.holds(ability.aim.only, target)
        and any(
            use.holds(tuple(c for c in step.when if c.startswith(_SETTLED)), target)
            for step in all_steps(ability.on.get("use", ()))
            if isinstance(step, SavingThrow) and "DC" in step.dc
        )
    )


def within_hit_dice(use: Use, ability: Ability, targets: Sequence[int]) -> tuple[int, ...]:
    """The targets within the spell's Hit Dice limit. Immune targets use up none."""
    scene = use.scene
    formula, shown = use.text(ability.aim.hit_dice or "0", scene[targets[0]]), list[int]()
    left, _ = use.with_metamagic((formula,), scene.roll(formula, "hit dice", shown), tuple(shown))
    living = [scene[t] for t in targets if scene[t].life != "dead"]
    reached = set()
    if ability.aim.area:
        living.sort(key=lambda each: each.sheet.hit_dice or 1)
    for target in living:
        if admits(use, ability, target):
            left -= target.sheet.hit_dice or 1
            if left >= 0:
                reached.add(target.id)
            else:
                scene.emit(Immune(Who.of(target), use.name, "hit dice"))
    return tuple(target for target in targets if target in reached)
