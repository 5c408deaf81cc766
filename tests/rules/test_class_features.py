"""Bombs, hexes and pools, which follow from a sheet's class levels and printed numbers."""

import pytest

from tests.rules.printed import block, numbers

FOES = """
/encounter add name:Ogre ac:15 touch:15 hp:200 hd:8 saves:+0/+0/+0
/encounter add name:Orc ac:15 hp:200 hd:8 saves:+0/+0/+0
"""
SCORES = "Str 10, Dex 10, Con 10, Int 16, Wis 10, Cha 14"
THROW = "/use by:Subject ability:bomb target:Ogre"
SLUMBER = "/use by:Subject ability:slumber target:"


async def add(game, classes, **lines):
    text = block(scores=SCORES, **lines).replace("\n", f"\nHuman {classes}\n", 1)
    await game(FOES)
    await game('/encounter add ally:true statblock:"{}"'.format(text.replace("\n", "\\n")))


def uses(game):
    return numbers(game)["uses"]


def lost(game):
    return 200 - game["Ogre"].hp, 200 - game["Orc"].hp


@pytest.mark.parametrize(
    ("classes", "damage", "left"), [("fighter 7/alchemist 1", 7, 3), ("alchemist 5", 15, 7)]
)
async def test_an_unprinted_bomb_follows_the_alchemists_level(plain, classes, damage, left):
    await add(plain, classes)
    assert await plain.damage(f"{THROW} dice:11 d6=4,4,4") == damage
    assert uses(plain)["bomb"] == left


async def test_an_archetype_has_only_the_features_that_it_prints(plain):
    await add(plain, "alchemist (vivisectionist) 5")
    assert "bomb" not in uses(plain)


@pytest.mark.parametrize(
    ("dice", "expected"),
    [("9 14", (15, 5)), ("9 15", (15, 2)), ("8", (0, 0)), ("20 19 14", (24, 5))],
)
async def test_a_printed_bomb_hits_the_first_and_splashes_the_rest(plain, dice, expected):
    printed = "Ranged bomb +6 (2d6+3 acid)\nSpecial Attacks bomb 7/day (2d6+3 acid, DC 15)"
    await add(plain, "alchemist 8", offence=printed)
    said = await plain(f"{THROW}, Orc dice:{dice} d6=6,6,6")
    assert lost(plain) == expected
    assert ("where it lands" if dice == "8" else "acid") in said.public
    assert uses(plain)["bomb"] == 6


async def test_a_bomb_with_a_choice_of_energy_keeps_its_printed_dice(plain):
    await add(plain, "alchemist 8", offence="Special Attacks bomb 7/day (1d6+1 cold or fire)")
    assert await plain.damage(f"{THROW} dice:15 d6=4,4,4") == 5


async def test_a_bomb_deals_no_sneak_attack(plain):
    await add(plain, "alchemist 1/rogue 3", offence="Special Attacks sneak attack +2d6")
    await plain("/effect add target:Ogre name:blinded")
    assert await plain.damage(f"{THROW} dice:15 d6=4,4,4") == 7


@pytest.mark.parametrize(
    ("listed", "rounds"),
    [("cackle, slumber", 5), ("evil eye [–4, 7 rounds], slumber [9 rounds]", 9)],
)
async def test_slumber_takes_each_creature_once_a_day(plain, listed, rounds):
    await add(plain, "fighter 3/witch 5", offence=f"Special Attacks hexes ({listed})")
    await plain(f"{SLUMBER}Ogre dice:14\n{SLUMBER}Orc dice:15")
    assert (plain["Ogre"].state, plain["Orc"].state) == ("unconscious", "standing")
    assert plain["Ogre"].effects[0].rounds == rounds
    await plain(f"/damage target:Ogre amount:1\n{SLUMBER}Ogre dice:2\n{SLUMBER}Orc dice:2")
    assert (plain["Ogre"].state, plain["Orc"].state) == ("standing", "standing")
    await plain(f"/rest hours:24\n{SLUMBER}Orc dice:2")
    assert plain["Orc"].state == "unconscious"


@pytest.mark.parametrize(
    ("printed", "name", "points"),
    [
        ("arcane reservoir (5 points, +2)", "arcane reservoir", 5),
        ("arcane reservoir (+2, 5 points)", "arcane reservoir", 5),
        ("grit (2)", "grit", 2),
        ("panache (1 point)", "panache", 1),
        ("arcane reservoir (5/9)", "arcane reservoir", 5),
    ],
)
async def test_a_pool_with_no_rules_is_counted_and_rest_refills_it(plain, printed, name, points):
    await add(plain, "fighter 8", rest=f"SQ {printed}")
    said = await plain(f"/use by:Subject ability:{name}")
    assert "Yours to play" in said.text
    assert uses(plain)[name] == points - 1
    await plain("/rest hours:8")
    assert uses(plain)[name] == points


async def test_a_pool_of_acid_has_no_points(plain):
    await add(plain, "fighter 8", offence="Special Attacks acid pool (20 ft., DC 20)")
    assert uses(plain) == {}


@pytest.mark.parametrize(("printed", "left"), [("", (3, 1)), (" 4/day", (5, 3))])
async def test_a_channel_with_no_printed_uses_spends_lay_on_hands_once(plain, printed, left):
    channel = f"Special Attacks channel positive energy{printed} (DC 16, 3d6)"
    await add(plain, "paladin 6", offence=channel, rest="SQ lay on hands (3d6, 5/day)")
    await plain("/use by:Subject ability:channel target:Subject, Ogre, Orc")
    assert (uses(plain)["lay on hands"], uses(plain)["channel positive energy"]) == left


async def test_no_rest_restores_charges(plain):
    save = "/action save by:Subject name:Rod does:1d1 fire charges:5"
    await add(plain, "fighter 8")
    await plain(f"{save}\n/use by:Subject ability:rod target:Ogre\n/rest hours:8")
    assert uses(plain)["rod"] == 4
    await plain(save)
    assert uses(plain)["rod"] == 5


async def test_a_monsters_own_slumber_is_not_the_hex(plain):
    own = "SPECIAL ABILITIES\nSlumber (Ex) The creature can sleep for a century without food."
    await add(plain, "fighter 8", rest=own)
    assert not (await plain(f"{SLUMBER}Ogre")).data["automated"]
