"""Ability damage, drain and penalties, negative levels, and changes of size."""

import pytest

from tests.rules.arena import (
    CRITICAL,
    EDITIONS,
    ac,
    arena,
    attack_bonus,
    check_bonus,
    effects,
    hit,
)

SCORES = "str=18; dex=14; con=14; int=10; wis=12; cha=10"


async def lose(game, amount, target="Hero"):
    return await game(f"/damage target:{target} amount:{amount}")


@pytest.mark.parametrize(
    ("edition", "strength", "amount", "change"),
    [
        ("pf1", 18, "1 Str", 0),
        ("pf1", 18, "3 Str", -1),
        ("pf1", 19, "2 strength damage", -1),
        ("pf1", 18, "1 Str drain", -1),
        ("pf1", 19, "1 Str drain", 0),
        ("3.5", 18, "1 Str", -1),
        ("3.5", 19, "3 Str", -1),
        ("pf1", "none", "4 Str", -2),
    ],
)
async def test_lost_strength(plain, edition, strength, amount, change):
    await arena(plain, edition, f"str={strength}")
    maneuver = await check_bonus(plain, "trip")
    await lose(plain, amount)
    assert await attack_bonus(plain) == 10 + change
    assert await hit(plain) == 10 + change
    assert await check_bonus(plain, "trip") == maneuver + change


@pytest.mark.parametrize(
    ("weapon", "bonus", "damage"),
    [
        ("longsword +10 (1d1+4)", 12, 7),
        ("greatsword +10 (1d1+6)", 12, 10),
        ("bite +10 (1d1+6)", 12, 10),
        ("javelin +10 ranged (1d1+4)", 10, 7),
        ("longbow +10 (1d1)", 10, 1),
        ("heavy crossbow +10 (1d1)", 10, 1),
        ("ray +10 ranged touch (1d1 fire)", 10, 1),
    ],
)
async def test_which_weapons_strength_moves(plain, weapon, bonus, damage):
    await arena(plain, hero=SCORES)
    await plain("/effect add target:Hero name:bull's strength")
    assert await attack_bonus(plain, f"weapon:{weapon}") == bonus
    assert await hit(plain, f"weapon:{weapon}") == damage


async def test_strength_is_halved_off_hand_and_doubled_by_a_critical(plain):
    await arena(plain, hero=SCORES)
    await plain("/effect add target:Hero name:bull's strength")
    pair = "weapon:longsword +10/+5 (1d1+4), dagger +10 (1d1+2)"
    assert await plain.damage(f"/fullattack by:Hero target:Foe {pair} dice:10 2 10") == 7 + 4
    assert await hit(plain, dice=CRITICAL) == 24


@pytest.mark.parametrize("edition", EDITIONS)
async def test_lost_dexterity(plain, edition):
    await arena(plain, edition, "str=10; dex=18; feats=weapon finesse")
    await lose(plain, "4 Dex")
    assert ac(plain, "Hero") == 13
    assert await check_bonus(plain, "reflex") == -2
    assert await attack_bonus(plain, "weapon:longbow +10 (1d8)") == 8
    assert await attack_bonus(plain, "weapon:rapier +10 (1d6)") == 8
    assert await attack_bonus(plain) == 10


async def test_strength_dexterity_and_negative_levels_move_cmd(plain):
    await arena(plain, foe="cmd=20")
    await lose(plain, "2 Str, 4 Dex, 1 negative level", "Foe")
    said = await plain("/rules set hide_numbers:off\n/check by:Hero kind:trip target:Foe dice:2")
    assert "vs 16" in said.public


async def test_armour_caps_a_dexterity_bonus(plain):
    await arena(plain, hero="dex=14; max_dex=3")
    await plain("/effect add target:Hero name:cat's grace")
    assert (ac(plain, "Hero"), await check_bonus(plain, "reflex")) == (16, 2)


@pytest.mark.parametrize("edition", EDITIONS)
async def test_constitution_moves_hit_points_and_gives_them_back(plain, edition):
    await arena(plain, edition, SCORES)
    await lose(plain, "10, 4 Con, 2 Wis")
    assert (plain["Hero"].hp, plain["Hero"].max_hp) == (74, 84)
    assert (await check_bonus(plain, "fortitude"), await check_bonus(plain, "will")) == (-2, -1)
    await plain("/heal target:Hero amount:9 Con")
    assert (plain["Hero"].hp, plain["Hero"].max_hp) == (90, 100)


