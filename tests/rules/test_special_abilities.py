"""Monsters' abilities and class features, from the numbers that a sheet prints."""

import pytest

from tests.rules.post import edit
from tests.support.combatants import effects

POISON = (
    "Poison (Ex) Bite-injury; save Fort DC 15; frequency 1/round for 3 rounds; "
    "effect 1d2 Str; cure 2 consecutive saves."
)


@pytest.fixture
async def arena(plain):
    await plain("""
        /encounter add name:Beast ac:10 hp:200 hd:8 bab:8 at:20
        @ana /encounter join name:Hero ac:10 hp:200 hd:6 bab:6 at:10 attacks:sword +20 (1d1)
    """)
    await plain(f"{edit('strength', 16, 'Hero')}\n{edit('constitution', 14, 'Hero')}")
    return plain


async def give(game, specials, attacks=None, to="Beast"):
    await game(edit("specials", specials, to))
    if attacks:
        await game(edit("attacks", attacks, to))


def strength_lost(combatant):
    return sum(loss.damage for loss in combatant.score_losses)


async def test_a_poison_ticks_for_its_duration_and_no_longer(arena):
    await give(arena, POISON, "bite +20 (1d1 plus poison)")
    await arena("/encounter start\n/attack target:Hero dice:10 2 d2=1")
    await arena("/next dice:2 d2=2\n/next")
    assert (effects(arena["Hero"]), strength_lost(arena["Hero"])) == (["poisoned"], 3)
    await arena("/next dice:2 d2=2")
    assert (effects(arena["Hero"]), strength_lost(arena["Hero"])) == ([], 5)


async def test_a_second_dose_is_harder_and_lasts_longer_and_a_failure_restarts_the_cure(arena):
    await give(arena, POISON, "2 bites +20 (1d1 plus poison)")
    await arena("/encounter start\n/fullattack target:Hero dice:10 10 2 16 d2=1,1")
    assert strength_lost(arena["Hero"]) == 2
    for die, poisoned in ((17, True), (16, True), (17, False)):
        await arena(f"/next dice:{die} d2=1\n/next")
        assert bool(effects(arena["Hero"])) == poisoned


async def test_a_disease_waits_for_its_onset_and_a_rest_plays_out_its_saves(arena):
    fever = "Disease (Ex) Bite-injury; save Fort DC 15; onset 1 day; frequency 1/day; "
    fever += "effect 3 Str; cure 1 save."
    await give(arena, fever, "bite +20 (1d1 plus disease)")
    await arena("/attack by:Beast target:Hero dice:10 2\n/rest hours:23")
    assert (effects(arena["Hero"]), strength_lost(arena["Hero"])) == (["diseased"], 0)
    assert "takes **3** Str" in (await arena("/rest hours:1 dice:2")).public
    await arena("/rest hours:24 dice:19")
    assert effects(arena["Hero"]) == []


async def test_an_onset_can_be_in_weeks(arena):
    fever = "Disease (Ex) Bite-injury; save Fort DC 15; onset 1 week; frequency 1/day; effect 3 Str"
    await give(arena, fever, "bite +20 (1d1 plus disease)")
    await arena("/attack by:Beast target:Hero dice:10 2")
    assert "Fortitude" not in (await arena("/rest hours:167")).public
    assert "takes **3** Str" in (await arena("/rest hours:1 dice:2")).public


async def test_the_undead_roll_no_save_against_poison(arena):
    await give(arena, POISON, "bite +20 (1d1 plus poison)")
    await arena(edit("type", "undead", "Hero"))
    said = await arena("/attack by:Beast target:Hero dice:10 1")
    assert "immune to **poison**" in said.public
    assert effects(arena["Hero"]) == []


async def test_a_blow_that_a_guard_absorbs_carries_no_poison(arena):
    await give(arena, POISON, "bite +0 (1d1 plus poison)")
    await arena("/rules set threshold:on\n/attack by:Beast target:Hero dice:15 1")
    assert (arena["Hero"].threshold, effects(arena["Hero"])) == (15, [])


async def test_a_foes_dc_stays_hidden_on_every_tick_and_after_it_leaves(arena):
    await give(arena, POISON.replace("15", "37"), "bite +20 (1d1 plus poison)")
    await arena("/encounter add name:Rat ac:10 hp:5 at:15\n/encounter start")
    told = [await arena("/attack target:Hero dice:10 2"), await arena("@ana /why")]
    await arena("/encounter remove name:Beast")
    told += [await arena("/next dice:2"), await arena("@ana /why")]
    assert all("poison" in said.text and "37" not in said.text for said in told)
    assert "37" in (await arena("/why")).private


@pytest.mark.parametrize(("dice", "levels", "gained"), [("10", 1, 5), ("20 20", 2, 10)])
async def test_energy_drain_is_doubled_by_a_critical(arena, dice, levels, gained):
    await give(arena, "energy drain (1 level, DC 14)", "slam +20 (1d1 plus energy drain)")
    await arena(f"/attack by:Beast target:Hero dice:{dice}")
    assert arena["Hero"].max_hp == 200 - 5 * levels
    assert arena["Beast"].temporary_hp == gained
    await arena("/rest hours:1")
    assert arena["Beast"].temporary_hp == 0


