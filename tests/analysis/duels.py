"""One attacker and one target, for the tests of the odds."""

from itertools import compress, product
from random import Random

from fullround_rules.engine.attack.options import read_options
from fullround_rules.engine.attack.orders import AttackOrder
from fullround_rules.engine.encounter.roster import fresh
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.settings import Rules
from fullround_rules.model.state import Encounter
from fullround_rules.model.syntax.defences import parse_dr
from fullround_rules.readers.attack_line import parse_attacks
from fullround_rules.records import changed
from fullround_rules.systems import SYSTEMS, rulebook
from fullround_rules.systems.threshold import with_erosion

PLAIN = Rules(())
ALL_16 = [
    Rules(tuple(compress(SYSTEMS, switches))) for switches in product((False, True), repeat=4)
]
GREATSWORD = "greatsword +25/+20/+15/+10 (2d6+15/17-20 plus 1d6 fire)"


def switches(rules):
    return "+".join(rules.systems) or "plain"


def only(*names):
    return Rules(names)


def seeded(seed=1):
    fraction = Random(seed).random
    return lambda sides: int(fraction() * sides) + 1


def duel(rules, line, ac, hp=10**9, dr="", using="", sheet=None, state=None, bab=8, **order):
    """`sheet` and `state` change the target."""
    book = rulebook(rules)
    attacker = fresh(book, Sheet("Brakka", 15, 15, 15, 40, 4, bab), 1)
    numbers = Sheet("Ogre", ac, ac, ac, hp, 4, dr=parse_dr(dr))
    state = dict(state or {})
    target = with_erosion(fresh(book, changed(numbers, **sheet or {}), 2), state.pop("eroded", 0))
    target = changed(target, foe=True, **state)
    routine = tuple(changed(attack, origin="printed") for attack in parse_attacks(line)[0])
    return (
        Encounter(rules, (attacker, target)),
        AttackOrder(1, (2,), routine, using=read_options(using), **order),
    )


def fighter(attacks="sword +5 (1d8+2)", hp=12):
    return Sheet("Fighter", 15, 15, 15, hp, 3, routines=parse_attacks(attacks) if attacks else ())


def roster(rules, party, foes, **first):
    """`first` changes the first of the party."""
    combatants = [
        changed(fresh(rulebook(rules), sheet, number), foe=number > len(party))
        for number, sheet in enumerate([*party, *foes], 1)
    ]
    return Encounter(rules, (changed(combatants[0], **first), *combatants[1:]))


def always(face):
    return lambda sides: min(face, sides)
