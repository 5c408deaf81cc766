"""Removing Iterative Attacks (Pathfinder Unchained): one d20 decides a whole full attack."""

from dataclasses import replace
from itertools import zip_longest

from fullround_rules.dice.notation import parse
from fullround_rules.dice.rolling import lowest
from fullround_rules.engine.attack.action import (
    AttackAction,
    PendingBlow,
    PlannedAttack,
    Roll,
    RollResolution,
    Slot,
    Threat,
)
from fullround_rules.engine.attack.planning import CORE_ITERATIVES, attacks_by_bab
from fullround_rules.engine.attack.system_stages import System
from fullround_rules.engine.stats.situation import Situation
from fullround_rules.engine.stats.stacking import gather, total
from fullround_rules.model.creatures.attack import AttackProfile
from fullround_rules.model.events import Term, total_of
from fullround_rules.model.settings import SystemSettings, setting
from fullround_rules.records import record

STEP = 5
_PAIRED_SLOTS = 3


def bands(ac: int) -> tuple[int, ...]:
    """The highest total that misses outright, then the lowest for one to four hits."""
    return (ac - STEP - 1, *(ac + STEP * hit for hit in range(4)))


def glancing_damage(attack: AttackProfile) -> int | None:
    """For the sheet: what a glancing blow deals before effects and DR."""
    if attack.hp_damage is None or not attack.bonuses:
        return None
    return max(0, lowest(parse(attack.hp_damage))) // 2


@record
class SingleRollSettings(SystemSettings):
    system = "single_roll"

    mobile_melee: bool = setting(False, "Single roll: move during a full attack")


