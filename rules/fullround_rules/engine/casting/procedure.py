"""Casting: the cost, the targets, and the attack roll and SR check before the steps run."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from fullround_rules.engine.abilities.context import Use
from fullround_rules.engine.abilities.costs import pay, uses_left
from fullround_rules.engine.abilities.interpreter import admits, finish_effects, run
from fullround_rules.engine.abilities.powers import Power
from fullround_rules.engine.attack.on_hit import was_attacked
from fullround_rules.engine.attack.options import AttackOptions, Option
from fullround_rules.engine.attack.procedure import exert, is_strained
from fullround_rules.engine.attack.validation import unwarded
from fullround_rules.engine.casting.hindrances import (
    check_can_cast,
    keeps_spell,
    spell_demands,
    spoils,
)
from fullround_rules.engine.casting.lasting_spells import (
    begin_running,
    count_use,
    gets_past_resistance,
    running_label,
)
from fullround_rules.engine.casting.save_dc import dc_change
from fullround_rules.engine.casting.touch_attacks import touch
from fullround_rules.engine.effects import add_effect, end_on, same_effect
from fullround_rules.engine.maneuvers.attempt import roll_maneuver
from fullround_rules.engine.maneuvers.grapple import grapple
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats.scores import number_of
from fullround_rules.engine.stats.situation import Situation, healed_by, situation_of
from fullround_rules.engine.stats.stacking import applying, greatest, total
from fullround_rules.engine.stats.vitals import interrupted
from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.ability import Ability
from fullround_rules.model.abilities.catalogue import EFFECTS
from fullround_rules.model.abilities.effect import condition
from fullround_rules.model.abilities.steps import Apply, Roll, SavingThrow, Spend, Step
from fullround_rules.model.against import kinds_of_spell
from fullround_rules.model.events import Immune, LeftToTable, Used, Who
from fullround_rules.model.spell_demands import Demands
from fullround_rules.model.state import Combatant
from fullround_rules.model.timing import DAY, ROUNDS_A_MINUTE
from fullround_rules.records import changed, record


@record
class CastOrder:
    user: int
    power: Power
    targets: tuple[int, ...] = ()
    caster_level: int | None = None
    dc: int | None = None
    choice: str | None = None
    metamagic: tuple[str, ...] = ()
    using: tuple[Option, ...] = ()
    mod: int = 0
    defensively: bool = False

    @property
    def example(self) -> str:
        name = self.power.name
        return f"/cast spell:{name}" if self.power.kind == "spell" else f"/use ability:{name}"


def all_steps(steps: Sequence[Step]) -> Iterator[Step]:
    for step in steps:
        yield step
        if isinstance(step, SavingThrow):
            yield from all_steps(step.failure + step.success)
        elif isinstance(step, Roll):
            yield from all_steps(step.steps)


def is_harmless(ability: Ability, target: Combatant) -> bool:
    return ability.helpful or (ability.heals is not None and healed_by(target) == ability.heals)


def _helps(use: Use, ability: Ability, target: Combatant) -> bool:
    unwilling = ability.foes_resist and target.foe != use.scene[use.actor or 0].foe
    return is_harmless(ability, target) and not unwilling


def _is_attack(use: Use, power: Power, target: Combatant) -> bool:
    """An announced spell is taken to be an attack only when it is cast on the other side."""
    user = use.scene[use.actor or 0]
    hostile = power.automated or target.foe != user.foe
    return hostile and target.id != user.id and not _helps(use, power.ability, target)


def cast(scene: Scene, order: CastOrder) -> None:
    user, power, ability = scene[order.user], order.power, order.power.ability
    if ability.toggles and any(effect.id == ability.toggles for effect in user.effects):
        finish_effects(scene, user.id, lambda effect: effect.id == ability.toggles)
        return
    use = _use(scene, order)
    targets = _targets(use, order)
    strained = is_strained(user) and not ability.while_down
    running = running_label(user, ability) is not None
    demands = (
        None if running or power.kind != "spell" else spell_demands(user, power, order.metamagic)
    )
    if demands:
        check_can_cast(scene, user, power.name, demands)
    announce(scene, changed(order, power=changed(power, uses=None)) if running else order, targets)
    attacks = any(_is_attack(use, power, scene[target]) for target in targets)
    if demands is None or _is_cast(use, order, demands):
        _take_effect(use, order, targets, running)
        # Effects that end on attacking end last, so that a ray still benefits from invisibility.
        if attacks:
            end_on(scene, user.id, "attack", stances=False)
    if strained and scene[user.id].hp <= 0:
        exert(scene, user.id)
    scene.settle()


def _is_cast(use: Use, order: CastOrder, demands: Demands) -> bool:
    """Whether the caster gets the spell out. Its use is spent either way."""
    scene, caster = use.scene, use.scene[order.user]
    if not keeps_spell(scene, caster, demands, order.defensively):
        return False
    # An attack roll has its own miss chance.
    outward = set(order.targets) - {caster.id} and not order.power.ability.attack
    return not (outward and spoils(scene, caster, use.situation(caster), "spell failure"))


def _take_effect(use: Use, order: CastOrder, targets: Sequence[int], running: bool) -> None:
    scene, power, ability = use.scene, order.power, order.power.ability
    user = scene[order.user]
    if ability.repeats and not running:
        begin_running(use, ability, user.id)
    if ability.hit_dice:
        targets = _within_hit_dice(use, ability, targets)
    shots = int(use.text(f"{{{ability.shots or len(targets)}}}", user))
    if targets:
        use.facts |= {f"first is healed by {healed_by(scene[targets[0]])}"}
    for index, target in enumerate(targets):
        share = shots // len(targets) + (index < shots % len(targets))
        own = replace(use, values={**use.values, "shots": share, "place": index})
        own.facts |= {"ally"} if scene[target].foe == user.foe else set()
        if scene[target].sheet.creature_type == user.sheet.creature_type:
            own.facts |= {"same type"}
        # An area's or a mass spell's dice are rolled once; anything else rolls for each target.
        once = ability.area or not power.automated or (power.kind == "spell" and not ability.shots)
        own.rolled = use.rolled if once else {}
        _affect(own, order, target)
    if targets:
        count_use(scene, ability, user.id)
    if ability.left:
        scene.emit(LeftToTable(Who.of(user), power.name, ability.left))


def _within_hit_dice(use: Use, ability: Ability, targets: Sequence[int]) -> tuple[int, ...]:
    """The targets within the spell's Hit Dice limit, weakest first. Immune targets use up none."""
    scene = use.scene
    formula, shown = use.text(ability.hit_dice or "0", scene[use.actor or 0]), list[int]()
    left, _ = use.with_metamagic((formula,), scene.roll(formula, "hit dice", shown), tuple(shown))
    living = [scene[t] for t in targets if scene[t].life != "dead"]
    reached = set()
    for target in sorted(living, key=lambda each: each.sheet.hit_dice or 1):
        if admits(use, ability, target):
            left -= target.sheet.hit_dice or 1
            if left >= 0:
                reached.add(target.id)
            else:
                scene.emit(Immune(Who.of(target), f"what is left of {use.name}"))
    return tuple(target for target in targets if target in reached)


