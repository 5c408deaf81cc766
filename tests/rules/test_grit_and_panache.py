"""Firearms, and the deeds of gunslingers and swashbucklers."""

import pytest

from tests.rules.classed import add, effects_on, left, lost

SHOOT = "@bo /attack weapon:musket target:Ogre"
THRUST = "@bo /attack target:Ogre"
RAPIER = "rapier +12/+7 (1d1+3/18-20)"


async def gunslinger(game, level=3, gun="musket +12/+7 (1d1+3/x4)"):
    await add(game, f"gunslinger {level}", offence=f"Ranged {gun}")


@pytest.mark.parametrize("touch", ["", " touch"])
@pytest.mark.parametrize(
    ("using", "damage", "grit"),
    [("range 1", 4, 2), ("range 2", 0, 2), ("range 2, deadeye", 4, 1), ("range 3, deadeye", 4, 0)],
)
async def test_touch_ac_is_for_the_first_increment_or_for_grit(plain, touch, using, damage, grit):
    await gunslinger(plain, gun=f"musket +12{touch} (1d1+3/x4)")
    assert await plain.damage(f"{SHOOT} using:{using} dice:4") == damage
    assert left(plain, "grit") == grit


@pytest.mark.parametrize(
    ("gun", "using", "highest"),
    [
        ("pistol +20 (1d1)", "none", 1),
        ("mwk musket +20 (1d1)", "none", 2),
        ("double-barreled musket +20 (1d1)", "none", 3),
        ("pepperbox +20 (1d1)", "paper cartridge", 3),
        ("+1 reliable musket +20 (1d1)", "none", 1),
        ("pistol +20 (1d1/x4, misfire 1-4)", "none", 4),
    ],
)
async def test_a_misfire_misses_and_ends_the_attack(plain, gun, using, highest):
    await gunslinger(plain)
    shoot = f"@bo /fullattack weapon:{gun} target:Ogre using:haste, {using}".removesuffix(", none")
    assert await plain.damage(f"{shoot} dice:{highest + 1} 10") == 2
    assert await plain.damage(f"{shoot} dice:{highest} 10") == 0
    assert effects_on(plain) == ["misfired"]


@pytest.mark.parametrize(("level", "highest"), [(4, 6), (5, 4)])
async def test_a_broken_gun_is_worse_and_then_explodes(plain, level, highest):
    await gunslinger(plain, level)
    await plain(f"{SHOOT} dice:2")
    assert await plain.damage(f"{SHOOT} dice:{highest + 1}") == 2
    assert await plain.damage(f"{SHOOT} dice:20 15") == 4
    await plain(f"{SHOOT} dice:{highest} 2")
    assert (plain["Subject"].hp, effects_on(plain)) == (56, ["exploded"])
    assert "exploded" in await plain.refused(SHOOT)


async def test_a_single_roll_that_misfires_lands_no_blow(plain):
    await plain("/rules set single_roll:on")
    await gunslinger(plain)
    await plain("@bo /fullattack weapon:musket target:Ogre dice:2")
    assert (lost(plain), effects_on(plain)) == (0, ["misfired"])


@pytest.mark.parametrize(("choice", "grit"), [("standard", 2), ("move", 1)])
async def test_quick_clear(plain, choice, grit):
    await gunslinger(plain)
    await plain(f"{SHOOT} dice:1\n@bo /use ability:quick clear choice:{choice}")
    assert (effects_on(plain), left(plain, "grit")) == ([], grit)


@pytest.mark.parametrize(
    ("foe", "condition", "dice", "grit"),
    [
        ("hp:90 hd:4", "shaken", "10", 0),
        ("hp:90 hd:4", "shaken", "20 15", 1),
        ("hp:2 hd:4", "shaken", "10", 1),
        ("hp:2 hd:4", "shaken", "20 15", 2),
        ("hp:2 hd:3", "shaken", "20 15", 0),
        ("hp:2 hd:4", "paralyzed", "20 15", 0),
    ],
)
async def test_grit_comes_back_from_criticals_and_worthy_kills(plain, foe, condition, dice, grit):
    await gunslinger(plain)
    await plain(f"/encounter add name:Rat ac:10 {foe}\n/effect add target:Rat name:{condition}")
    await plain("@bo /use ability:grit\n@bo /use ability:grit")
    await plain(f"@bo /attack weapon:musket target:Rat dice:{dice}")
    assert left(plain, "grit") == grit