async def test_paralysis_spares_those_whom_its_block_excuses(arena):
    await give(
        arena, "paralysis (3 rounds, DC 30, elves are immune)", "claw +20 (1d1 plus paralysis)"
    )
    await arena("/attack by:Beast target:Hero dice:10 2")
    assert effects(arena["Hero"]) == ["paralysed"]
    await arena(f"/undo\n{edit('subtypes', 'elf', 'Hero')}\n/attack by:Beast target:Hero dice:10 2")
    assert effects(arena["Hero"]) == []


async def test_burn_deals_its_dice_and_sets_alight(arena):
    await give(arena, "burn (1d6, DC 30)", "slam +20 (1d1 plus burn)")
    await arena("/encounter start")
    assert await arena.damage("/attack target:Hero dice:10 2 d6=4 d4=1") == 5
    await arena("/next dice:d6=3\n/next\n/next")
    assert (arena["Hero"].hp, effects(arena["Hero"])) == (192, [])


@pytest.mark.parametrize(("dice", "damage"), [("10 10", 9), ("10 1", 1)])
async def test_rend_needs_both_claws(arena, dice, damage):
    await give(arena, "rend (2 claws, 1d1+6)", "2 claws +20 (1d1)")
    assert await arena.damage(f"/fullattack by:Beast target:Hero dice:{dice}") == damage


async def test_a_pounce_adds_the_rake_and_a_powerful_charge_has_its_own_damage(arena):
    await give(arena, "pounce, rake (2 claws +20, 1d1+1)", "bite +20 (1d1)")
    assert await arena.damage("/use by:Beast ability:pounce target:Hero dice:10 10 10") == 5
    assert await arena.damage("/fullattack by:Beast target:Hero dice:10") == 1
    await give(arena, "powerful charge (gore, 2d1+8)", "gore +20 (1d1)")
    assert await arena.damage("/attack by:Beast target:Hero using:charge dice:10") == 10


async def test_the_swallowed_take_damage_each_turn(arena):
    await give(arena, "swallow whole (1d1+4 acid damage, AC 15, 10 hp)")
    await arena("/encounter start\n/use ability:swallow target:Hero dice:20\n/next")
    assert (arena["Hero"].hp, effects(arena["Hero"])) == (195, ["swallowed"])


async def test_a_35_improved_grab_is_offered_as_a_tap(arena):
    await give(arena, "improved grab, constrict 1d1+4", "tentacle +20 (1d1)")
    said = await arena("/attack by:Beast target:Hero dice:10")
    assert said.control("Roll grab")
    await arena("/check kind:grab by:Beast target:Hero dice:20")
    assert (arena["Hero"].hp, effects(arena["Hero"])) == (194, ["grappled"])


async def test_whoever_saves_against_an_aura_need_not_save_again(arena):
    await give(arena, "stench (DC 15, 10 rounds)")
    await arena("/use by:Beast ability:stench target:Hero dice:19")
    assert (
        "already saved" in (await arena("/use by:Beast ability:stench target:Hero dice:1")).public
    )
    assert effects(arena["Hero"]) == []


async def test_what_a_block_leaves_out_comes_from_the_monster_rules_and_is_said(arena):
    await give(arena, "breath weapon (30-ft. cone, 4d1 fire)")
    told = (await arena("/action list by:Beast name:breath")).private
    assert "DC 14" in told
    assert "recharge in 1d4 rounds" in told
    assert await arena.damage("/use by:Beast ability:breath target:Hero dice:14") == 2


async def test_with_no_use_left_a_player_is_refused_and_the_gm_warned(arena):
    await give(arena, "lay on hands (1d1, 1/day)", to="Hero")
    await arena("/damage target:Hero amount:9\n@ana /use ability:lay")
    assert "no lay on hands left" in await arena.refused("@ana /use ability:lay")
    assert "Allowed" in (await arena("/use by:Hero ability:lay")).private
    await arena("/rest hours:8\n@ana /use ability:lay")


async def test_rage_lends_hit_points_costs_a_use_a_round_and_leaves_fatigue(arena):
    await give(arena, "rage (2 rounds/day)", to="Hero")
    await arena("/encounter start\n/next\n@ana /use ability:rage")
    assert (arena["Hero"].hp, arena["Hero"].max_hp) == (212, 212)
    assert await arena.damage("@ana /attack target:Beast dice:10") == 3
    await arena("/next\n/next")
    assert effects(arena["Hero"]) == ["rage"]
    said = await arena("/next\n/next")
    assert (arena["Hero"].hp, effects(arena["Hero"])) == (200, ["fatigued"])
    assert "for 4 rounds" in said.public


