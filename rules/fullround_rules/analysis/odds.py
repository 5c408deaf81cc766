"""The odds of one attack: exact if the work fits the budget, and otherwise sampled."""

from math import fsum, sqrt

from fullround_rules.analysis import tally
from fullround_rules.analysis.exact import ExactAttack
from fullround_rules.analysis.sampling import sample
from fullround_rules.analysis.tally import (
    Tallies,
)
from fullround_rules.dice.branching import Budget, OutOfReach
from fullround_rules.dice.distribution import Distribution, gathered, mean
from fullround_rules.dice.notation import parse
from fullround_rules.dice.source import Die
from fullround_rules.engine.attack.orders import AttackOrder
from fullround_rules.errors import Refusal
from fullround_rules.model.state import Encounter
from fullround_rules.records import record

EXACT_STEPS = 15_000_000
SAMPLES = 4_000
SAMPLING_WORK = 600_000
MAX_DICE = 20_000
"""The most dice that one attack may roll, if every blow hits."""
Z_95 = 1.96


@record
class Odds:
    """Chances run from 0 to 1. With several targets, each is the chance for any one of them."""

    damage: Distribution
    """What gets past defences and any threshold, nonlethal damage included."""
    hits: Distribution
    """Blows that do harm, criticals included. A glancing blow is not one, and nor is a blow that
    a threshold absorbs."""
    miss: float
    """No hit and no glancing blow."""
    glance: float
    critical: float
    guard_broken: float
    dropped: float
    """For a target that is already down, the chance to kill it."""
    samples: int | None = None
    """None when the figures are exact."""

    @property
    def exact(self) -> bool:
        return self.samples is None

    @property
    def mean(self) -> float:
        return mean(self.damage)

    @property
    def no_damage(self) -> float:
        return self.damage.get(0, 0.0)

    @property
    def mean_margin(self) -> float:
        """Half the mean's 95% interval."""
        if self.samples is None:
            return 0.0
        centre = self.mean
        variance = sum(chance * (value - centre) ** 2 for value, chance in self.damage.items())
        return Z_95 * sqrt(variance / max(1, self.samples - 1))

    @property
    def chance_margin(self) -> float:
        return 0.0 if self.samples is None else chance_margin(self.samples)


def chance_margin(samples: int) -> float:
    """Half a sampled chance's 95% interval, at even odds, where it is widest."""
    return Z_95 * sqrt(0.25 / samples)


def odds_of(encounter: Encounter, order: AttackOrder, die: Die) -> Odds:
    """The encounter must hold the attacker and the targets. `die` is used only to sample."""
    check_size(order)
    try:
        return exact_odds(encounter, order)
    except OutOfReach:
        return sampled_odds(encounter, order, die, SAMPLES, SAMPLING_WORK)


def exact_odds(encounter: Encounter, order: AttackOrder) -> Odds:
    return summary(*ExactAttack(encounter, order, Budget(EXACT_STEPS)).tallies())


def sampled_odds(
    encounter: Encounter,
    order: AttackOrder,
    die: Die,
    attacks: int,
    work: int = SAMPLING_WORK,
) -> Odds:
    counts = sample(encounter, order, die, attacks, work)
    made = counts.total()
    tallies = tally.gathered((value, count / made) for value, count in counts.items())
    return summary(tallies, tallies, made)


def summary(damage: Tallies, counts: Tallies, samples: int | None = None) -> Odds:
    """Damage is read from the first tallies, and every count from the second."""
    shares = [(kind, sum(chances.values())) for kind, chances in counts.items()]
    hits = gathered((kind.hits, p) for kind, p in shares)
    return Odds(
        damage=gathered(
            (sum(dealt), p) for chances in damage.values() for dealt, p in chances.items()
        ),
        hits=dict(sorted(hits.items())),
        miss=fsum(p for kind, p in shares if not (kind.hits or kind.glance)),
        glance=fsum(p for kind, p in shares if kind.glance),
        critical=fsum(p for kind, p in shares if kind.critical),
        guard_broken=fsum(p for kind, p in shares if kind.guard_broken),
        dropped=fsum(p for kind, p in shares if kind.dropped),
        samples=samples,
    )


def check_size(order: AttackOrder) -> None:
    dice = 0.0
    for attack in order.routine:
        formulas = [attack.damage or "0", *(extra.dice for extra in attack.extras + order.extras)]
        blows = attack.blows
        dice += blows * sum(parse(formula).work for formula in formulas)
    if dice > MAX_DICE:
        raise Refusal(f"I can give the odds of an attack that rolls at most {MAX_DICE:,} dice.")
