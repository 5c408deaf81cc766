"""Four characters and their foes at three levels. The numbers are this project's own."""

from fullround_rules.engine.encounter.roster import fresh
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.settings import Rules
from fullround_rules.model.state import Encounter
from fullround_rules.readers.attack_line import parse_attacks
from fullround_rules.records import changed
from fullround_rules.systems import rulebook

Line = tuple[str, int, int, int, str]
"""Name, AC, hit points, Hit Dice and attacks."""

PARTIES: dict[int, list[Line]] = {
    3: [
        ("Fighter", 19, 31, 3, "greatsword +8 (2d6+6/19-20)"),
        ("Ranger", 17, 26, 3, "longbow +7 (1d8+2/x3)"),
        ("Rogue", 17, 21, 3, "rapier +6 (1d6+1/18-20 plus 2d6 precision)"),
        ("Cleric", 18, 24, 3, "heavy mace +5 (1d8+2)"),
    ],
    8: [
        ("Fighter", 24, 80, 8, "greatsword +17/+12 (2d6+13/17-20)"),
        ("Ranger", 21, 66, 8, "longbow +13/+13/+8 (1d8+5/x3)"),
        ("Rogue", 22, 55, 8, "rapier +13/+8 (1d6+3/18-20 plus 4d6 precision)"),
        ("Cleric", 23, 63, 8, "heavy mace +11/+6 (1d8+5)"),
    ],
    15: [
        ("Fighter", 32, 170, 15, "greatsword +30/+25/+20 (2d6+23/17-20)"),
        ("Ranger", 29, 140, 15, "longbow +25/+25/+20/+15 (1d8+10/19-20/x3)"),
        ("Rogue", 30, 116, 15, "rapier +23/+18/+13 (1d6+6/15-20 plus 8d6 precision)"),
        ("Cleric", 31, 131, 15, "heavy mace +21/+16/+11 (1d8+11)"),
    ],
}
FOES: dict[int, Line] = {
    3: ("Raider", 14, 20, 3, "battleaxe +5 (1d8+4/x3)"),
    8: ("Brute", 19, 70, 8, "2 claws +12 (1d6+6), bite +12 (1d8+6)"),
    15: ("Horror", 28, 180, 16, "2 claws +23 (2d6+10), bite +23 (2d8+10), tail slap +18 (2d6+5)"),
}


def roster(level: int, rules: Rules) -> Encounter:
    foes = [FOES[level]] * 4
    combatants = []
    for number, line in enumerate([*PARTIES[level], *foes], 1):
        name, ac, hp, hit_dice, attacks = line
        sheet = Sheet(name, ac, ac, ac, hp, hit_dice, routines=parse_attacks(attacks))
        combatants.append(changed(fresh(rulebook(rules), sheet, number), foe=number > 4))
    return Encounter(rules, tuple(combatants))