async def test_a_smite_is_doubled_on_its_first_hit_against_the_evil_undead(arena):
    await give(
        arena, "smite evil 1/day (+2 attack and AC, +6 damage)", "sword +20/+15 (1d1)", "Hero"
    )
    await arena(f"{edit('type', 'undead', 'Beast')}\n{edit('alignment', 'CE', 'Beast')}")
    await arena("@ana /use ability:smite target:Beast")
    assert await arena.damage("@ana /fullattack target:Beast dice:10 10") == 13 + 7
    assert await arena.damage("@ana /attack target:Beast dice:10") == 7


async def test_a_smite_is_wasted_on_the_neutral(arena):
    await give(arena, "smite evil 1/day (+2 attack and AC, +6 damage)", to="Hero")
    await arena("@ana /use ability:smite target:Beast")
    assert await arena.damage("@ana /attack target:Beast dice:10") == 1


async def test_a_channel_harms_or_heals_as_suits_its_first_target(arena):
    await give(arena, "channel positive energy 3/day (DC 15, 6d1)", to="Hero")
    await give(arena, "channel resistance +4")
    await arena(f"{edit('type', 'undead', 'Beast')}\n/damage target:Hero amount:10")
    await arena("@ana /use ability:channel target:Beast, Hero dice:11")
    assert (arena["Beast"].hp, arena["Hero"].hp) == (197, 190)
    await arena("@ana /use ability:channel target:Hero, Beast")
    assert (arena["Beast"].hp, arena["Hero"].hp) == (197, 196)


async def test_courage_lasts_while_the_bard_performs(arena):
    await give(arena, "bardic performance 9 rounds/day (inspire courage +2)", to="Hero")
    await arena("@ana /use ability:bardic target:Hero, Beast")
    assert await arena.damage("@ana /attack target:Beast dice:10") == 3
    await arena("@ana /use ability:bardic")
    assert effects(arena["Hero"]) + effects(arena["Beast"]) == []


async def test_a_stunning_fist_is_spent_even_by_a_miss(arena):
    await give(arena, "stunning fist (2/day, DC 30)", "unarmed strike +20 (1d1)", "Hero")
    await arena("@ana /attack target:Beast using:stunning fist dice:1")
    await arena("@ana /use ability:stunning target:Beast dice:10 2")
    assert effects(arena["Beast"]) == ["stunned"]
    assert "left" in await arena.refused("@ana /attack target:Beast using:stunning fist")


@pytest.mark.parametrize(
    ("setup", "using", "damage"),
    [
        ("/effect add target:Beast name:stunned", "none", 4),
        ("/effect add target:Beast name:blur", "flank", 1),
        (edit("feats", "all-around vision", "Beast"), "flank", 1),
        (edit("type", "ooze", "Beast"), "flat-footed", 1),
    ],
)
async def test_when_sneak_attack_applies(arena, setup, using, damage):
    await give(arena, "sneak attack +3d1", to="Hero")
    await arena(setup)
    assert await arena.damage(f"@ana /attack target:Beast using:{using} dice:10 d100=99") == damage


async def test_any_other_ability_is_announced_and_spent_and_its_text_is_private(arena):
    await give(
        arena,
        "Lure (Su) Once per day it sings, and listeners must make a DC 15 Will save or follow it.",
    )
    said = await arena("/use by:Beast ability:lure target:Hero dice:3")
    assert said.data["automated"] is False
    assert "Failure" in said.public
    assert "follow it" in said.private
    assert "follow it" not in said.public


async def test_odds_count_what_a_hit_sets_off(arena, monkeypatch):
    monkeypatch.setattr("fullround_rules.analysis.odds.SAMPLES", 1_000)
    await give(arena, "rend (2 claws, 1d1+19)", "2 claws +50 (1d1)")
    odds = (await arena("/odds by:Beast target:Hero")).data
    assert not odds["exact"]
    # Three standard errors. A rend that needed only one claw would add 1.9.
    assert odds["mean"] == pytest.approx(0.95**2 * 20 + 2 * 0.9975, abs=0.6)


async def test_a_simulated_caster_blasts_and_a_simulated_dragon_breathes(arena):
    await give(arena, "breath weapon (30-ft. cone, DC 99, 99d1 fire, usable every 1d2 rounds)")
    breathing = (await arena("/simulate fights:20")).data["rules"]
    await arena(edit("spells", "Spells Known (CL 10th) 3rd (99/day)-fireball (DC 99)", "Hero"))
    await arena(edit("specials", "none", "Beast"))
    blasting = (await arena("/simulate fights:20")).data["rules"]
    assert (breathing["p_victory"], blasting["p_victory"]) == (0, 1)
    assert max(breathing["rounds"], blasting["rounds"]) < 9


async def test_a_swarm_cannot_start_a_grapple(arena):
    await arena(edit("subtypes", "swarm", "Hero"))
    assert "no body" in await arena.refused("@ana /check kind:grapple target:Beast")


async def test_being_pinned_replaces_the_grapples_penalty_to_ac(arena):
    await arena("/effect add target:Hero name:grappled\n/effect add target:Hero name:pinned")
    assert ["Hero", "200", "6"] in map(
        str.split, (await arena("/encounter show")).private.splitlines()
    )
