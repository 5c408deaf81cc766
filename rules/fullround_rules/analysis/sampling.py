"""Real attacks made many times over, for odds that cannot be worked out exactly."""

from collections import Counter

from fullround_rules.analysis import tally
from fullround_rules.analysis.tally import (
    NOTHING,
    Counts,
    Tally,
)
from fullround_rules.dice.source import Die
from fullround_rules.engine.attack.orders import AttackOrder
from fullround_rules.engine.attack.procedure import attack
from fullround_rules.engine.scene import Scene
from fullround_rules.model.events import Attacked, Damaged
from fullround_rules.model.state import Encounter
from fullround_rules.records import changed
from fullround_rules.systems import open_scene

FEWEST_SAMPLES = 10
BLOW_WORK = 50
"""A blow takes about as long to resolve as this many dice take to roll."""


class CountedDice:
    def __init__(self, die: Die) -> None:
        self._die = die
        self.drawn = 0

    def roll(self, sides: int, role: str) -> int:
        self.drawn += 1
        return self._die(sides)


def sample(
    encounter: Encounter, order: AttackOrder, die: Die, attacks: int, work: int
) -> Counter[Tally]:
    """Count each tally over many attacks. Stops early once `work`, measured in dice, is spent."""
    involved = tuple(c for c in encounter.combatants if c.id in (order.attacker, *order.targets))
    encounter, dice = changed(encounter, combatants=involved), CountedDice(die)
    found: Counter[Tally] = Counter()
    for made in range(1, attacks + 1):
        scene = open_scene(encounter, dice, by_gm=True)
        attack(scene, order)
        found[tally_of(scene, encounter, order)] += 1
        work -= BLOW_WORK * (1 + sum(len(e.blows) for e in scene.events if isinstance(e, Attacked)))
        if dice.drawn > work and made >= FEWEST_SAMPLES:
            break
    return found


def tally_of(scene: Scene, before: Encounter, order: AttackOrder) -> Tally:
    counts, harms = NOTHING, []
    for event in scene.events:
        if isinstance(event, Attacked):
            for blow in event.blows:
                counts = tally.combined(counts, tally.of_outcome(blow.outcome))
                if blow.harm:
                    harms.append(blow.harm)
        elif isinstance(event, Damaged) and event.target.id in order.targets:
            harms.append(event.harm)
    for old in before.combatants:
        if old.id in order.targets:
            new = scene[old.id]
            broken = bool(old.threshold) and not new.threshold
            fell = new.life == "dead" != old.life if old.down else new.down
            counts = tally.combined(counts, Counts(guard_broken=broken, dropped=fell))
    return counts, (sum(harm.to_hp for harm in harms), sum(harm.nonlethal for harm in harms))
