"""The arcane pool, spell combat, spellstrike and the arcana."""

from itertools import product

import pytest

from tests.rules.classed import add, effects_on, left, lost, ones
from tests.rules.printed import numbers

SPELLS = """Magus Spells Prepared (CL 5th; concentration +8)
2nd-scorching ray
1st-shocking grasp (2), chill touch (DC 14), shield"""
BLADE = "scimitar +9/+4 (1d1+3/18-20)"
HIT = "@bo /attack target:Ogre"
FULL = "@bo /fullattack target:Ogre"


async def magus(game, level=5, melee=BLADE, arcana="familiar"):
    await add(
        game, f"magus {level}", melee=melee, offence=SPELLS, rest=f"SQ magus arcana ({arcana})"
    )


@pytest.mark.parametrize(
    ("level", "weapon", "points", "to_hit", "to_damage"),
    [(1, "", 4, 1, 1), (5, "mwk ", 5, 1, 2), (9, "+1 ", 7, 3, 3), (17, "+3 ", 11, 2, 2)],
)
async def test_the_pool_stacks_with_a_weapons_plus_up_to_five(
    plain, level, weapon, points, to_hit, to_damage
):
    await magus(plain, level, weapon + BLADE)
    await plain("@bo /use ability:arcane pool\n@bo /use ability:arcane pool")
    assert left(plain, "arcane pool") == points - 2
    assert await plain.damage(f"{HIT} dice:{7 - to_hit}") == 0
    assert await plain.damage(f"{HIT} dice:{8 - to_hit}") == 4 + to_damage


@pytest.mark.parametrize(
    ("weapon", "choice", "dice", "damage"),
    [
        (BLADE, "keen", "15 15", 10),
        (BLADE, "keen", "14 15", 5),
        ("+1 keen scimitar +9 (1d1+3/15-20)", "keen", "14 15", 5),
        (BLADE, "flaming", "10", 6),
        (f"+1 flaming {BLADE}", "flaming", "10", 6),
        (f"+1 {BLADE}", "keen shock", "15 15", 9),
        # Too little is left for the +1 that a plain weapon needs first.
        (BLADE, "keen shock", "15 15", 6),
    ],
)
async def test_the_pool_buys_properties(plain, weapon, choice, dice, damage):
    await magus(plain, melee=weapon)
    await plain(f"@bo /use ability:arcane pool choice:{choice}")
    assert await plain.damage(f"{HIT} dice:{dice} {ones(6)}") == damage


async def test_the_pool_goes_on_the_weapon_named_after_its_property(plain):
    await magus(plain, melee=f"{BLADE} or dagger +9 (1d1+3)")
    await plain("@bo /use ability:arcane pool choice:flaming, dagger")
    assert await plain.damage(f"{HIT} weapon:dagger dice:10 {ones(6)}") == 6
    assert await plain.damage(f"{HIT} weapon:scimitar dice:10 {ones(6)}") == 4


async def test_properties_wait_for_fifth_level(plain):
    await magus(plain, 4)
    assert "choice of enhancement." in await plain.refused(
        "@bo /use ability:arcane pool choice:keen"
    )


async def test_a_spell_is_only_doubled_whatever_the_weapons_multiplier(plain):
    await magus(plain, melee="heavy pick +9 (1d1+3/x4)")
    assert await plain.damage(f"{HIT} spell:shocking grasp dice:20 15 {ones(6)}") == 16 + 10


async def test_a_missed_spellstrike_waits_for_the_next_hit(plain):
    await magus(plain)
    await plain(f"{HIT} spell:shocking grasp dice:2")
    assert [await plain.damage(f"{HIT} dice:10 {ones(6)}") for _ in range(2)] == [9, 4]
    assert left(plain, "shocking grasp") == 1


@pytest.mark.parametrize(
    ("spell", "dice", "damage"),
    [
        ("shocking grasp", "9 10 15", 8 + 5),
        ("chill touch", "10 10 14 20 20", 8 + 2),
        ("shield", "10 15", 8),
    ],
)
async def test_spell_combat_is_the_main_weapon_at_minus_two(plain, spell, dice, damage):
    await magus(plain, melee=f"{BLADE}, bite +20 (1d1)")
    assert await plain.damage(f"{FULL} spell:{spell} dice:{dice} {ones(6)}") == damage
    assert left(plain, spell) == (spell == "shocking grasp")


async def test_a_charge_in_hand_is_not_cast_again(plain):
    await magus(plain)
    await plain(f"{HIT} spell:shocking grasp dice:2")
    assert await plain.damage(f"{FULL} spell:shocking grasp dice:8 13 19 {ones(6)}") == 8 + 5
    assert left(plain, "shocking grasp") == 1


async def test_a_ray_in_spell_combat_takes_the_penalty_and_both_are_told(plain):
    await magus(plain)
    said = await plain(f"{FULL} spell:scorching ray dice:3 10 2")
    assert lost(plain) == 4
    assert said.public.index("3 + 5") < said.public.index("10 + 7")


