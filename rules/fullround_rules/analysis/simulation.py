"""A roster played to the end many times, through the real turn order and attacks."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from fullround_rules.analysis.casting_tactics import Rated, rated_powers
from fullround_rules.analysis.odds import check_size
from fullround_rules.analysis.sampling import BLOW_WORK, CountedDice
from fullround_rules.analysis.tactics import Melee
from fullround_rules.dice.source import Die
from fullround_rules.engine.attack.orders import AttackOrder
from fullround_rules.engine.encounter.roster import change_rules
from fullround_rules.engine.encounter.turns import next_turn, start_fight, still_up
from fullround_rules.errors import Refusal
from fullround_rules.model.events import Attacked, Used
from fullround_rules.model.settings import Rules
from fullround_rules.model.state import Encounter
from fullround_rules.systems import open_scene, rulebook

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


def simulate(encounter: Encounter, die: Die, fights: int, work: int | None = None) -> Results:
    """Play `fights` fights. If `work` runs out, play fewer, but at least one."""
    results, scene = Results(), open_scene(encounter, CountedDice(die))
    rated = {c.id: rated_powers(scene, c) for c in encounter.combatants}
    while results.fights < fights and (work is None or results.work < work):
        _fight(encounter, die, rated, results)
    return results


def _fight(encounter: Encounter, die: Die, rated: dict[int, list[Rated]], results: Results) -> None:
    dice = CountedDice(die)
    scene = open_scene(encounter, dice)
    if not scene.round:
        start_fight(scene)
    dice.drawn, first_round, melee = 0, scene.round, Melee(scene, die, rated)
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
                if isinstance(event, Attacked):
                    blows = event.blows
                    work += BLOW_WORK * len(blows)
                    results.full_attacks += event.full
                    results.glances += any(blow.outcome == "glance" for blow in blows)
                elif isinstance(event, Used):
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