async def test_a_full_pool_gains_nothing(plain):
    await gunslinger(plain)
    assert "regains" not in (await plain(f"{SHOOT} dice:20 15")).public


@pytest.mark.parametrize(
    ("classes", "deed", "attack", "die"),
    [
        ("gunslinger 1", "gunslinger's dodge", "sling +5 (1d1)", 6),
        ("swashbuckler 1", "dodging panache", "club +5 (1d1)", 7),
    ],
)
async def test_a_dodge_is_against_one_attack(plain, classes, deed, attack, die):
    await add(plain, classes)
    await plain(f"@bo /use ability:{deed}")
    swing = f"/attack by:Ogre target:Subject weapon:{attack} dice:{die}"
    assert [await plain.damage(swing), await plain.damage(swing)] == [0, 1]


@pytest.mark.parametrize(
    ("classes", "melee", "rest", "dice", "damage"),
    [
        ("swashbuckler 2", RAPIER, "", "10", 4),
        ("swashbuckler 3", RAPIER, "", "10", 7),
        ("fighter 2/swashbuckler 9", RAPIER, "", "18 18", 8 + 9),
        ("swashbuckler 9", RAPIER, "SQ deeds (derring-do, precise strike +6)", "10", 10),
        ("swashbuckler 5", "rapier +12 (1d1+3 plus 5 precision)", "", "10", 9),
        ("swashbuckler 5", "longsword +12 (1d1+3)", "", "10", 4),
        ("swashbuckler 5", "longsword +12 (1d1+3)", "Feats Slashing Grace (longsword)", "10", 9),
        ("swashbuckler 5", "spear +12 (1d1+3)", "", "10", 4),
    ],
)
async def test_precise_strike(plain, classes, melee, rest, dice, damage):
    await add(plain, classes, melee=melee, rest=rest)
    assert await plain.damage(f"{THRUST} dice:{dice}") == damage


async def test_precise_strike_needs_panache_and_a_free_hand(plain):
    await add(plain, "swashbuckler 5", melee="rapier +12 (1d1+3/18-20), dagger +12 (1d1)")
    assert await plain.damage("@bo /fullattack target:Ogre dice:10 10") == 5
    await plain("@bo /use ability:derring-do\n" * 3)
    assert await plain.damage(f"{THRUST} dice:18 18") == 8
    assert await plain.damage(f"{THRUST} dice:10") == 9


@pytest.mark.parametrize(("level", "uses"), [(2, 3), (6, 4), (18, 7)])
async def test_charmed_life_is_for_one_save(plain, level, uses):
    await add(plain, f"swashbuckler {level}")
    await plain("@bo /use ability:charmed life")
    totals = [(await plain("@bo /check kind:will dice:10")).data["totals"] for _ in range(2)]
    assert (totals, left(plain, "charmed life")) == ([[15], [12]], uses - 1)


@pytest.mark.parametrize(
    ("name", "pool", "points"), [("gunslinger", "grit", 1), ("swashbuckler", "panache", 2)]
)
async def test_bleeding_wound_spends_the_pool_that_the_sheet_has(plain, name, pool, points):
    await add(plain, f"{name} 11")
    await plain("@bo /use ability:bleeding wound target:Ogre")
    assert (plain["Ogre"].effects[0].dice, left(plain, pool)) == ("4", points)


async def test_precise_strike_adds_to_the_teamwork_feat_of_that_name(plain):
    await add(plain, "swashbuckler 5", melee=RAPIER)
    assert await plain.damage(f"{THRUST} using:precise strike dice:10 d6=2") == 4 + 5 + 2


async def test_a_startling_shot_leaves_its_target_flat_footed(plain):
    await gunslinger(plain, 7)
    await plain("@bo /use ability:startling shot target:Ogre")
    assert (effects_on(plain, "Ogre"), left(plain, "grit")) == (["flat-footed"], 2)
