"""Blocks as wikis, tools and players' own sheets lay them out."""

import pytest

from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.sheet import Abilities, Armour, Resistance
from fullround_rules.readers.attack_line import write_attacks
from fullround_rules.readers.statblock import read_statblocks
from tests.readers.reading import read

PLAYERS_SHEET = """Wren Tallow
Lawful Good
Strength 12 (+1)
Constitution 13 (+1)
Dexterity 16 (+3)
Intelligence 10 (+0)
Wisdom 11 (+0)
Charisma 9 (-1)
Size:
Small
Total Hit Points: 21
Speed: 15 feet
Initiative modifier: +3 = +3 [dexterity]
== Defense ==
Armor Class: 17 = 10 + 2 [leather] + 1 [buckler] + 3 [dexterity] + 1 [small]
Touch AC: 14
Flat-footed AC: 14
Combat Maneuver Defense: 15
Fortitude save: +2 = 1 [base] + 1 [constitution]
Reflex save: +6
Will save: +1
"""
THIRD_EDITION = """Fen Strider
Large Magical Beast (Aquatic, Cold, and Evil)
Hit Dice: 4d10+8 (30)
Initiative: +1
AC: 15 (-1 size, +1 Dex, +5 natural)
Attacks: 2 claws +7 melee, bite +2 melee, tail slap +2 melee
Damage: Claws 1d6+4; bite 1d8+2 and poison, and tail slap 1d4+2/19-20
Face/Reach: Varies
Special Qualities: Damage reduction 10/+1
Saves: Fort: 6 Ref: 5 Will: 2
Abilities: Str: 18 Dex: 12 Con: 14 Int: 3 Wis: 12 Cha: 8
"""


def with_lines(lines):
    return read(f"Thing CR 1\nN Medium animal\nInit +0\nAC 10, touch 10\nhp 5\n{lines}")


def saves(sheet):
    return sheet.fortitude, sheet.reflex, sheet.will


def test_a_players_sheet_has_no_fixed_order():
    reading = read(PLAYERS_SHEET)
    sheet = reading.sheet
    assert (sheet.name, sheet.size, sheet.hp, sheet.speed) == ("Wren Tallow", "Small", 21, 15)
    assert (sheet.ac, sheet.touch, sheet.flat_footed, sheet.cmd, sheet.init) == (17, 14, 14, 15, 3)
    assert sheet.armour == Armour(armour=2, shield=1)
    assert sheet.abilities == Abilities(12, 16, 13, 10, 11, 9)
    assert (saves(sheet), reading.unread) == ((2, 6, 1), ())


def test_damage_in_a_row_of_its_own():
    reading = read(THIRD_EDITION)
    sheet = reading.sheet
    assert write_attacks(sheet.routines).replace(" evil magic", "") == (
        "2 claws +7 (1d6+4), bite +2 (1d8+2 plus poison), tail slap +2 (1d4+2/19-20)"
    )
    assert (sheet.hp, sheet.subtypes, saves(sheet)) == (30, ("aquatic", "cold", "evil"), (6, 5, 2))
    assert (sheet.abilities.strength, str(sheet.dr[0]), reading.unread) == (18, "10/magic", ())
    assert any("10/+1" in note for note in reading.assumed)


def test_an_attack_left_without_damage_is_listed():
    reading = read(THIRD_EDITION.replace("Claws 1d6+4; ", ""))
    assert reading.unread == ("claw (no damage is printed)",)


def test_wiki_links_and_a_description_under_the_name():
    sheet = read(
        "# Peat Warden\nA heap of turf rises on two\n\nlegs and lifts a spade.\n"
        "**Source** Notes pg. 3\n**XP** 400\nN Medium plant\n**Init** +0\n"
        "**AC** 12, touch 10, _[[rules/Flat-Footed|flat-footed]]_ 11\n"
        "**hp** 9; [[rules/Fast Healing|fast healing]] 2\n**Immune** sleep\n#### offense\n"
        "**Melee** [[items/Club|club]] +2 (1d6)\n**Feats** [[Cleave]]"
    ).sheet
    assert (sheet.name, sheet.flat_footed, sheet.fast_healing) == ("Peat Warden", 11, 2)
    assert (sheet.immunities, sheet.feats) == (("sleep",), ("cleave",))
    assert write_attacks(sheet.routines) == "club +2 (1d6)"


@pytest.mark.parametrize(
    "heading",
    ["Toll Keeper (3) CR 1", "Toll Keeper\nAlignment: LN", "Toll Keeper\nFighter 2"],
)
def test_what_is_no_part_of_a_name(heading):
    assert read(f"{heading}\nInit +0 AC 10 hp 5").sheet.name == "Toll Keeper"


