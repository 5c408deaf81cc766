"""The damage of a blow that has landed, as a distribution in place of a roll."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property

from fullround_rules.analysis import tally
from fullround_rules.analysis.tally import (
    NO_DAMAGE,
    NOTHING,
    Counts,
    Damage,
    DamageChances,
    Tallies,
)
from fullround_rules.dice.branching import Budget
from fullround_rules.dice.distribution import Distribution, distribution, summed
from fullround_rules.dice.notation import parse
from fullround_rules.engine.attack.action import AttackAction, PendingBlow
from fullround_rules.engine.attack.blows import concealment, packets_of
from fullround_rules.engine.health.damage import Packet, soak
from fullround_rules.engine.health.hit_points import inflict
from fullround_rules.model.events import DamageRoll, Harm
from fullround_rules.model.state import Combatant

_SOAK_STEPS = 50
_INFLICT_STEPS = 250


@dataclass(eq=False)
class BlowDamage:
    """A group of a blow's damage results that all affect the rest of the attack in the same way."""

    tallies: Tallies
    harm: Harm | None = None
    """A representative result, for the stages that check whether the blow dealt damage."""
    target: Combatant | None = None
    """The target after `harm`, if the blow met a threshold."""
    concealed: bool = False

    @cached_property
    def mean(self) -> float:
        return tally.mean_damage(self.tallies)


def rolls_of(damage: Damage) -> list[DamageRoll]:
    """A tally's damage, in the form that `inflict` takes."""
    lethal, nonlethal = damage
    return [
        DamageRoll("untyped", "", (), lethal, lethal),
        DamageRoll("untyped", "", (), nonlethal, nonlethal, nonlethal=True),
    ]


class DamageDistributions:
    """Damage distributions, cached by kind of blow for one attack. The target's AC may vary."""

    def __init__(self, action: AttackAction, budget: Budget) -> None:
        self._action = action
        self._budget = budget
        self._target = action.situation.seen_by(action.scene[action.targets[0]])
        self._rolled: dict[tuple[str, ...], Distribution] = {(): {0: 1.0}}
        self._soaked: dict[Packet, Tallies] = {}
        self._alike: dict[Hashable, BlowDamage] = {}
        self._whole: dict[Hashable, BlowDamage] = {}
        self._apart: dict[Hashable, list[tuple[BlowDamage, float]]] = {}

    def whole(self, blow: PendingBlow) -> BlowDamage:
        """One distribution, for a blow whose damage affects nothing later in the attack."""
        key = _kind(blow)
        if key not in self._whole:
            packets = tuple(packets_of(self._action, blow))
            self._whole[key] = self._blow_damage(
                packets, tally.of_outcome(blow.outcome), self._missed(blow)
            )
        return self._whole[key]

    def apart(self, blow: PendingBlow) -> list[tuple[BlowDamage, float]]:
        """The blow's results, split by concealment, by whether HP are lost, and by guard left."""
        target = self._action.scene[blow.target]
        vitals = target.guarded and (target.threshold, target.hp, target.nonlethal)
        key = _kind(blow), vitals, vitals and target.temporary_hp
        if key not in self._apart:
            self._apart[key] = self._split(blow, target)
        return self._apart[key]

    def dealt(self, packets: Sequence[Packet]) -> DamageChances:
        """What is left of the packets after the target's defences."""
        found = tally.certain()
        for packet in packets:
            if packet not in self._soaked:
                self._soaked[packet] = self._soak(packet)
            found = tally.summed(found, self._soaked[packet], self._budget)
        return found[NOTHING]

    def _missed(self, blow: PendingBlow) -> float:
        chance, tries = concealment(self._action, blow)
        return float((chance / 100) ** tries)

    def _blow_damage(
        self, packets: tuple[Packet, ...], counts: Counts, missed: float
    ) -> BlowDamage:
        key = packets, counts, missed
        if key not in self._alike:
            landed = {damage: p * (1 - missed) for damage, p in self.dealt(packets).items()}
            parts = [(counts, landed), *([(NOTHING, {NO_DAMAGE: missed})] if missed else [])]
            self._alike[key] = BlowDamage(tally.merged(parts))
        return self._alike[key]

    def _split(self, blow: PendingBlow, target: Combatant) -> list[tuple[BlowDamage, float]]:
        scene, counts = self._action.scene, tally.of_outcome(blow.outcome)
        groups: dict[Hashable, BlowDamage] = {}
        for damage, chance in self.dealt(packets_of(self._action, blow)).items():
            harm, after, left = None, None, None
            lethal, nonlethal = damage
            if target.guarded:
                self._budget.spend(_INFLICT_STEPS)
                harm = inflict(scene, target.id, rolls_of(damage), blow.cause)
                lethal, nonlethal, after = harm.to_hp, harm.nonlethal, scene[target.id]
                left = (damage,) if after.guarded else bool(after.threshold)
                scene.put(target)
            key = left, any(damage), bool(lethal)
            if key not in groups:
                harm = harm or Harm(tuple(rolls_of(damage)), 0, lethal, nonlethal)
                groups[key] = BlowDamage({counts: {}}, harm, after)
            chances = groups[key].tallies[counts]
            chances[lethal, nonlethal] = chances.get((lethal, nonlethal), 0.0) + chance
        missed = self._missed(blow)
        found = [(BlowDamage(tally.certain(), concealed=True), missed)] if missed else []
        for dealt in groups.values():
            chances = dealt.tallies[counts]
            share = sum(chances.values())
            if share:
                dealt.tallies = {counts: {damage: p / share for damage, p in chances.items()}}
                found.append((dealt, share * (1 - missed)))
        return found

    def _soak(self, packet: Packet) -> Tallies:
        totals = self._total(tuple(sorted(packet.dice)))
        self._budget.spend(_SOAK_STEPS * len(totals))
        rolls = ((soak(packet, v + packet.flat, self._target), p) for v, p in totals.items())
        return tally.gathered(
            ((NOTHING, (0, roll.dealt) if roll.nonlethal else (roll.dealt, 0)), chance)
            for roll, chance in rolls
        )

    def _total(self, dice: tuple[str, ...]) -> Distribution:
        """The dice's total. It recurses, so that a ×3 critical reuses the distribution for ×2."""
        if dice not in self._rolled:
            if len(dice) == 1:
                self._rolled[dice] = distribution(parse(dice[0]), self._budget)
            else:
                at = dice.index(max(dice, key=dice.count))
                rest = self._total(dice[:at] + dice[at + 1 :])
                self._rolled[dice] = summed(rest, self._total(dice[at : at + 1]), self._budget)
        return self._rolled[dice]


def _kind(blow: PendingBlow) -> Hashable:
    return (
        blow.planned.number,
        blow.outcome,
        blow.multiplier,
        blow.second_arrow,
        blow.confirmed,
        blow.sure,
        blow.negated_by,
    )
