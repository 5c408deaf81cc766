"""Numbers that apply only sometimes."""

import pytest

from tests.rules.printed import add, numbers


async def will(game, options):
    return (await game(f"/check by:Subject kind:will dice:10 {options}")).data["totals"][0]


@pytest.mark.parametrize(
    ("printed", "against", "total"),
    [
        ("; +2 vs. poison, spells, and spell-like abilities", "poison, spells", 14),
        ("; +2 vs. enchantments, +1 vs. fear", "bane", 15),
        ("; +2 vs. enchantments", "cause fear", 12),
        ("; +2 vs. illusions", "color spray", 14),
        (" (+6 vs. charm effects)", "charm", 16),
        (" (+1 vs. fear)", "fear", 13),
        (" (+4 vs. disease and mind-affecting effects)", "charm", 16),
        ("; -2 vs. fire", "fireball", 10),
        ("; +3 vs. hiccups", "hiccups", 15),
    ],
)
async def test_a_save_takes_the_bonuses_against_what_it_names(plain, printed, against, total):
    await add(plain, saves=printed)
    assert await will(plain, f"vs:{against}") == total
    assert await will(plain, "") == 12


async def test_a_later_save_is_still_against_the_spells_school(plain):
    await add(plain, saves="; +2 vs. enchantments")
    await plain("/encounter edit target:Hero field:initiative value:30\n/encounter start")
    await plain("/cast by:Hero spell:hold person target:Subject dc:14 dice:2")
    assert numbers(plain)["effects"] == ["paralysed"]
    await plain("/next dice:10")
    assert numbers(plain)["effects"] == []


async def test_an_undecided_bonus_is_named_only_where_it_could_turn_the_roll(plain):
    await add(plain, saves="; +2 vs. divine")
    cast = "/cast by:Hero spell:doom target:Subject dc:14 dice:"
    assert "divine" not in (await plain(cast + "12")).public
    assert "+2 vs. divine not counted" in (await plain(cast + "10")).public
    await plain("/undo")
    assert "divine" not in (await plain(cast + "9")).public


async def test_players_are_not_told_the_size_of_a_foes_bonus(plain):
    await add(plain, ally=False, saves="; +7 vs. divine")
    card = (await plain("/cast by:Hero spell:doom target:Subject dc:14 dice:10")).public
    assert "a modifier vs. divine not counted" in card
    assert "+7" not in card


async def test_printed_maneuver_totals_already_hold_their_feats_and_grab(plain):
    await add(plain, cmb="+6 (+8 trip, +10 grapple)", rest="Feats Improved Trip")
    for kind, total in (("trip", 10), ("grab", 12), ("disarm", 8)):
        said = await plain(f"/check by:Subject kind:{kind} target:Hero dice:2")
        assert said.data["totals"] == [total]


async def test_a_printed_cmd_counts_against_each_maneuver_that_it_lists(plain):
    await add(plain, cmd="16 (20 vs. bull rush or disarm, can't be tripped)")
    for kind, told in (("bull rush", "vs 20"), ("sunder", "vs 16"), ("trip", "immune")):
        assert told in (await plain(f"/check by:Hero kind:{kind} target:Subject dice:2")).public


@pytest.mark.parametrize("dr", ["10/magic vs. ranged", "10/magic (ranged weapons only; 50 points)"])
async def test_dr_against_ranged_weapons_stops_only_those(plain, dr):
    await add(plain, defences=f"DR {dr}")
    assert await plain.damage("/attack by:Hero target:Subject weapon:longbow dice:10") == 2
    assert await plain.damage("/attack by:Hero target:Subject weapon:longsword dice:10") == 12


async def test_dr_that_is_not_understood_is_not_applied(plain):
    said = await add(plain, defences="DR 10/magic and moonlight")
    assert "Not understood" in said.text
    assert await plain.damage("/attack by:Hero target:Subject dice:10") == 12


async def test_ac_against_ranged_attacks_and_against_what_the_bot_cannot_see(plain):
    await add(plain, ac="20, touch 20, flat-footed 20 (+2 vs. ranged attacks, +1 vs. charges)")
    assert await plain.damage("/attack by:Hero target:Subject weapon:longbow dice:11") == 0
    said = await plain("/attack by:Hero target:Subject weapon:longsword dice:10")
    assert said.data["damage"] == 12
    assert "+1 vs. charges not counted" in said.public


@pytest.mark.parametrize(
    ("sense", "effect", "damage"),
    [
        ("true seeing", "displacement", 4),
        ("true seeing", "invisible", 4),
        ("true seeing", "mirror image 8", 4),
        ("see invisibility", "blur", 0),
        ("blindsense 30 ft.", "invisible", 0),
    ],
)
async def test_senses_pierce_what_the_rules_say(plain, sense, effect, damage):
    await add(plain, senses=sense)
    await plain(f"/effect add target:Hero name:{effect}")
    assert await plain.damage("/attack by:Subject target:Hero dice:15 d100=1 d9=9") == damage


async def test_a_sense_that_needs_the_table_is_named_on_a_concealed_blow(plain):
    await add(plain, senses="darkvision 60 ft., mist vision")
    said = await plain("/attack by:Subject target:Hero using:concealment dice:15 d100=1")
    assert "Subject: mist vision not counted" in said.public
    assert "darkvision 60 ft. not counted" in said.public
    await plain("/effect add target:Hero name:blur")
    assert "darkvision" not in (await plain("/attack by:Subject target:Hero dice:15 d100=1")).public
