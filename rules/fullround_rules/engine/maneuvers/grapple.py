"""Taking hold, keeping it, pinning, and hurting whoever is held."""

from fullround_rules.engine.abilities.context import Use
from fullround_rules.engine.abilities.interpreter import trigger
from fullround_rules.engine.attack.orders import AttackOrder
from fullround_rules.engine.attack.procedure import attack
from fullround_rules.engine.maneuvers.attempt import (
    grabbing_attacks,
    roll_maneuver,
    sizes_larger,
    touches,
)
from fullround_rules.engine.maneuvers.holds import grapplers_of, keep_hold, pin, release, take_hold
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats.situation import are_grappling
from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.steps import DealDamage, SavingThrow
from fullround_rules.model.creatures.attack import AttackProfile
from fullround_rules.model.creatures.sheet import SIZES, modifier
from fullround_rules.model.creatures.weapon_sizes import resized
from fullround_rules.model.creatures.weapons import hands_for, is_unarmed
from fullround_rules.model.events import LeftToTable, Who
from fullround_rules.model.state import Combatant
from fullround_rules.records import changed

PIN = "pin"
HURT = "grapple damage"
GRAPPLES = ("grapple", "grab", PIN, HURT)


def grapple(
    scene: Scene, by: Combatant, kind: str, target: Combatant | None, dc: int | None, mod: int
) -> None:
    """One of `GRAPPLES`. With no target, it is against the one creature that `by` is grappling."""
    if target is None and dc is None and len(others := grapplers_of(by, scene.in_order())) == 1:
        target = others[0]
    if target is None:
        if kind in (PIN, HURT) and dc is None:
            raise Refusal(f"Say whom {by.name} is holding.", f"/check kind:{kind} target:…")
        roll_maneuver(scene, by, kind, None, dc, mod)
        return
    if target.id == by.id:
        raise Refusal(f"{by.name} needs someone else to grapple.", f"/check kind:{kind} target:…")
    if not {"incorporeal", "swarm"}.isdisjoint(by.sheet.subtypes):
        # Not even the GM can allow it, since the holder could not bear the condition.
        raise Refusal(f"{by.name} has no body to grapple with.", f"/attack target:{target.name}")
    pathfinder = scene.book.edition == "pf1"
    keeping = by.id in target.holders if pathfinder else are_grappling(by, target)
    if not keeping:
        _check_can_start(scene, by, kind, target)
        # Whoever joins a grapple, or has just hit with a grab, needs no touch attack.
        joins = kind != "grapple" or grapplers_of(target, scene.in_order())
        if not (pathfinder or joins or touches(scene, by, target)):
            return
    if not roll_maneuver(scene, by, kind, target, dc, mod):
        if keeping and pathfinder:
            release(scene, by.id, target.id)
        return
    if not (keeping and (target.held_by or not pathfinder)):
        take_hold(scene, by.id, target.id)
        _name_harmful_wards(scene, target)
    keep_hold(scene, by.id, target.id)
    if kind == PIN:
        pin(scene, by.id, target.id)
    if weapon := _hurting_weapon(by, kind, keeping, pathfinder):
        hurt(scene, by, target, weapon)
    if scene[target.id].life != "dead":
        trigger(Use(scene, by.id), by.features, "grapple", target.id)


def _name_harmful_wards(scene: Scene, target: Combatant) -> None:
    """Fire shield harms whoever strikes its bearer, and no rule says whether a grappler does."""
    for held in target.features.triggers.get("struck", ()):
        harms = any(isinstance(s, DealDamage | SavingThrow) for s in held.ability.on["struck"])
        if harms and held.ability.kind == "effect":
            what = "whether a grapple counts as striking its bearer"
            scene.emit(LeftToTable(Who.of(target), held.effect.name, what))


def hurt(scene: Scene, by: Combatant, target: Combatant, weapon: AttackProfile) -> None:
    """Deal a weapon's damage with no attack roll."""
    unrolled = changed(weapon, bonuses=(), riders=(), count=1)
    attack(scene, AttackOrder(by.id, (target.id,), (unrolled,), full=False))


def _check_can_start(scene: Scene, by: Combatant, kind: str, target: Combatant) -> None:
    if kind in (PIN, HURT):
        scene.limit(
            f"{by.name} has to hold {target.name} first.",
            f"/check kind:grapple target:{target.name}",
        )
    larger, in_35 = sizes_larger(scene, target, by), scene.book.edition == "3.5"
    if in_35 and larger >= 2:
        scene.limit(f"{target.name} is too large for {by.name} to hold.")
    elif kind == "grab" and larger > 0 and not _has_its_own_grab(by):
        scene.limit(f"{target.name} is larger than {by.name}, and too large for a grab.")


def _has_its_own_grab(by: Combatant) -> bool:
    """Whether a bracket or a paragraph may give the grab another limit of size."""
    return any(s.name.endswith("grab") and (s.detail or s.text) for s in by.sheet.specials)


def _hurting_weapon(
    by: Combatant, kind: str, keeping: bool, pathfinder: bool
) -> AttackProfile | None:
    """The attack whose damage a successful check deals, if any does."""
    if keeping and (grabbing := grabbing_attacks(by.sheet)):
        last = dict(by.last_attack.options).get("weapon") if by.last_attack else None
        return next((each for each in grabbing if each.name == last), grabbing[0])
    if not (kind == HURT or (kind == "grapple" and not (keeping or pathfinder))):
        return None
    melee = [a for routine in by.sheet.routines for a in routine if a.damage and not a.ranged]
    if pathfinder:
        fit = [each for each in melee if each.bonuses and hands_for(each) < 2]
    else:
        fit = list(filter(is_unarmed, melee))
    return next((each for each in fit if each.name == by.wielding), fit[0]) if fit else _fist(by)


def _fist(by: Combatant) -> AttackProfile:
    dice = resized("1d3", SIZES.index(by.sheet.size) - SIZES.index("Medium"), True)
    damage = f"{dice}{modifier(by.sheet.abilities.strength):+}"
    return AttackProfile("unarmed strike", (), damage, deals="nonlethal", traits=("bludgeoning",))
