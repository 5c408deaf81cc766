"""A warpriest's blessings and a bloodrager's bloodline powers, at two levels each."""

import pytest

from fullround_rules.engine.abilities.powers import special_powers
from tests.rules.classed import add, effects_on, left, lost
from tests.rules.printed import numbers

BLOW = "@bo /attack target:Ogre mod:30 dice:d20=10"


async def warpriest(game, level, blessings):
    await add(game, f"warpriest {level}", rest=f"SQ blessings ({blessings})")
    game.die = lambda sides: 1


async def bloodrager(game, level, bloodline, **lines):
    spells = f"Bloodrager Spells Known (CL 4th)\n1st (2/day)—shield\nBloodline {bloodline}"
    await add(game, f"bloodrager {level}", offence=spells, **lines)
    game.die = lambda sides: 1


@pytest.mark.parametrize(
    ("level", "printed", "held"),
    [
        (2, "destruction, fire", {"destructive attacks", "fire strike"}),
        (10, "Sun: blinding strike, cleansing fire", {"blinding strike"}),
        (10, "war", {"war mind", "battle lust"}),
        (2, "holy strike", {"holy strike"}),
    ],
)
async def test_the_ways_that_blessings_are_printed(plain, level, printed, held):
    await warpriest(plain, level, printed)
    powers = special_powers(plain["Subject"].sheet)
    assert {p.name for p in powers if p.pool == "blessings"} == {"blessings", *held}


@pytest.mark.parametrize(
    ("level", "blessing", "power", "more"),
    [
        (1, "destruction", "destructive attacks", 1),
        (12, "destruction", "destructive attacks", 6),
        (1, "fire", "fire strike", 1),
        (1, "good", "holy strike", 0),
        (10, "war", "battle lust", 2),
    ],
)
async def test_a_blessing_adds_damage_for_one_use(plain, level, blessing, power, more):
    await warpriest(plain, level, blessing)
    await plain(f"@bo /use ability:{power}\n{BLOW}")
    assert (lost(plain), left(plain, "blessings")) == (4 + more, 2 + level // 2)


@pytest.mark.parametrize(("level", "bonus"), [(9, 1), (10, 2), (20, 3)])
async def test_increased_defense(plain, level, bonus):
    await warpriest(plain, level, "protection")
    await plain("@bo /use ability:increased defense")
    assert numbers(plain)["ac"] == 10 + bonus


@pytest.mark.parametrize(("level", "dr"), [(10, 1), (20, 5)])
async def test_armor_of_earth(plain, level, dr):
    await warpriest(plain, level, "earth")
    await plain("@bo /use ability:armor of earth")
    blow = "/attack by:Ogre target:Subject weapon:club +30 (1d1+9) dice:d20=10"
    assert await plain.damage(blow) == 10 - dr


@pytest.mark.parametrize(
    ("level", "die", "result"), [(2, 12, "blinded"), (2, 13, "dazzled"), (8, 15, "blinded")]
)
async def test_blinding_strike(plain, level, die, result):
    await warpriest(plain, level, "sun")
    await plain(f"@bo /use ability:blinding strike target:Ogre dice:d20={die}")
    assert effects_on(plain, "Ogre") == [result]


@pytest.mark.parametrize(
    ("level", "bloodline", "ac"),
    [(3, "destined", 8), (4, "destined", 9), (12, "destined", 11), (8, "draconic (red)", 10)],
)
async def test_a_bloodlines_armour_comes_with_the_rage(plain, level, bloodline, ac):
    await bloodrager(plain, level, bloodline)
    assert numbers(plain)["ac"] == 10
    await plain("@bo /use ability:bloodrage")
    assert numbers(plain)["ac"] == ac


@pytest.mark.parametrize(
    ("level", "bloodline", "taken"), [(7, "abyssal", 20), (8, "abyssal", 15), (8, "infernal", 10)]
)
async def test_a_bloodlines_resistance(plain, level, bloodline, taken):
    await bloodrager(plain, level, bloodline)
    await plain("@bo /use ability:bloodrage")
    assert await plain.damage("/damage target:Subject amount:20 fire") == taken


@pytest.mark.parametrize(
    ("level", "bloodline", "die", "given"),
    [(2, "aberrant", 12, ["staggered"]), (2, "aberrant", 13, []), (8, "fey", 15, ["confused"])],
)
async def test_a_raging_critical_has_the_raging_dc(plain, level, bloodline, die, given):
    await bloodrager(plain, level, bloodline)
    await plain(f"@bo /use ability:bloodrage\n@bo /attack target:Ogre dice:d20=20,19,{die}")
    assert effects_on(plain, "Ogre") == given


async def test_a_feys_haste_ends_with_the_rage(plain):
    await bloodrager(plain, 12, "fey")
    await plain("@bo /use ability:bloodrage")
    assert effects_on(plain) == ["rage", "haste"]
    await plain("@bo /use ability:bloodrage")
    assert effects_on(plain) == ["fatigued"]


async def test_hellfire_needs_a_rage_and_lasts_a_round(plain):
    await bloodrager(plain, 1, "infernal")
    assert "a bloodrage" in await plain.refused("@bo /use ability:hellfire strike")
    await plain(f"@bo /use ability:bloodrage\n@bo /use ability:hellfire strike\n{BLOW}")
    assert (lost(plain), left(plain, "hellfire strike")) == (4 + 2 + 1, 2)