def announce(scene: Scene, order: CastOrder, targets: Sequence[int]) -> None:
    """Check that the user can act, spend the use, and emit `Used`."""
    user, power = scene[order.user], order.power
    if not power.ability.while_down:
        if user.down:
            scene.limit(f"{user.name} is {user.state} and can't act.")
        else:
            for source in applying(situation_of(user, scene.book.edition), "no spells"):
                scene.limit(f"{user.name} can't use {power.name}: {source.held.effect.name}.")
    spends_itself = any(isinstance(s, Spend) for on in power.ability.on.values() for s in on)
    recharge = None if spends_itself else pay(scene, user.id, power)
    using = (*filter(None, [order.choice]), *(m for m in order.metamagic if m not in power.name))
    left = (
        None
        if power.uses is None or spends_itself
        else uses_left(changed(scene[user.id], recharging=()), power)
    )
    scene.emit(
        Used(
            who=Who.of(user),
            name=power.name,
            kind=power.kind,
            targets=tuple(map(scene.who, targets)),
            automated=power.automated,
            tags=tuple(tag for tag in power.ability.tags if tag != "rider"),
            using=using,
            left=left,
            recharge=recharge,
        )
    )


def _use(scene: Scene, order: CastOrder) -> Use:
    user, power, ability = scene[order.user], order.power, order.power.ability
    choice, weapon = _choice_and_weapon(order)
    values: dict[str, int | str] = {**ability.values, "on_weapon": weapon}
    values["choice"] = _choice(changed(order, choice=choice))
    if power.kind == "spell":
        printed = int(values.get("CL", number_of(user, "HD", scene.book.edition)))
        drained = total(situation_of(user, scene.book.edition), "caster level")
        values["CL"] = order.caster_level or max(1, printed + drained)
        if "DC" in values:
            values["DC"] = int(values["DC"]) + dc_change(user, power, scene.book.edition)
    if order.dc is not None:
        values["DC"] = order.dc
    values["has_DC"] = int("DC" in values)
    tags = {*ability.tags, *power.metamagic, *order.metamagic, *["area"] * ability.area}
    tags |= kinds_of_spell(ability.id) if power.kind == "spell" else {power.kind}
    facts = frozenset([f"choosing {values['choice']}"])
    return Use(scene, user.id, power.name, frozenset(tags), values, facts=facts)