class SingleRoll(System):
    key = "single_roll"
    description = "One d20 decides a whole full attack"
    settings_type = SingleRollSettings
    exact_odds = True

    def lay_out(self, action: AttackAction, rolls: list[Roll]) -> list[Roll]:
        if not action.order.full:
            return rolls
        attacks = [roll.slots[0].attacks[0] for roll in rolls]
        own = [planned for planned in attacks if not planned.extra]
        armed = any(planned.hand == "main" for planned in own)
        groups, leaders = _with_weapons(action, own) if armed else _natural(own)
        groups += [[planned] for planned in attacks if planned.extra]
        _bring_forward(action, groups)

        moving = self._movement(action)
        terms = min((planned.terms for planned in leaders), key=total_of)
        terms += tuple(Term(t.label, 2 * t.amount) for t in gather(action.situation, "reroll"))
        slots = [Slot(groups[0])] + [
            Slot(group, (Term(f"slot {index + 1}", -STEP * index), *moving))
            for index, group in enumerate(groups[1:], 1)
        ]
        net = total(action.situation, "reroll all")
        keep = None if not net else max if net > 0 else min
        return [Roll(terms, slots, keep, rolls[0].favoured)]

    def _movement(self, action: AttackAction) -> tuple[Term, ...]:
        """Mobile Melee: the penalty on every slot but the first."""
        order, attacker = action.order, action.attacker
        steps = max(0, order.move // 5 - 1)
        if not steps or not self.rules.of(SingleRollSettings).mobile_melee:
            return ()
        if all(attack.ranged for attack in order.routine):
            action.scene.limit("Mobile Melee is for melee attacks.")
        if order.move > speed(action.situation):
            action.scene.limit(f"{attacker.name} can move only {speed(action.situation)} ft.")
        spring = action.situation.holds("feat spring attack")
        penalty = max(2 * steps, (4 if spring else 5) * steps - max(0, order.acrobatics) // 5)
        return (Term(f"moving {order.move} ft", -penalty),)

    def begin(self, resolution: RollResolution) -> None:
        """Move true strike to the first slot that would miss. Furious Focus stays on the first."""
        roll = resolution.roll
        if roll.favoured is None or not resolution.action.order.full:
            return
        if "first attack is sure" not in resolution.action.situation.features.flags:
            return
        if any(resolution.scene[target].guarded for target in resolution.targets):
            return
        roll.favoured = None
        for index, slot in enumerate(roll.slots):
            sure = index == 0 and resolution.die == 20
            if not sure and resolution.slot_total(index) < resolution.target_number(
                slot.attacks[0]
            ):
                roll.favoured = index
                return

    def judge(self, resolution: RollResolution, blow: PendingBlow) -> None:
        """A near miss glances, or for three or more natural attacks, hits with one of them."""
        near = blow.first and blow.outcome == "miss" and blow.target_number - blow.total <= STEP
        if not (near and resolution.action.order.full) or resolution.die == 1:
            return
        if resolution.scene[blow.target].guarded:
            return
        own = [s for slot in resolution.roll.slots for s in slot.attacks if not s.extra]
        if len(own) >= 3 and all(planned.attack.natural for planned in own):
            if blow.planned.hand != "primary":
                blow.planned = next((s for s in own if s.hand == "primary"), blow.planned)
            blow.outcome, blow.can_threaten = "hit", False
        elif blow.planned.attack.hp_damage is not None:
            blow.outcome = "glance"

    def confirmed(self, resolution: RollResolution, threat: Threat) -> None:
        """Two weapons share a confirmation roll. With one, it may confirm a second critical."""
        slots = resolution.roll.slots
        if any(planned.hand == "off" for planned in slots[0].attacks[1:]):
            threat.shared_with += [s for s in slots[0].attacks if resolution.die >= s.attack.threat]
        elif (
            len(slots) > 1
            and threat.in_range
            and resolution.slot_total(1) >= threat.blow.target_number
        ):
            threat.shared_with.append(slots[1].attacks[0])
            threat.paid = True


def speed(own: Situation) -> int:
    base = own.me.sheet.speed
    # Haste at most doubles a speed.
    gains = (min(t.amount, base) if t.label == "haste" else t.amount for t in gather(own, "speed"))
    feet = max(0, base + sum(gains))
    return feet // 10 * 5 if own.me.has("half speed") else feet


def _with_weapons(
    action: AttackAction, attacks: list[PlannedAttack]
) -> tuple[list[list[PlannedAttack]], list[PlannedAttack]]:
    """The attacks in each slot, and the attacks whose lowest bonus the roll uses."""
    main = [planned for planned in attacks if planned.hand == "main"]
    off = [planned for planned in attacks if planned.hand == "off"]
    if len({planned.terms[0].amount for planned in main}) == CORE_ITERATIVES:
        last = main[-1]
        beyond = attacks_by_bab(action.attacker.sheet.bab or 0) - CORE_ITERATIVES
        main += [replace(last, number=100 + n) for n in range(beyond)]
    paired = min(_PAIRED_SLOTS, len(main))
    groups = [[s for s in pair if s] for pair in zip_longest(main, off[:paired])]
    groups += [[planned] for planned in off[paired:]]
    groups += [[planned] for planned in attacks if planned.hand == "secondary"]
    return groups, [main[0], *off[:1]]


def _natural(attacks: list[PlannedAttack]) -> tuple[list[list[PlannedAttack]], list[PlannedAttack]]:
    primaries = [planned for planned in attacks if planned.hand == "primary"]
    # Only the first slot can threaten, so the widest threat range leads.
    primaries.sort(key=lambda planned: planned.attack.threat)
    groups = [primaries[at : at + 2] for at in range(0, len(primaries), 2)]
    groups += [[planned] for planned in attacks if planned.hand != "primary"]
    # A printed `bite +12/+7` has one primary bonus, not two.
    leaders = [s for s in primaries if s.terms[0].amount == s.attack.bonuses[0]]
    return groups, leaders or attacks[:1]


def _bring_forward(action: AttackAction, groups: list[list[PlannedAttack]]) -> None:
    """Reorder the slots so that each assigned hit uses the natural weapon that it names."""
    hits = sorted(action.order.hits, key=lambda hit: not hit.critical)
    for index, hit in enumerate(hits):
        places = [(s, n) for s, group in enumerate(groups) for n in range(len(group))][index:]
        named = [(s, n) for s, n in places if groups[s][n].attack.name == hit.weapon]
        if not named:
            continue
        (slot, blow), (from_slot, from_blow) = places[0], named[0]
        here, there = groups[slot], groups[from_slot]
        if here[blow].hand == there[from_blow].hand == "primary":
            # Any two primaries make a pair.
            here[blow], there[from_blow] = there[from_blow], here[blow]
        elif blow == 0:
            there.insert(0, there.pop(from_blow))
            groups.insert(slot, groups.pop(from_slot))
