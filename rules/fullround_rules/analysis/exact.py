"""The exact result of a whole attack, from those of its rolls."""

from bisect import bisect_left
from collections.abc import Callable, Hashable
from functools import cache

from fullround_rules.analysis import tally
from fullround_rules.analysis.damage_distributions import DamageDistributions, rolls_of
from fullround_rules.analysis.roll_outcomes import RollOutcomes
from fullround_rules.analysis.tally import (
    NO_DAMAGE,
    NOTHING,
    Counts,
    Damage,
    DamageChances,
    Tallies,
)
from fullround_rules.dice.branching import Branches, Budget, OutOfReach
from fullround_rules.engine.attack.action import AttackAction, PlannedAttack, Roll
from fullround_rules.engine.attack.on_hit import has_follow_ups
from fullround_rules.engine.attack.orders import AttackOrder
from fullround_rules.engine.attack.procedure import declare, lay_out, unrolled
from fullround_rules.engine.health.hit_points import inflict
from fullround_rules.engine.health.massive_damage import MASSIVE_DAMAGE, fears_massive_damage
from fullround_rules.engine.stats.stacking import flagged
from fullround_rules.model.state import Encounter
from fullround_rules.systems import open_scene


class ExactAttack:
    """Raises `OutOfReach` for an attack that must be sampled."""

    def __init__(self, encounter: Encounter, order: AttackOrder, budget: Budget) -> None:
        if order.called or len(order.targets) > 1 or order.attacker in order.targets:
            raise OutOfReach
        branches = Branches(budget)
        self._budget = budget
        self.scene = open_scene(encounter, branches, by_gm=True)
        action = declare(self.scene, order)
        self._target = self.scene[action.targets[0]]
        rolls, distributions = lay_out(action), DamageDistributions(action, budget)
        attacks = [planned for roll in rolls for slot in roll.slots for planned in slot.attacks]
        if not _followed_exactly(action, attacks + unrolled(action)):
            raise OutOfReach
        automatic = [
            packet
            for planned in unrolled(action)
            for packet in action.damage(planned, self._target.id).packets()
        ]
        # Each roll is worked out against the target as it began, which is wrong once an earlier
        # roll has eroded its guard.
        worn = self._target.guarded and len(rolls) > 1
        if worn or (automatic and self._target.threshold) or self._target.down:
            raise OutOfReach
        self._automatic = {NOTHING: distributions.dealt(automatic)}
        # A roll's blows are summed at once, so exact odds cannot stop a roll when the target drops.
        self._stops_early = not encounter.rules.overkill and (
            len(attacks) > len(rolls) or "second arrow" in action.situation.features.sources
        )
        alike: dict[Hashable, RollOutcomes] = {}
        self._rolls = [
            alike.setdefault(_kind(roll, n), RollOutcomes(action, roll, n, branches, distributions))
            for n, roll in enumerate(rolls, 1)
        ]

    def mean(self) -> float:
        """Mean damage to the scene's target, which must have no guard, as if it could not drop."""
        found = tally.mean_damage(self._automatic)
        going, means = 1.0, {roll: roll.mean() for roll in dict.fromkeys(self._rolls)}
        for roll in self._rolls:
            damage, spent = means[roll]
            found += going * damage
            going *= 1 - spent
        return found

    def tallies(self) -> tuple[Tallies, Tallies]:
        """Two distributions: read damage from the first, and the counts from the second."""
        tallies_of = cache(RollOutcomes.tallies)
        most = [_most(self._automatic), *(_most(tallies_of(r, False)) for r in self._rolls)]
        lethal, nonlethal = map(sum, zip(*most, strict=True))
        shocking = any(damage[0] >= MASSIVE_DAMAGE for damage in most)
        if shocking and fears_massive_damage(self._target, self.scene.book.edition):
            raise OutOfReach
        if not self._drops((lethal, nonlethal)):
            # The target cannot drop, so compute damage and counts apart, which is much cheaper.
            return (
                self._chained(tallies_of, _damage_only, None),
                self._chained(tallies_of, _counts_only, None),
            )

        if self._stops_early:
            raise OutOfReach

        @cache
        def fatal(beside: int) -> int:
            """The least lethal damage that drops the target, beside this much nonlethal."""
            return bisect_left(range(lethal + 1), True, key=lambda n: self._drops((n, beside)))

        def dropped(damage: Damage) -> bool:
            return damage[0] >= fatal(damage[1])

        parts = []
        for counts, chances in self._chained(tallies_of, lambda whole: whole, dropped).items():
            standing, down = _split(chances, dropped)
            parts += [(counts, standing), (tally.combined(counts, Counts(dropped=True)), down)]
        joint = tally.merged(part for part in parts if part[1])
        return joint, joint

    def _chained(
        self,
        tallies_of: Callable[[RollOutcomes, bool], Tallies],
        kept: Callable[[Tallies], Tallies],
        dropped: Callable[[Damage], bool] | None,
    ) -> Tallies:
        """Convolve the rolls in order, adding each only to results where the attack goes on."""
        over: list[tuple[Counts, DamageChances]] = []
        results = tally.certain()
        for roll in self._rolls:
            self._budget.spend(10 * tally.size(results))
            going: dict[bool, Tallies] = {False: {}, True: {}}
            for counts, chances in results.items():
                if counts.spent:
                    over.append((counts, chances))
                    continue
                standing, down = _split(chances, dropped) if dropped else (chances, {})
                if down:
                    over.append((counts, down))
                if standing:
                    going[counts.severed][counts] = standing
            results = tally.merged(
                part
                for severed, so_far in going.items()
                if so_far
                for part in tally.summed(
                    so_far, kept(tallies_of(roll, severed)), self._budget
                ).items()
            )
        over += results.items()
        self._budget.spend(20 * sum(len(chances) for _, chances in over))
        return tally.summed(tally.merged(over), kept(self._automatic), self._budget)

    def _drops(self, damage: Damage) -> bool:
        self._budget.spend(250)
        inflict(self.scene, self._target.id, rolls_of(damage), "direct")
        down = self.scene[self._target.id].down
        self.scene.put(self._target)
        return down


