"""A roster played to the end many times, through the real turn order and attacks."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from math import sqrt

from fullround_rules.analysis.odds import Z_95, check_size
from fullround_rules.analysis.sampling import BLOW_WORK, CountedDice
from fullround_rules.analysis.tactics.planning import Playbooks, prepared, write_playbooks
from fullround_rules.analysis.tactics.turns import Melee
from fullround_rules.dice.source import Die
from fullround_rules.engine.attack.orders import AttackOrder
from fullround_rules.engine.encounter.roster import change_rules
from fullround_rules.engine.encounter.turns import next_turn, start_fight, still_up
from fullround_rules.errors import Refusal
from fullround_rules.model.events import Attacked, Used
from fullround_rules.model.settings import Rules
from fullround_rules.model.state import Encounter
from fullround_rules.records import record
from fullround_rules.systems import open_scene, rulebook

MARGIN = 0.05
FEWEST_FIGHTS = 100
"""Fewer would settle the chance of a sure victory, but say too little of rounds and deaths."""
MAX_ROUNDS = 50
FIGHT_WORK = 4_000_000
"""The work limit, in dice or their equivalent. A fight over this or `MAX_ROUNDS` is undecided."""
_TURN_WORK = 100
_WORK_PER_COMBATANT = 5


@dataclass
class Results:
    """Totals over a batch of fights. Separate batches can be added together."""

    victories: int = 0
    defeats: int = 0
    undecided: int = 0
    rounds: Counter[int] = field(default_factory=Counter)
    """How many fights took each number of rounds, counting the round they started in."""
    dice: int = 0
    """Dice rolled, not counting initiative."""
    dropped: Counter[int] = field(default_factory=Counter)
    """By combatant id: the number of fights in which the combatant was ever down."""
    died: Counter[int] = field(default_factory=Counter)
    full_attacks: int = 0
    glances: int = 0
    """Full attacks with a glancing blow."""
    work: int = 0

    @property
    def fights(self) -> int:
        return self.victories + self.defeats + self.undecided

    @property
    def margin(self) -> float:
        return wilson_margin(self.victories, self.fights)

    @property
    def all_rounds(self) -> int:
        return sum(length * fights for length, fights in self.rounds.items())

    @property
    def mean_rounds(self) -> float:
        return self.all_rounds / self.fights

    @property
    def dice_per_round(self) -> float:
        return self.dice / self.all_rounds

    def deaths(self, among: Iterable[int]) -> float:
        """How many of these combatants die in a fight, on average."""
        return sum(self.died[combatant_id] for combatant_id in among) / self.fights

    def add(self, other: "Results") -> None:
        self.victories += other.victories
        self.defeats += other.defeats
        self.undecided += other.undecided
        self.rounds += other.rounds
        self.dice += other.dice
        self.dropped += other.dropped
        self.died += other.died
        self.full_attacks += other.full_attacks
        self.glances += other.glances
        self.work += other.work


def wilson_margin(successes: int, trials: int) -> float:
    """How far the share of successes is from the farther end of Wilson's 95% interval."""
    share, prior = successes / trials, Z_95**2 / trials
    centre = (share + prior / 2) / (1 + prior)
    half = sqrt(prior * share * (1 - share) + prior**2 / 4) / (1 + prior)
    return half + abs(centre - share)


@record
class Goal:
    fights: int | None
    """None stops as soon as the chance of victory is within `MARGIN`."""
    work: int
    """The work after which a heavy roster stops short."""

    def is_met(self, results: Results) -> bool:
        if self.fights is not None:
            return results.fights >= self.fights
        return results.fights >= FEWEST_FIGHTS and results.margin <= MARGIN

    def is_over(self, results: Results) -> bool:
        return self.is_met(results) or results.work >= self.work


def under(encounter: Encounter, rules: Rules) -> Encounter:
    """The encounter as it would be if the GM switched to these rules now."""
    scene = open_scene(encounter, CountedDice(lambda sides: 1))
    change_rules(scene, rulebook(rules))
    return scene.finish()[0]