def _choice_and_weapon(order: CastOrder) -> tuple[str | None, str]:
    """A weapon buff's `choice` can name its weapon, after any variant: `good, longsword`."""
    ability, typed = order.power.ability, order.choice or ""
    steps = all_steps(ability.on.get("use", ()))
    effects = (EFFECTS.get(step.effect) for step in steps if isinstance(step, Apply))
    if not any(effect and effect.on_weapon for effect in effects):
        return order.choice, ""
    choice, _, weapon = typed.partition(",") if ability.choices else ("", "", typed)
    return choice.strip() or None, weapon.strip()


def _choice(order: CastOrder) -> str:
    choices = order.power.ability.choices
    if not choices:
        return ""
    typed = order.choice or order.power.usual_choice
    found = [c for c in choices if c == typed] or [c for c in choices if c.startswith(typed or "")]
    if len(found) != 1:
        raise Refusal(
            f"{order.power.name.capitalize()} needs a choice of {', '.join(choices)}.",
            f"{order.example} choice:{choices[0]}",
        )
    return found[0]


def _targets(use: Use, order: CastOrder) -> tuple[int, ...]:
    scene, power, ability = use.scene, order.power, order.power.ability
    user, steps = scene[order.user], ability.on.get("use", ())
    targets = order.targets or ((user.id,) if is_harmless(ability, user) else ())
    someone = next((c.name for c in scene.in_order() if c.foe != user.foe and not c.unseen), "Ogre")
    if not targets and power.automated and steps:
        raise Refusal(
            f"{power.name.capitalize()} needs a target.", f"{order.example} target:{someone}"
        )
    most = int(use.text(f"{{{ability.shots or ability.targets}}}", user))
    if len(targets) > most and not ability.area:
        scene.limit(f"{power.name.capitalize()} takes at most {most} target(s).")
    if not (ability.area or ability.attack):
        chosen = [target for target in targets if _is_attack(use, power, scene[target])]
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


