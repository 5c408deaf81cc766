"""The simple templates, and foes improvised from a CR. Each value is worked out by the rules."""

import pytest

from fullround_rules.dice.notation import parse
from fullround_rules.dice.rolling import flat_part
from fullround_rules.engine.foes.improvised import RATINGS, improvised
from fullround_rules.engine.foes.templates import left_as_printed, with_templates
from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.challenge import moved, rating_named, rating_worth, xp_for
from fullround_rules.readers.attack_line import write_attacks
from fullround_rules.readers.statblock import read_statblocks
from fullround_rules.records import changed

CAT = """Ridge Cat CR 4
N Large animal
Init +2; Senses scent; Perception +7
AC 14, touch 11, flat-footed 12 (+2 Dex, +3 natural, -1 size)
hp 45 (6d8+18)
Fort +8, Ref +7, Will +3
Melee bite +9 (1d8+6 plus poison), 2 claws +9 (1d6+6), tail slap +4 (1d8+3)
Special Attacks rake (2 claws +9, 1d6+6), rend (2 claws, 1d6+9), trample (1d8+9, DC 19)
Str 23, Dex 15, Con 17, Int 2, Wis 12, Cha 6
Base Atk +4; CMB +11; CMD 23
Skills Perception +7, Stealth +5
SPECIAL ABILITIES
Poison (Ex) Bite-injury; save Fort DC 16; frequency 1/round for 4 rounds; effect 1d2 Str.
"""
SHADE = """Well Shade CR 3
CE Medium undead (incorporeal)
Init +2
AC 14, touch 14, flat-footed 12 (+2 deflection, +2 Dex)
hp 19 (3d8+6)
Fort +3, Ref +3, Will +4
Melee incorporeal touch +4 (1d6 cold)
Spell-Like Abilities (CL 3rd)
1/day-cause fear (DC 13)
Str -, Dex 14, Con -, Int 6, Wis 12, Cha 15
Base Atk +2; CMB +4; CMD 16
"""
STATUE = """Gate Statue CR 5
N Large construct
Init +0
AC 18, touch 9, flat-footed 18 (+9 natural, -1 size)
hp 63 (6d10+30)
Fort +2, Ref +2, Will +2
Melee slam +10 (2d6+7)
Ranged composite longbow +5/+0 (2d6+5/x3)
Str 20, Dex 10, Con -, Int -, Wis 10, Cha 1
Base Atk +6; CMB +12; CMD 22
"""


def made(block, *templates):
    return with_templates(read_statblocks(block)[0].sheet, templates, "pf1")


@pytest.mark.parametrize(
    ("block", "template", "cr", "acs", "hp", "saves", "maneuvers"),
    [
        (CAT, "advanced", "5", (18, 13, 14), 57, (10, 9, 5), (13, 27)),
        (CAT, "giant", "5", (15, 9, 14), 57, (10, 6, 3), (14, 25)),
        (CAT, "young", "3", (15, 14, 11), 33, (6, 9, 3), (8, 22)),
        (CAT, "degenerate", "3", (12, 9, 12), 33, (6, 5, 1), (9, 19)),
        (SHADE, "advanced", "4", (18, 18, 14), 25, (5, 5, 6), (6, 20)),
        (STATUE, "giant", "6", (19, 7, 19), 73, (2, 1, 2), (15, 24)),
    ],
)
def test_the_totals_are_rebuilt(block, template, cr, acs, hp, saves, maneuvers):
    s = made(block, template)
    assert (s.cr, (s.ac, s.touch, s.flat_footed), s.hp) == (cr, acs, hp)
    assert ((s.fortitude, s.reflex, s.will), (s.cmb, s.cmd)) == (saves, maneuvers)


@pytest.mark.parametrize(
    ("block", "template", "blows"),
    [
        (CAT, "advanced", [((11,), "1d8+8"), ((11,), "1d6+8"), ((6,), "1d8+4")]),
        (CAT, "giant", [((10,), "2d6+8"), ((10,), "1d8+8"), ((5,), "2d6+4")]),
        (CAT, "young", [((8,), "1d6+4"), ((8,), "1d4+4"), ((3,), "1d6+2")]),
        (SHADE, "advanced", [((6,), "1d6")]),
        (STATUE, "advanced", [((12,), "2d6+10"), ((7, 2), "2d6+5")]),
    ],
)
def test_each_attack_takes_its_own_share_of_strength(block, template, blows):
    routines = made(block, template).routines
    assert [(a.bonuses, a.damage) for routine in routines for a in routine] == blows