def test_a_second_set_of_numbers_for_rage_is_no_second_creature():
    sheet = read("Hild\nAC: 16; TAC: 12; FFAC: 14; HP: 30\nWhen raging: AC: 14; HP: 36").sheet
    assert (sheet.ac, sheet.touch, sheet.flat_footed, sheet.hp) == (16, 12, 14, 30)


@pytest.mark.parametrize(
    "line",
    [
        "AC 15, 11 touch, 13 flat-footed (+3 armor, +1 Dex, +1 natural)",
        "AC 15 (touch 11, flat-footed 13) [armor + 3, Dex + 1, natural + 1]",
    ],
)
def test_other_orders_in_the_ac_line(line):
    sheet = read(f"{line} hp 5").sheet
    assert (sheet.touch, sheet.flat_footed, sheet.armour) == (11, 13, Armour(armour=3, natural=1))


def test_hit_points_in_words():
    assert read("Hit Dice: 2d8+2 (11 hit points)\nAC: 12").sheet.hp == 11


@pytest.mark.parametrize(
    "line",
    [
        "F +4, R +2, W -1",
        "Fort +4, Refl +2, Will -1",
        "Saves: For: +4 , Ref: +2, Will: -1",
        "Fort +3+1, Ref +1+1, Will -2+1",
    ],
)
def test_other_spellings_of_saves(line):
    assert saves(with_lines(line).sheet) == (4, 2, -1)


@pytest.mark.parametrize(
    ("line", "immunities"),
    [
        ("SQ immunity to poison, fire resistance 10, cold resistance 10", ("poison",)),
        ("SQ marsh immunities, fire resistance 10, cold resistance 10", ()),
        ("SQ energy resistance 10 to fire and cold, acid immunity", ("acid",)),
        ("DR 2/- Fire Resist 10, Cold Resist 10; SR 12", ()),
    ],
)
def test_a_resistance_is_not_taken_for_an_immunity(line, immunities):
    sheet = with_lines(line).sheet
    assert sheet.resistances == (Resistance("fire", 10), Resistance("cold", 10))
    assert sheet.immunities == immunities


@pytest.mark.parametrize("word", ["and", "or"])
def test_dr_with_three_conditions(word):
    (reduction,) = with_lines(f"SQ DR 5/magic, evil, {word} silver, scent").sheet.dr
    assert reduction.bypass == f"magic {word} evil {word} silver"


@pytest.mark.parametrize(
    "lines",
    [
        "Feats Dodge M, Weapon Focus: Spear, Run.",
        "Feats\nDodge\nWeapon Focus (spear)\nRun",
        "Feats: Dodge, Weapon Focus (spear)\nEpic Feats: Run",
        "Feats\nDodge: She is hard to hit, by one point.\n"
        "Weapon Focus (spear): She has long drilled with it.\nRun - She is very fast on a road.",
    ],
)
def test_other_lists_of_feats(lines):
    assert with_lines(lines).sheet.feats == ("dodge", "weapon focus (spear)", "run")


@pytest.mark.parametrize(
    ("line", "attacks"),
    [
        ("Melee +1 keen, greater axe +6 (1d8)", "+1 keen greater axe +6 (1d8)"),
        ("Melee kick +2 (1d4)", "kick +2 natural (1d4)"),
        ("Atk +2 melee (1d4 plus poison, sting)", "sting +2 (1d4 plus poison)"),
        ("Melee mace +2 (1d8) +1d6 frost", "mace +2 (1d8 plus 1d6 cold)"),
        (
            "Melee spear +1 (silver) (two handed) +9/+4 ((two handed) 1d8+5/x3)",
            "spear +1 (silver) (two handed) +9/+4 (1d8+5/x3)",
        ),
    ],
)
def test_other_attack_lines(line, attacks):
    reading = with_lines(line)
    assert (write_attacks(reading.sheet.routines), reading.unread) == (attacks, ())


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Init +4/-16, dual initiative AC 10 hp 5", "two initiatives"),
        ("AC 10 hp 5 DR 10/adamantine (70 hit points)", "DR that a spell gives"),
        ("AC 10 hp 5 Immune cold (60 points)", "Immunity that a spell gives"),
    ],
)
def test_what_is_simplified_is_said(text, note):
    assert note in " ".join(read(text).assumed)


@pytest.mark.parametrize(
    ("text", "game"),
    [
        (
            "Ode\nAC 16\nHP 20\nRally: a bonus action, once between one long rest and the next.",
            "5e",
        ),
        ("Bog Rat\nAC: 7 [12]\nHP: 3\nTHAC0: 19", "pre-3e"),
    ],
)
def test_sheets_of_other_editions(text, game):
    with pytest.raises(Refusal, match=game):
        read_statblocks(text)