async def test_hit_points_from_constitution_are_not_temporary(plain):
    await arena(plain, hero=SCORES)
    await plain("/effect add target:Hero name:bear's endurance")
    await lose(plain, "110")
    await plain("/effect remove target:Hero name:bear")
    assert (plain["Hero"].hp, plain["Hero"].state) == (-10, "dying")


async def test_under_the_threshold_the_changed_total_is_converted(game):
    await arena(game, hero=SCORES, hp=84)
    guard = game["Hero"].threshold
    await lose(game, "4 Con")
    assert (game["Hero"].max_hp, game["Hero"].threshold) == (game["Foe"].max_hp, guard)


@pytest.mark.parametrize(
    ("edition", "amount", "state", "shown"),
    [
        ("pf1", "14 Con", "dead", []),
        ("3.5", "14 Con drain", "dead", []),
        ("pf1", "18 Str", "unconscious", ["unconscious"]),
        ("3.5", "18 Str", "standing", ["helpless"]),
        ("3.5", "12 Wis", "unconscious", ["unconscious"]),
        ("pf1", "17 Str", "standing", []),
        ("pf1", "8 negative levels", "dead", ["negative level 8"]),
        ("3.5", "7 negative levels", "standing", ["negative level 7"]),
    ],
)
async def test_a_score_of_0(plain, edition, amount, state, shown):
    await lose(await arena(plain, edition, f"{SCORES}; hp=300"), amount)
    assert (plain["Hero"].state, effects(plain, "Hero")) == (state, shown)


@pytest.mark.parametrize("edition", EDITIONS)
async def test_a_penalty_stops_at_1(plain, edition):
    await arena(plain, edition, SCORES)
    await plain("/effect add target:Hero name:Curse modifiers:-30 strength")
    assert (plain["Hero"].helpless, await attack_bonus(plain)) == (False, 10 - 4 - 5)


@pytest.mark.parametrize(
    ("foe", "amount", "taken"),
    [
        ("type=undead", "2 Str", False),
        ("type=undead", "2 Wis", True),
        ("type=undead", "2 Wis drain", False),
        ("type=undead", "1 negative level", False),
        ("type=construct", "2 Wis", False),
        ("str=10; wis=10; cha=1", "2 Int", False),
        ("immunities=ability damage", "2 Str drain", True),
    ],
)
async def test_who_is_immune(plain, foe, amount, taken):
    said = await lose(await arena(plain, foe=foe), amount, "Foe")
    assert bool(plain["Foe"].score_losses or plain["Foe"].effects) == taken
    assert ("immune" in said.public) != taken


@pytest.mark.parametrize("edition", EDITIONS)
async def test_negative_levels(plain, edition):
    await arena(plain, edition)
    await lose(plain, "1 negative level")
    await lose(plain, "2 negative levels")
    assert (await attack_bonus(plain), await check_bonus(plain, "will")) == (7, -3)
    assert (plain["Hero"].hp, plain["Hero"].max_hp, await hit(plain)) == (85, 85, 10)
    await plain("/heal target:Hero amount:2 negative levels")
    assert (effects(plain, "Hero"), plain["Hero"].hp) == (["negative level 1"], 95)


async def test_healing_what_was_never_lost_says_so(plain):
    await arena(plain)
    assert "no Str drain" in (await plain("/heal target:Hero amount:2 Str drain")).public
    assert "no negative level" in await plain.refused("/heal target:Hero amount:1 negative level")


async def test_a_save_halves_or_negates_it(plain):
    await arena(plain, hero=SCORES)
    await lose(plain, "4 Str save:fortitude 10 dice:15")
    await lose(plain, "4 Str save:fortitude 10 negates dice:15")
    assert plain["Hero"].score_losses[0].damage == 2