def test_special_attacks_skills_and_dcs_follow():
    cat = made(CAT, "giant")
    specials = {each.name: each for each in cat.specials}
    assert specials["rake"].attacks == "2 claws +10 (1d8+8)"
    assert (specials["rend"].damage, specials["trample"].damage) == ("1d8+12", "2d6+12")
    assert (specials["trample"].dc, specials["poison"].dc) == (21, 18)
    assert [skill.bonus for skill in cat.skills] == [7, 0]
    assert made(SHADE, "advanced").spells[0].dc == 15


def test_a_beast_grows_no_cleverer_and_no_score_falls_below_one():
    assert made(CAT, "advanced").abilities.intelligence == 2
    assert made(CAT, "degenerate").abilities.intelligence == 1


def test_a_planes_defences_go_by_hit_dice_and_the_final_cr():
    cat, shade = made(CAT, "fiendish", "advanced"), made(SHADE, "celestial")
    assert (cat.cr, cat.sr, list(map(str, cat.dr))) == ("6", 11, ["5/good"])
    assert {r.energy: r.amount for r in cat.resistances} == {"cold": 10, "fire": 10}
    assert (shade.cr, shade.sr, shade.dr) == ("3", 8, ())


def test_what_cannot_be_rebuilt_is_refused_or_named():
    with pytest.raises(Refusal, match="Colossal"):
        made(CAT.replace("Large", "Colossal"), "giant")
    with pytest.raises(Refusal, match="Hit Dice"):
        with_templates(changed(made(CAT), hit_dice=None), ["advanced"], "pf1")
    assert left_as_printed(made(CAT.replace("1d8+6", "5d6+6"), "giant")) == ["the dice of bite"]
    assert left_as_printed(made(CAT.replace(" CR 4", ""), "celestial")) == [
        "its SR, since it has no CR"
    ]


async def test_a_templates_smite_adds_no_ac_and_spares_the_neutral(plain):
    plain.die = lambda sides: 15 if sides == 20 else 1
    await plain("/encounter add name:Peat Hulk template:celestial")
    await plain("/encounter add name:Imp ac:10 hp:99 hd:1 ally:true")
    await plain("/encounter edit target:Imp field:alignment value:N")
    before = await plain.damage("/attack by:Peat Hulk target:Imp")
    await plain("/use by:Peat Hulk ability:smite evil target:Imp")
    assert await plain.damage("/attack by:Peat Hulk target:Imp") == before
    await plain("/encounter edit target:Imp field:alignment value:LE")
    smitten = await plain.damage("/attack by:Peat Hulk target:Imp")
    assert smitten == before + plain["Peat Hulk"].sheet.hit_dice


@pytest.mark.parametrize(
    ("cr", "hp", "ac", "attacks"),
    [("1/2", 10, 11, "strike +1 (1d6+1)"), ("5", 55, 18, "strike +10/+10 (1d6+7)")],
)
def test_an_improvised_foe_has_its_crs_numbers(cr, hp, ac, attacks):
    sheet = improvised("Thing", cr)
    assert (sheet.hp, sheet.ac, write_attacks(sheet.routines)) == (hp, ac, attacks)


def test_improvised_foes_grow_with_their_cr():
    sheets = [improvised("Thing", cr) for cr in RATINGS]
    for field in ("hp", "ac", "hit_dice", "fortitude", "will"):
        numbers = [getattr(sheet, field) for sheet in sheets]
        assert numbers == sorted(numbers)
    assert all(flat_part(parse(sheet.routines[0][0].damage)) >= 0 for sheet in sheets)


def test_ratings_and_their_xp():
    worth = {"1/8": 50, "1/6": 65, "1/3": 135, "1": 400, "2": 600, "9": 6_400, "24": 1_228_800}
    assert {cr: xp_for(cr) for cr in worth} == worth
    assert [rating_worth(n * xp_for("6")) for n in (2, 3, 4, 6, 8)] == ["8", "9", "10", "11", "12"]
    assert [moved("1", -1), moved("1/3", 1), moved("1/8", -1)] == ["1/2", "1/2", "1/8"]
    typed = ["½", "0.33", "0,25", "12.0", "1 / 6", "1/0", "0", "1e9", "2.5"]
    assert list(map(rating_named, typed)) == ["1/2", "1/3", "1/4", "12", "1/6", *[None] * 4]