def _followed_exactly(action: AttackAction, attacks: list[PlannedAttack]) -> bool:
    """Whether every rule in play is one that the distributions allow for."""
    features = action.scene[action.targets[0]].features
    chancy = action.situation.edition == "3.5" and "corporeal miss chance" in features.sources
    # A ward that wears out, or a sleep that a wound ends, changes the blows that follow.
    changing = len(attacks) > 1 and any(
        held.ability.lasting.wears_out or "damage" in held.ability.lasting.ends_on
        for held in features.held
    )
    theirs = action.situation.seen_by(action.scene[action.targets[0]])
    answers = any(
        theirs.all_hold(tuple(c for c in held.ability.when if c.startswith("attacker ")))
        for held in features.triggers.get("struck", ())
    )
    pooled = "dr" in features.sources and any(flagged(p.situation, "pools damage") for p in attacks)
    if chancy or changing or answers or pooled:
        return False
    follows = any(has_follow_ups(planned.situation, planned.attack) for planned in attacks)
    return not follows and all(system.exact_odds for system in action.scene.book.systems)


def _kind(roll: Roll, number: int) -> Hashable:
    """A cache key, so that identical rolls are computed once. The first roll is always distinct."""
    attacks = tuple((s.attack, s.hand) for slot in roll.slots for s in slot.attacks)
    return number == 1, roll.terms, attacks


def _most(tallies: Tallies) -> Damage:
    damages = (damage for chances in tallies.values() for damage in chances)
    lethal, nonlethal = zip(*damages, strict=True)
    return max(lethal), max(nonlethal)


def _damage_only(tallies: Tallies) -> Tallies:
    """The tallies without their counts, except `severed` and `spent`, which later rolls need."""
    return tally.merged(
        (Counts(severed=counts.severed, spent=counts.spent), chances)
        for counts, chances in tallies.items()
    )


def _counts_only(tallies: Tallies) -> Tallies:
    return {counts: {NO_DAMAGE: sum(chances.values())} for counts, chances in tallies.items()}


def _split(
    chances: DamageChances, dropped: Callable[[Damage], bool]
) -> tuple[DamageChances, DamageChances]:
    """The damage that leaves the target standing, and the rest."""
    standing: DamageChances = {}
    down: DamageChances = {}
    for damage, chance in chances.items():
        (down if dropped(damage) else standing)[damage] = chance
    return standing, down
