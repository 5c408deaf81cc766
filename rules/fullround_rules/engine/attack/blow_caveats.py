"""What a card must say of a blow, besides its numbers."""

from fullround_rules.engine.attack.action import AttackAction, PendingBlow, PlannedAttack, Roll
from fullround_rules.engine.attack.planning import OVERBOWED
from fullround_rules.engine.stats.caveats import (
    KNOWN_OF_AN_ATTACK,
    if_assumed,
    if_unaligned,
    open_bonuses,
    open_reductions,
    open_senses,
)
from fullround_rules.model.creatures.attack import Routine
from fullround_rules.model.creatures.weapons import is_secondary_kind
from fullround_rules.model.events import DAMAGING, Caveat, total_of


def caveats_of(action: AttackAction, roll: Roll, blow: PendingBlow) -> tuple[Caveat, ...]:
    target, planned = action.scene[blow.target], blow.planned
    found = open_senses(planned.situation) if blow.outcome == "concealed" else ()
    found += if_unaligned(planned.situation, target, ("attack", "melee attack", "extra damage"))
    found += _lost_precision(action, blow) + _kept_penalty(action, planned)
    found += _buffs_not_rolled(action, roll, planned)
    if any(term.label == OVERBOWED and term.amount < 0 for term in planned.terms):
        # Books leave this out of their own Base Statistics, so it would look like a mistake.
        found += (Caveat(action.order.attacker, "assumed", "−2 for too strong a bow"),)
    if not (target.sheet.assumed or target.features.sources):
        return found
    own, theirs = action.towards(planned.situation, target)
    found += if_unaligned(theirs, own.me, ("ac",)) if blow.harm else ()
    if planned.against == "touch":
        found += if_assumed(target, "touch")
    if own.others_denied_dex:
        found += if_assumed(target, "flat_footed")
    if blow.die not in (0, 1, 20):
        margin = blow.target_number - blow.total - 1
        found += open_bonuses(theirs, ("ac",), KNOWN_OF_AN_ATTACK, margin)
    return found + open_reductions(theirs) if blow.harm else found


def _buffs_not_rolled(
    action: AttackAction, roll: Roll, planned: PlannedAttack
) -> tuple[Caveat, ...]:
    """A roll that several weapons share has the lowest bonus, and so may lack one weapon's buff."""
    if roll.terms is planned.terms or total_of(planned.terms) <= total_of(roll.terms):
        return ()
    buffs = {effect.name for effect in action.attacker.effects if effect.weapon}
    lacking = (t.label for t in planned.terms if t.label in buffs and t not in roll.terms)
    return tuple(Caveat(action.order.attacker, "shared roll", name) for name in lacking)


def _lost_precision(action: AttackAction, blow: PendingBlow) -> tuple[Caveat, ...]:
    if blow.outcome not in DAMAGING:
        return ()
    damage = action.damage(blow.planned, blow.target)
    if damage.precision_lost:
        return (Caveat(blow.target, "no precision", "immune"),)
    own = damage.own
    # The dice that lack nothing but a clear sight of the target.
    hidden = any(
        source.modifier.of == "precision"
        and own.all_hold(tuple(c for c in source.modifier.when if "conceal" not in c))
        and not own.all_hold(source.modifier.when)
        for source in own.features.sources.get("extra damage", ())
    )
    return (Caveat(blow.target, "no precision", "concealed"),) if hidden else ()


def _kept_penalty(action: AttackAction, planned: PlannedAttack) -> tuple[Caveat, ...]:
    """A single attack uses a bonus that was printed for a full attack."""
    attack, attacker = planned.attack, action.attacker
    if action.order.full or attack.origin != "printed":
        return ()
    if attacker.sheet.has_feat("rapid shot") and planned.situation.holds("printed rapid shot"):
        return (Caveat(attacker.id, "penalty", "Rapid Shot"),)
    printed = (attack.name, attack.bonuses[:1])
    lines = [r for r in attacker.sheet.routines if printed in ((a.name, a.bonuses[:1]) for a in r)]
    is_spared = any(
        each.name.startswith(("superior two-weapon", "superior multiweapon", "multiweapon mastery"))
        for each in attacker.sheet.specials
    )
    if is_spared or not lines:
        return ()
    if not attack.natural:
        paired = all(_weapons_in(line) > 1 for line in lines)
        return (Caveat(attacker.id, "penalty", "two-weapon"),) if paired else ()
    # A bite is secondary only beside a weapon.
    lowered = not is_secondary_kind(attack.name) and all(
        _weapons_in(line) and attack.bonuses[:1] < line[0].bonuses[:1] for line in lines
    )
    return (Caveat(attacker.id, "penalty", "secondary-attack"),) if lowered else ()


def _weapons_in(routine: Routine) -> int:
    return sum(a.count for a in routine if a.bonuses and not (a.natural or a.ranged))