def check_roster(encounter: Encounter) -> None:
    up = [c for c in encounter.combatants if not c.down]
    if not any(c.foe for c in up):
        raise Refusal(
            "There is no foe standing to fight.",
            "/encounter add name:Ogre ac:17 hp:30 hd:4 attacks:greatclub +7 (2d8+7)",
        )
    if all(c.foe for c in up):
        raise Refusal(
            "There is no character or ally standing to fight.",
            "/encounter join name:Brakka ac:18 hp:30 hd:3 attacks:longsword +7 (1d8+4/19-20)",
        )
    armed = [c for c in up if c.sheet.routines or c.sheet.spells]
    if not armed:
        raise Refusal(
            "Nobody here has an attack.",
            f"/encounter edit target:{up[0].name} field:attacks value:club +4 (1d6+2)",
        )
    for combatant in (c for c in armed if c.sheet.routines):
        check_size(AttackOrder(combatant.id, (), combatant.sheet.routines[0]))


def simulate(encounter: Encounter, die: Die, fights: int) -> Results:
    """Plan and play a number of fights in one go."""
    playbooks, results = write_playbooks(encounter), Results()
    ready = prepared(encounter, playbooks)
    for _ in range(fights):
        _fight(ready, die, playbooks, results)
    return results


def play_batch(
    ready: Encounter,
    playbooks: Playbooks,
    die_for: Callable[[int], Die],
    goal: Goal,
    work: int,
    earlier: Results,
) -> Results:
    """The totals after about `work` more. Each fight has the dice of its number, and the goal is
    checked after each, so the answer does not depend on where the batches end."""
    results = Results()
    results.add(earlier)
    while not goal.is_over(results) and results.work < earlier.work + work:
        _fight(ready, die_for(results.fights), playbooks, results)
    return results


def _fight(encounter: Encounter, die: Die, playbooks: Playbooks, results: Results) -> None:
    dice = CountedDice(die)
    scene = open_scene(encounter, dice)
    if not scene.round:
        start_fight(scene)
    dice.drawn, first_round, melee = 0, scene.round, Melee(scene, die, playbooks)
    turn_work = _TURN_WORK + _WORK_PER_COMBATANT * len(scene.combatants)
    work = turn_work * len(scene.combatants) // 2
    dropped: set[int] = set()
    waiting = [c.id for c in still_up(scene)]
    while True:
        party, foes = [], []
        for combatant in scene.combatants.values():
            if combatant.down:
                dropped.add(combatant.id)
            elif combatant.foe:
                foes.append(combatant)
            else:
                party.append(combatant)
        rounds = scene.round - first_round + 1
        if not (party and foes) or rounds > MAX_ROUNDS or work + dice.drawn > FIGHT_WORK:
            break
        if waiting:
            actor = scene.combatants.get(waiting.pop())
            if actor and not (actor.down or (actor.surprised and scene.round == 1)):
                melee.take_turn(actor, party if actor.foe else foes)
            work += turn_work
            for event in scene.events:
                if type(event) is Attacked:
                    blows = event.blows
                    work += BLOW_WORK * len(blows)
                    results.full_attacks += event.full
                    results.glances += any(blow.outcome == "glance" for blow in blows)
                elif type(event) is Used:
                    work += BLOW_WORK * 4 * len(event.targets)
            scene.events.clear()
        else:
            next_turn(scene)
            waiting = [c.id for c in still_up(scene)]

    if not party:
        results.defeats += 1
    elif foes:
        results.undecided += 1
    else:
        results.victories += 1
    results.rounds[min(rounds, MAX_ROUNDS)] += 1
    results.dice += dice.drawn
    results.dropped.update(dropped)
    results.died.update(c.id for c in scene.combatants.values() if c.life == "dead")
    results.work += work + dice.drawn
