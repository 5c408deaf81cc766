"""Resolving a hit: the miss chance, the target's `struck` abilities, and the damage."""

from dataclasses import replace

from fullround_rules.dice.notation import parse
from fullround_rules.dice.rolling import lowest
from fullround_rules.engine.abilities.context import Use
from fullround_rules.engine.abilities.interpreter import trigger
from fullround_rules.engine.attack.action import AttackAction, PendingBlow, RollResolution
from fullround_rules.engine.checks.saves import saving_throw
from fullround_rules.engine.health.damage import Packet, passes_through, roll_packet, soak
from fullround_rules.engine.health.hit_points import inflict
from fullround_rules.engine.stats.defence import miss_chance
from fullround_rules.engine.stats.stacking import flagged, gather
from fullround_rules.model.abilities.riders import halving_save
from fullround_rules.model.events import Who
from fullround_rules.records import changed

_NEEDS_A_WOUND = ("poison", "disease", "bleed", "fever", "stun", "wound")


def packets_of(action: AttackAction, blow: PendingBlow) -> list[Packet]:
    """The damage that a blow will roll."""
    damage = action.damage(blow.planned, blow.target)
    if blow.outcome != "glance":
        first = all(earlier.target != blow.target for earlier in action.landed)
        if first and (bonus := gather(damage.own, "first hit damage")):
            damage = damage._replace(terms=damage.terms + bonus)
        return damage.packets(blow.multiplier, blow.precise, blow.confirmed)
    if damage.dice is None:
        return []
    whole = damage.packets()[0]
    # The dice of a bomb that a critical leaves alone are still its own.
    deals = blow.planned.attack.deals
    own = [damage.dice, *(extra.dice for extra in damage.extras if deals and extra.kind == deals)]
    half = max(0, sum(lowest(parse(dice)) for dice in own) + whole.flat) // 2
    return [whole._replace(dice=(), flat=half, at_least_one=False, extras=0, named=())]


def concealment(action: AttackAction, blow: PendingBlow) -> tuple[int, int]:
    """The miss chance, and how many rolls of it must all fail for the blow to miss."""
    damage = action.damage(blow.planned, blow.target)
    chance = 0 if blow.sure else miss_chance(damage.target, damage.own)
    return chance, 1 + bool(chance and flagged(damage.own, "rerolls miss chance"))


def reaches(action: AttackAction, blow: PendingBlow) -> bool:
    """Whether the blow gets past the miss chance and the target's `struck` abilities."""
    scene = action.scene
    blow.miss_chance, tries = concealment(action, blow)
    for _ in range(tries if blow.miss_chance else 0):
        blow.miss_die = scene.dice.roll(100, f"{blow.role} miss chance")
        if blow.miss_die > blow.miss_chance:
            break
    if blow.miss_die is not None and blow.miss_die <= blow.miss_chance:
        blow.outcome, blow.multiplier = "concealed", 1
        return False
    features = scene[blow.target].features
    if "struck" in features.triggers:
        theirs = action.damage(blow.planned, blow.target).target
        use = Use(scene, blow.target, attack=theirs, role=f"{blow.role} ")
        trigger(use, features, "struck", action.order.attacker)
        if use.negated:
            blow.outcome, blow.multiplier, blow.negated_by = "negated", 1, use.negated[0]
            return False
    return True


def miss(action: AttackAction, blow: PendingBlow) -> None:
    """Play the target's `missed` abilities. A standing guard keeps every blow away from them."""
    target = action.scene[blow.target]
    if "missed" in target.features.triggers and not target.guarded:
        theirs = action.damage(blow.planned, blow.target).target
        values = {"total": blow.total, "margin": blow.target_number - blow.total}
        use = Use(action.scene, blow.target, values=values, attack=theirs, role=f"{blow.role} ")
        trigger(use, target.features, "missed", action.order.attacker)
        blow.negated_by = next(iter(use.negated), "")


def _share_after_save(action: AttackAction, blow: PendingBlow) -> float:
    found = next(filter(None, map(halving_save, blow.planned.attack.riders)), None)
    if not found:
        return 1.0
    scene, (save, dc) = action.scene, found
    check = saving_throw(scene, scene[blow.target], save, dc, source=action.attacker)
    scene.emit(changed(check, source=Who.of(action.attacker), cause=blow.planned.attack.name))
    return 0.5 if check.success else 1.0


def _past_spent_dr(action: AttackAction, blow: PendingBlow, packet: Packet) -> Packet:
    """Where blows are totalled before DR, what it took from the earlier ones is not taken again."""
    harms = (each.harm for each in action.landed if each.target == blow.target and each.harm)
    terms = (term for harm in harms for roll in harm.rolls for term in roll.changed_by)
    spent = -sum(term.amount for term in terms if term.label == "DR")
    any_dr, typed_dr = packet.ignores_dr
    return packet._replace(ignores_dr=(any_dr + spent, typed_dr + spent))


def deal(resolution: RollResolution, blow: PendingBlow) -> None:
    scene, action = resolution.scene, resolution.action
    if not reaches(action, blow):
        return
    target, theirs = scene[blow.target], action.damage(blow.planned, blow.target).target
    if theirs.me.effects is not target.effects:
        # An earlier blow may have worn out a ward.
        theirs = replace(theirs, me=target, features=target.features)
    packets, rolls = packets_of(action, blow), []
    if packets and flagged(blow.planned.situation, "pools damage"):
        packets[0] = _past_spent_dr(action, blow, packets[0])
    missed = passes_through(scene, theirs, packets, blow.role)
    share = _share_after_save(action, blow)
    for packet in packets:
        rolled, dice = roll_packet(scene, packet, f"{blow.role} damage")
        rolls.append(soak(packet, rolled, theirs, dice, share, missed))
    if packets:
        blow.harm = inflict(scene, target.id, rolls, blow.cause, packets[0].traits)
        blow.dropped = scene[target.id].down and not target.down
        blow.broke_guard |= scene.guard_broke(target)
    untouched = rolls and all(
        not roll.dealt and any(term.label == "incorporeal" for term in roll.changed_by)
        for roll in rolls
    )
    if blow.outcome != "glance" and not untouched:
        unwounded = bool(rolls) and rolls[0].kind == "weapon" and not rolls[0].dealt
        blow.riders = tuple(
            rider
            for rider in blow.planned.attack.riders
            if not (unwounded and any(word in rider.lower() for word in _NEEDS_A_WOUND))
        )
        action.landed.append(blow)