async def test_a_night_heals_1_damage_to_each_score_and_no_drain(plain):
    await lose(await arena(plain, hero=SCORES), "3 Str, 1 Dex, 2 Wis drain")
    await plain("/rest hours:7")
    assert len(plain["Hero"].score_losses) == 3
    await plain("/rest hours:1")
    left = {(loss.score, loss.damage, loss.drain) for loss in plain["Hero"].score_losses}
    assert left == {("strength", 2, 0), ("wisdom", 0, 2)}


async def test_negative_levels_with_no_dc_go_after_a_day(plain):
    await arena(plain)
    await lose(plain, "2 negative levels")
    await plain("/rest hours:23")
    assert effects(plain, "Hero") == ["negative level 2"]
    await plain("/rest hours:1")
    assert (effects(plain, "Hero"), plain["Hero"].hp) == ([], 100)


async def test_only_rest_after_it_began_ends_fatigue(plain):
    await arena(plain)
    await plain("/rest hours:9\n/effect add target:Hero name:exhausted\n/rest minutes:59")
    assert effects(plain, "Hero") == ["exhausted"]
    await plain("/rest minutes:1\n/rest hours:6")
    assert effects(plain, "Hero") == ["fatigued"]
    await plain("/rest hours:1")
    assert effects(plain, "Hero") == []


@pytest.mark.parametrize(
    ("effect", "weapon", "formula", "bonus", "armour"),
    [
        ("enlarge person", "longsword +10 (1d8+4)", "2d6+4 + 1", 10, 13),
        ("enlarge person", "greatsword +10 (2d6+6)", "3d6+6 + 1", 10, 13),
        ("enlarge person", "greataxe +10 (1d12+6)", "3d6+6 + 1", 10, 13),
        ("enlarge person", "longbow +10 (1d8)", "1d8 ", 8, 13),
        ("reduce person", "greatsword +10 (2d6+6)", "1d10+6 - 2", 10, 17),
        ("reduce person", "longbow +10 (1d8)", "1d6 ", 12, 17),
    ],
)
async def test_a_change_of_size(plain, effect, weapon, formula, bonus, armour):
    await arena(plain, hero=SCORES)
    await plain(f"/effect add target:Hero name:{effect}")
    assert (await attack_bonus(plain, f"weapon:{weapon}"), ac(plain, "Hero")) == (bonus, armour)
    await hit(plain, f"weapon:{weapon}")
    assert f"› {formula}" in (await plain("/why")).text


@pytest.mark.parametrize(("edition", "change"), [("pf1", 2), ("3.5", 5)])
async def test_size_moves_a_grapple(plain, edition, change):
    await arena(plain, edition, SCORES)
    before = await check_bonus(plain, "grapple")
    await plain("/effect add target:Hero name:enlarge person")
    assert await check_bonus(plain, "grapple") == before + change


async def test_the_helpless_have_dexterity_0(plain):
    await arena(plain, hero="dex=14; reflex=5")
    await plain("/effect add target:Hero name:paralysed")
    assert await check_bonus(plain, "reflex") == 5 - 2 - 5


@pytest.mark.usefixtures("few_odds_samples")
async def test_ability_damage_rides_on_a_hit(plain):
    options = "weapon:bite +10 (1d1+9 plus 2d1 Con damage)"
    await arena(plain, foe=SCORES)
    assert await hit(plain, options, CRITICAL) == 20
    assert (plain["Foe"].score_losses[0].damage, plain["Foe"].max_hp) == (2, 192)
    await plain("/amend mod:1")
    assert plain["Foe"].score_losses[0].damage == 2
    assert not (await plain(f"/odds by:Hero target:Foe {options}")).data["exact"]


async def test_a_critical_doubles_a_touch_that_deals_only_ability_damage(plain):
    await arena(plain, foe=SCORES)
    assert await hit(plain, "weapon:touch +10 touch (3d1 Str damage)", CRITICAL) == 0
    assert plain["Foe"].score_losses[0].damage == 6


async def test_a_blow_that_a_guard_absorbs_carries_no_ability_damage(game):
    await arena(game, foe=SCORES)
    await hit(game, "weapon:bite +10 (1d1+9 plus 2d1 Con damage)")
    assert (game["Foe"].guarded, game["Foe"].score_losses) == (True, ())