def _saves(use: Use, ability: Ability, target: Combatant) -> bool:
    """Whether the target may need the ability's DC. A save that a ward grants needs that ward."""
    return (
        not _helps(use, ability, target)
        and use.holds(ability.only, target)
        and any(
            use.holds(tuple(c for c in step.when if c.startswith("target has ")), target)
            for step in all_steps(ability.on.get("use", ()))
            if isinstance(step, SavingThrow) and "DC" in step.dc
        )
    )


def _affect(use: Use, order: CastOrder, target_id: int) -> None:
    scene, ability = use.scene, order.power.ability
    target, steps = scene[target_id], ability.on.get("use", ())
    harmless = _helps(use, ability, target)
    if not steps or (target.life == "dead" and ability.area):
        return
    if not admits(use, ability, target) or not (harmless or _can_reach(use, ability, target)):
        return
    if target.effects and order.power.kind == "spell" and _is_warded(use, order, target):
        return
    if harmless:
        use.values = {"DC": 0, **use.values}
        run(use, steps, target_id)
        return
    scene.put(interrupted(target, scene.book))
    if ability.maneuver == "grab":
        grapple(scene, scene[order.user], "grab", target, None, order.mod)
        return
    if ability.maneuver and not roll_maneuver(
        scene, scene[order.user], ability.maneuver, target, None, order.mod
    ):
        return
    if not (ability.attack or ability.maneuver) and _is_attack(use, order.power, target):
        was_attacked(scene, target_id, order.user)
    hits = touch(use, ability, target_id, order.using, order.mod) if ability.attack else [use]
    mod = 0 if ability.attack else order.mod
    if hits and (not ability.resist or gets_past_resistance(use, ability, scene[target_id], mod)):
        for hit in hits:
            run(hit, steps, target_id)
    if ability.save_protects and target_id in use.saved:
        protected = changed(condition("saved against"), choice=_protection(use), source=order.user)
        add_effect(scene, target_id, protected, DAY * ROUNDS_A_MINUTE, incidental=True)


def _is_warded(use: Use, order: CastOrder, target: Combatant) -> bool:
    """Whether delay poison, a globe of invulnerability or the target's blinking stops a spell."""
    scene, ability, caster = use.scene, order.power.ability, use.scene[order.user]
    theirs = use.situation(target).seen_by(target)
    theirs.facts |= use.tags & {"force"}
    if "poison" in ability.tags and theirs.holds("has delay poison"):
        scene.emit(LeftToTable(Who.of(target), use.name, "its poison, once delay poison ends"))
        return True
    if target.id == caster.id:
        return False
    if stopped := greatest(theirs, "spell levels stopped"):
        level = spell_demands(caster, order.power).level
        if level is None:
            scene.emit(LeftToTable(Who.of(target), use.name, "whether the globe stops its level"))
        elif level <= stopped:
            scene.emit(Immune(Who.of(target), use.name))
            return True
    return not (ability.area or ability.attack) and spoils(
        scene, caster, theirs, "spell miss chance"
    )


def _protection(use: Use) -> str:
    return f"{use.name} of {use.actor}"


def _can_reach(use: Use, ability: Ability, target: Combatant) -> bool:
    theirs = situation_of(target, use.scene.book.edition)
    singled_out = not (ability.area or "mind-affecting" in ability.tags)
    blocked = (
        (ability.resist and theirs.is_immune("magic"))
        or (singled_out and "spell" in use.tags and theirs.is_immune("single targets"))
        or same_effect(target, changed(condition("saved against"), choice=_protection(use)))
        is not None
    )
    steps = all_steps(ability.on["use"])
    damaging = any(getattr(step, "damage", None) for step in steps) or "force" in ability.tags
    if not (blocked or damaging) and "spell" in use.tags and theirs.is_immune("mundane"):
        ghostly = use.scene[use.actor or 0].has("strikes incorporeal")
        blocked = not ghostly and use.scene.dice.roll(100, "incorporeal") <= 50
    if blocked:
        use.scene.emit(Immune(Who.of(target), use.name))
    return not blocked
