"""Defences and feats that are always on, and the printed buffs that run out."""

import pytest

from tests.rules.printed import add, numbers
from tests.support.combatants import effects

ITS_HIT = "/attack by:Subject target:Hero"
HIT_ON_IT = "/attack by:Hero target:Subject"


@pytest.mark.parametrize("ac", ["", " (+4 deflection vs. evil)", "; +4 vs. evil"])
@pytest.mark.parametrize(("alignment", "die"), [("NE", 14), ("N", 10)])
async def test_a_protective_aura_always_guards_its_owner_once(plain, ac, alignment, die):
    await add(plain, rest="SQ protective aura", ac=f"20, touch 20, flat-footed 20{ac}")
    await plain(f"/encounter edit target:Hero field:alignment value:{alignment}")
    assert await plain.damage(f"{HIT_ON_IT} dice:{die - 1}") == 0
    assert await plain.damage(f"{HIT_ON_IT} dice:{die}") == 12


async def test_a_protective_aura_stops_lesser_spells(plain):
    await add(plain, rest="SQ protective aura")
    await plain("/cast by:Hero spell:magic missile target:Subject")
    assert plain["Subject"].hp == 60


@pytest.mark.parametrize(
    ("defence", "chance"),
    [("displacement", 50), ("20% displacement", 20), ("greater invisibility", 50)],
)
async def test_a_printed_miss_chance_applies(plain, defence, chance):
    await add(plain, defences=f"Defensive Abilities {defence}")
    assert await plain.damage(f"{HIT_ON_IT} dice:15 d100={chance}") == 0
    assert await plain.damage(f"{HIT_ON_IT} dice:15 d100={chance + 1}") == 12


async def test_a_chance_to_negate_criticals_is_fortification(plain):
    await add(plain, defences="Defensive Abilities 50% chance to negate critical hits")
    assert await plain.damage(f"{HIT_ON_IT} dice:20 20 d100=50") == 12


@pytest.mark.parametrize("saves", ["", " (+2 vs. fear)", "; +2 vs. fear"])
async def test_bravery_counts_once(plain, saves):
    await add(plain, saves=saves, defences="Defensive Abilities bravery +2")
    assert (await plain("/check kind:will by:Subject vs:fear dice:10")).data["totals"] == [14]


@pytest.mark.parametrize("weapon", ["unarmed strike", "flurry of blows"])
@pytest.mark.parametrize(("pool", "damage"), [("4 points, lawful, magic", 4), ("4 points", 0)])
async def test_ki_strike_passes_dr(plain, weapon, pool, damage):
    await add(plain, melee=f"{weapon} +5 (1d1+3)", rest=f"SQ ki pool ({pool})")
    await plain("/effect add target:Hero name:ward modifiers:DR 10/magic")
    assert await plain.damage(f"{ITS_HIT} dice:15") == damage


async def test_a_zombie_has_no_full_attack(plain):
    await add(plain, rest="SQ staggered")
    assert plain["Subject"].has("no full attack")


async def test_animal_furys_bite_ends_with_the_rage(plain):
    await add(
        plain,
        melee="club +9 (1d1+3), bite +9 (1d1+1)",
        offence="Special Attacks rage (9 rounds/day), rage powers (animal fury)\n"
        "TACTICS\nBase Statistics When not raging, she has Con 10.",
    )
    plain.die = lambda sides: min(sides, 15)
    assert await plain.damage("/fullattack by:Subject target:Hero") == 6
    await plain("/effect remove target:Subject name:rage")
    assert await plain.damage("/fullattack by:Subject target:Hero") == 2


async def test_35s_dodge_is_against_the_one_foe_chosen(plain):
    await plain("/rules set edition:3.5")
    await add(plain, rest="Feats Dodge", ac="20, touch 20, flat-footed 20")
    assert "+1 vs. chosen foe not counted" in (await plain(f"{HIT_ON_IT} dice:10")).public
    await plain("/effect add target:Subject name:dodge modifiers:+1 dodge ac vs Hero")
    said = await plain(f"{HIT_ON_IT} dice:10")
    assert (said.data["damage"], "chosen foe" in said.public) == (0, False)


@pytest.mark.parametrize(("edition", "ac"), [("pf1", 11), ("3.5", 10)])
async def test_only_pathfinders_dodge_is_in_an_ac_from_parts(plain, edition, ac):
    await plain(f"/rules set edition:{edition}")
    await plain("@ana /character set name:Vellum level:1 bab:1 dexterity:10 armour:0 rolled_hp:9")
    await plain("@ana /character set field:feats value:Dodge\n@ana /encounter join")
    assert numbers(plain, "Vellum")["ac"] == ac


@pytest.mark.parametrize(("shaken", "damage"), [(True, 4 + 5), (False, 4)])
async def test_shatter_defenses_opens_the_rest_of_a_full_attack(plain, shaken, damage):
    await add(
        plain,
        melee="club +5/+0 (1d1+3)",
        offence="Special Attacks sneak attack +1d1",
        rest="Feats Shatter Defenses",
    )
    await plain("/encounter edit target:Hero field:flat_footed value:6")
    await plain(f"/effect add target:Hero name:{'shaken' if shaken else 'dazzled'}")
    assert await plain.damage("/fullattack by:Subject target:Hero dice:15 7") == damage


@pytest.mark.parametrize("arrives_late", [False, True])
async def test_a_printed_buff_lasts_as_its_caster_level_says(plain, arrives_late):
    if arrives_late:
        await plain("/encounter add name:Post ac:10 hp:9\n/encounter start")
    await add(
        plain,
        offence="Wizard Spells Prepared (CL 5th)\n3rd—haste\n"
        "TACTICS\nBase Statistics Without haste and barkskin, she has AC 7.",
    )
    if not arrives_late:
        await plain("/encounter start")
    while plain.encounter.round < 5:
        await plain("/next")
    assert effects(plain["Subject"]) == ["haste", "barkskin"]
    while plain.encounter.round < 7:
        await plain("/next")
    assert effects(plain["Subject"]) == ["barkskin"]


@pytest.mark.parametrize(("gear", "damage"), [("mwk club", 0), ("+1 club", 4)])
async def test_a_weapon_is_magic_after_its_buff_only_by_its_own_plus(plain, gear, damage):
    await add(
        plain,
        melee="+2 club +9 (1d1+4)",
        offence="TACTICS\nBase Statistics Without greater magic weapon, she has AC 10.",
        rest=f"Gear {gear}",
    )
    await plain("/effect add target:Hero name:ward modifiers:DR 10/magic")
    assert await plain.damage(f"{ITS_HIT} dice:15") == 5
    await plain(f"/effect remove target:Subject name:{effects(plain['Subject'])[0]}")
    assert await plain.damage(f"{ITS_HIT} dice:15") == damage