@pytest.mark.parametrize(("level", "damage"), [(7, 8), (8, 12 + 5)])
async def test_a_lost_spell_leaves_the_attacks_and_improved_spell_combat_helps(
    plain, level, damage
):
    await magus(plain, level)
    line = f"{FULL} spell:shocking grasp using:casting defensively dice:7 15 15 15 {ones(6)}"
    assert await plain.damage(line) == damage


@pytest.mark.parametrize(
    ("level", "melee", "line", "why"),
    [
        (1, BLADE, f"{HIT} spell:shocking grasp", "Spellstrike needs"),
        (5, BLADE, f"{HIT} spell:shield", "not a touch spell"),
        (5, BLADE, f"{HIT} spell:frobnicate", "know the spell"),
        (5, "greatsword +9 (2d6)", f"{FULL} spell:shield", "one-handed"),
        (5, BLADE, f"{HIT} weapon:longbow +5 (1d8) spell:chill touch", "melee weapon"),
    ],
)
async def test_what_cannot_be_done_is_refused(plain, level, melee, line, why):
    await magus(plain, level, melee)
    assert why in await plain.refused(line)


async def test_the_panel_offers_spells_and_fix_keeps_the_spell(plain):
    await magus(plain)
    panel = await plain.press("attack", user="bo")
    panel = await plain.choose(panel, "Change the attack", "One", user="bo")
    assert set(panel.choices("Spellstrike")[1]) == {
        "shocking grasp (2 left)",
        "chill touch (1 left)",
    }
    panel = await plain.choose(panel, "Spellstrike", "shocking", user="bo")
    panel = await plain.choose(panel, "Options", "flank", user="bo")
    await plain.tap(panel, "⚔️ Ogre", "bo")
    said = await plain("@bo /amend target:Orc mod:20")
    assert "shocking grasp" in said.public
    assert (left(plain, "shocking grasp"), lost(plain)) == (1, 0)


@pytest.mark.parametrize("switches", list(product(("on", "off"), repeat=4)))
async def test_a_spellstrike_lands_under_every_house_rule(plain, switches):
    await plain("/rules set single_roll:{} threshold:{} wounds:{} a20:{}".format(*switches))
    await magus(plain)
    plain.die = lambda sides: min(sides, 10)
    said = await plain(f"{FULL} spell:shocking grasp mod:900")
    assert said.public.count("electricity") == 1


@pytest.mark.parametrize(("level", "dice"), [(3, 2), (6, 3), (12, 5)])
@pytest.mark.parametrize(
    ("way", "blade"),
    [("/use ability:pool strike choice:cold", 0), ("/attack spell:pool strike, cold", 4)],
)
async def test_pool_strike(plain, level, dice, way, blade):
    await magus(plain, level, arcana="pool strike")
    assert await plain.damage(f"@bo {way} target:Ogre dice:10 {ones(6)}") == dice + blade
    assert left(plain, "arcane pool") == level // 2 + 2


@pytest.mark.parametrize(
    ("arcanum", "cost", "die"), [("arcane accuracy", 1, 5), ("accurate strike", 2, 2)]
)
async def test_an_arcanum_for_one_turn(plain, arcanum, cost, die):
    await magus(plain, 10, arcana=arcanum)
    await plain(f"/encounter start\n@bo /use ability:{arcanum}")
    assert await plain.damage(f"{HIT} dice:{die}") == 4
    await plain("/next")
    assert (effects_on(plain), left(plain, "arcane pool")) == ([], 8 - cost)


async def test_spell_shield_lasts_through_the_next_turn(plain):
    await magus(plain, arcana="spell shield")
    await plain("/encounter start")
    while not plain.encounter.is_up(plain["Subject"]):
        await plain("/next")
    await plain("@bo /use ability:spell shield\n/next")
    while not plain.encounter.is_up(plain["Subject"]):
        await plain("/next")
    assert numbers(plain)["ac"] == 13
    await plain("/next")
    assert numbers(plain)["ac"] == 10


async def test_hasted_assault_and_arcane_edge_follow_intelligence(plain):
    await magus(plain, 9, arcana="arcane edge, hasted assault")
    await plain("@bo /use ability:hasted assault\n@bo /use ability:arcane edge target:Ogre")
    assert (plain["Subject"].effects[0].rounds, plain["Ogre"].effects[0].dice) == (3, "3")


@pytest.mark.parametrize(("level", "points"), [(4, 5 - 2), (11, 8 - 1)])
async def test_spell_recall_costs_by_the_spells_level(plain, level, points):
    await magus(plain, level)
    recall = "@bo /use ability:spell recall choice:scorching ray"
    assert "has not spent" in await plain.refused(recall)
    await plain(f"@bo /cast spell:scorching ray target:Ogre\n{recall}")
    assert (left(plain, "scorching ray"), left(plain, "arcane pool")) == (1, points)


async def test_a_dear_arcanum_tells_the_points_left(plain):
    await magus(plain, 10, arcana="accurate strike")
    text = (await plain("@bo /use ability:accurate strike")).text
    assert any("arcane pool" in line and "6 left" in line for line in text.splitlines())


async def test_spell_recall_needs_prepared_spells(plain):
    await add(plain, "magus 4", rest="SQ arcane pool (5 points), spell recall")
    assert "no prepared spells" in await plain.refused("@bo /use ability:spell recall")
