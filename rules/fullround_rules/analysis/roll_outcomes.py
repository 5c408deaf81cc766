"""One roll of an attack, run through the real stages for every way that its dice can fall."""

from collections.abc import Hashable, Iterator
from typing import cast

from fullround_rules.analysis import tally
from fullround_rules.analysis.damage_distributions import BlowDamage, DamageDistributions
from fullround_rules.analysis.tally import (
    NO_DAMAGE,
    NOTHING,
    Counts,
    Tallies,
)
from fullround_rules.dice.branching import Branches
from fullround_rules.dice.distribution import gathered
from fullround_rules.engine.attack.action import (
    AttackAction,
    DefenceKey,
    Distinction,
    PendingBlow,
    Roll,
    RollResolution,
)
from fullround_rules.engine.attack.rolls import attack_die, conclude, find_defences, take_blows
from fullround_rules.model.events import Defence, total_of

Defences = dict[DefenceKey, Defence]
CountChances = dict[Counts, float]
Sequences = dict[tuple[BlowDamage, ...], CountChances]
"""Maps the blows that landed, in order, to the chances of the roll's other counts."""

_RUN_STEPS = 100
_BLOW_STEPS = 150
_INJURY_STEPS = 1_500


class _BranchingResolution(RollResolution):
    __slots__ = ()

    def roll_die(self, sides: int, role: str, distinction: Distinction | None = None) -> int:
        branches = cast(Branches, self.action.scene.dice)
        return branches.roll_for(sides, distinction) if distinction else branches.roll(sides)


class RollOutcomes:
    """One roll against one target. The action's scene must draw its dice from `branches`."""

    def __init__(
        self,
        action: AttackAction,
        roll: Roll,
        number: int,
        branches: Branches,
        distributions: DamageDistributions,
    ) -> None:
        self._action, self._roll, self._number = action, roll, number
        self._branches, self._distributions = branches, distributions
        self._bonus, self._favoured = total_of(roll.terms), roll.favoured
        self._steps = _RUN_STEPS + _BLOW_STEPS * sum(len(slot.attacks) for slot in roll.slots)
        self._dice = gathered(branches.explore(lambda: attack_die(action, roll)[0], 30))
        self._landed: list[BlowDamage] = []
        self._means: dict[Hashable, tuple[float, float]] = {}

    def tallies(self, severed: bool) -> Tallies:
        """`severed` says whether an earlier roll has taken off the part aimed at."""
        scene, target = self._action.scene, self._action.scene[self._action.targets[0]]
        sequences: Sequences = {}
        for defences, share in self._defences():
            injuries: dict[Hashable, CountChances] = {}
            for resolution, chance in self._resolutions(defences, closely=True):
                broken = bool(target.threshold) and not scene[target.id].threshold
                rest = Counts(guard_broken=broken, spent=self._action.spent)
                found = sequences.setdefault(tuple(self._landed), {})
                scene.put(target)
                for injury, likelihood in self._injuries(resolution, severed, injuries).items():
                    counts = tally.combined(rest, injury)
                    found[counts] = found.get(counts, 0) + share * chance * likelihood
        return self._folded(sequences)

    def mean(self) -> tuple[float, float]:
        """Mean damage to a target with no threshold standing, and the chance of no further roll."""
        damage = spent = 0.0
        for defences, share in self._defences():
            # With a rolled defence, a curve meets the same total at many ACs, so cache by total.
            key = tuple([defence.total for defence in defences.values()])
            if key not in self._means:
                self._means[key] = self._mean_against(defences)
            damage += share * self._means[key][0]
            spent += share * self._means[key][1]
        return damage, spent

    def _mean_against(self, defences: Defences) -> tuple[float, float]:
        damage = spent = 0.0
        for _, chance in self._resolutions(defences, closely=False):
            for dealt in self._landed:
                damage += chance * dealt.mean
            spent += chance * self._action.spent
        return damage, spent

    def _defences(self) -> Iterator[tuple[Defences, float]]:
        def run() -> Defences:
            resolution = _BranchingResolution(
                self._action, self._roll, self._number, 0, 0, self._action.targets
            )
            find_defences(resolution)
            return resolution.defences

        return self._branches.explore(run, _RUN_STEPS + _BLOW_STEPS)

    def _resolutions(
        self, defences: Defences, closely: bool
    ) -> Iterator[tuple[RollResolution, float]]:
        action, roll, targets = self._action, self._roll, self._action.targets
        combatants, target = action.scene.combatants, action.scene[targets[0]]
        deal = self._deal_closely if closely else self._deal
        dice = list(self._dice.items())

        def run() -> RollResolution:
            combatants[target.id], roll.favoured = target, self._favoured
            action.spent, action.afterwards, self._landed = False, [], []
            die = self._branches.choose(dice.copy)
            resolution = _BranchingResolution(
                action, roll, self._number, die, die + self._bonus, targets, defences
            )
            take_blows(resolution, deal)
            return resolution

        yield from self._branches.explore(run, self._steps)
        combatants[target.id] = target

    def _deal(self, resolution: RollResolution, blow: PendingBlow) -> None:
        self._landed.append(self._distributions.whole(blow))

    def _deal_closely(self, resolution: RollResolution, blow: PendingBlow) -> None:
        """Branch on damage only for criticals and aimed blows, which can pass a guard or wound."""
        scene = self._action.scene
        if not (blow.outcome == "critical" or self._action.order.aim) or not scene.book.systems:
            self._deal(resolution, blow)
            return
        dealt = self._branches.choose(lambda: self._distributions.apart(blow))
        self._landed.append(dealt)
        blow.harm = dealt.harm
        if dealt.concealed:
            blow.outcome = "concealed"
        if dealt.target:
            scene.put(dealt.target)

    def _injuries(
        self, resolution: RollResolution, severed: bool, known: dict[Hashable, CountChances]
    ) -> CountChances:
        """Whether the roll's aftermath severs a part, and whether it drops the target by itself."""
        drew_blood = tuple(
            (index, blow.outcome, bool(blow.harm.dealt), bool(blow.harm.to_hp))
            for index, blow in enumerate(resolution.blows)
            if blow.harm
        )
        if not drew_blood:
            return {NOTHING: 1.0}
        action, scene = self._action, self._action.scene
        target = scene[action.targets[0]]

        def run() -> Counts:
            scene.put(target)
            action.severed, action.afterwards, resolution.maimed = severed, [], False
            conclude(resolution)
            for consequence in action.afterwards:
                consequence()
            scene.events.clear()
            newly_severed = action.severed and not severed
            return Counts(dropped=scene[target.id].down, severed=newly_severed)

        key = resolution.die, drew_blood
        if key not in known:
            known[key] = gathered(self._branches.explore(run, _INJURY_STEPS))
            scene.put(target)
        return known[key]

    def _folded(self, sequences: Sequences) -> Tallies:
        """Convolve the sequences, grouped by last blow, since they differ most in the first."""
        by_last: dict[BlowDamage, Sequences] = {}
        for landed, rest in sequences.items():
            if landed:
                by_last.setdefault(landed[-1], {})[landed[:-1]] = rest
        no_blow = {counts: {NO_DAMAGE: p} for counts, p in sequences.get((), {}).items()}
        parts = [no_blow] + [
            tally.summed(self._folded(earlier), last.tallies, self._branches.budget)
            for last, earlier in by_last.items()
        ]
        return tally.merged(item for part in parts for item in part.items())
