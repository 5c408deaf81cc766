"""The gear and buffs that a sheet's totals already hold."""

from fullround_rules.model.abilities.effect import condition
from fullround_rules.model.state import Combatant
from fullround_rules.readers.statblock import read_statblocks
from fullround_rules.records import changed
from tests.rules.arena import effects
from tests.rules.printed import add, block, numbers


async def swing(game, weapon=""):
    """The attack's total on a 10, and its damage."""
    said = await game(f"/attack by:Subject target:Hero {weapon} dice:10")
    return int(said.public.split("= **")[1].split("*")[0]), said.data["damage"]


async def test_a_spell_adds_only_what_it_has_over_gear(plain):
    await add(plain, rest="Gear belt of physical might +2 (Str, Con), +1 chain shirt")
    await plain("/cast by:Subject spell:bull's strength\n/cast by:Subject spell:cat's grace")
    await plain("/cast by:Subject spell:magic vestment caster_level:12")
    now = numbers(plain)
    assert (now["scores"]["strength"], now["scores"]["dexterity"], now["ac"]) == (18, 14, 14)


async def test_an_ended_buff_uncovers_the_gear_beneath_it_and_can_be_cast_again(plain):
    await add(
        plain,
        ac="14, touch 10, flat-footed 14 (+4 mage armor)",
        rest="Gear bracers of armor +1",
    )
    await plain("/effect remove target:Subject name:mage armor")
    assert (numbers(plain)["ac"], numbers(plain)["touch"]) == (11, 10)
    await plain("/cast by:Subject spell:mage armor")
    assert numbers(plain)["ac"] == 14


async def test_printed_defences_end_with_their_spells(plain):
    await add(
        plain,
        defences="DR 10/adamantine (30 points); Resist cold 5, fire 20",
        offence="Base Statistics Without stoneskin and resist energy, he has Resist cold 5.",
    )
    assert effects(plain, "Subject") == ["stoneskin 30", "resist energy fire 20"]
    assert await plain.damage("/attack by:Hero target:Subject dice:10") == 2
    await plain("/effect remove target:Subject name:all")
    assert await plain.damage("/attack by:Hero target:Subject dice:10") == 12
    assert await plain.damage("/damage target:Subject amount:8 fire") == 8
    assert await plain.damage("/damage target:Subject amount:8 cold") == 3


async def test_a_rage_removed_before_the_fight_was_never_begun(plain):
    await add(plain, ac="8, touch 8, flat-footed 8 (-2 rage)")
    await plain("/effect remove target:Subject name:rage")
    now = numbers(plain)
    assert (now["effects"], now["ac"], now["max_hp"], now["saves"]["will"]) == ([], 10, 44, 0)


async def test_printed_temporary_hit_points_are_not_lost_twice(plain):
    await add(plain, offence="Base Statistics Without false life, he has hp 48.")
    await plain("/damage target:Subject amount:20\n/effect remove target:Subject name:false life")
    assert (plain["Subject"].hp, plain["Subject"].max_hp) == (40, 48)


async def test_a_printed_weapon_buff_leaves_a_masterwork_weapon(plain):
    await add(
        plain,
        melee="+1 mace +8 (1d1+4)",
        offence="Base Statistics Without magic weapon, he has Melee mwk mace +8 (1d1+3).",
        rest="Gear masterwork mace",
    )
    assert await swing(plain) == (18, 5)
    await plain("/effect remove target:Subject name:magic weapon")
    assert await swing(plain) == (18, 4)


async def test_printed_haste_takes_its_attack_with_it(plain):
    await add(plain, melee="club +9/+9/+4 (1d1)", offence="Base Statistics Without haste, AC 9.")
    full = "/fullattack by:Subject target:Hero dice:10 10 10 10"
    assert await plain.damage(full) == 3
    await plain("/effect remove target:Subject name:haste")
    assert await plain.damage(full) == 2


async def test_before_combat_buffs_that_the_totals_do_not_show_are_offered(plain):
    said = await add(
        plain,
        ac="14, touch 10, flat-footed 14 (+4 armor)",
        offence="TACTICS\nBefore Combat He casts mage armor and heroism.",
    )
    assert effects(plain, "Subject") == ["mage armour"]
    assert "not in these totals** heroism" in said.private


async def test_a_weapon_buff_is_on_the_weapon_chosen(plain):
    await add(plain, melee="club +5 (1d1+3) or dagger +5 (1d1+3)")
    await plain("/cast by:Subject spell:greater magic weapon caster_level:8 choice:dagger")
    assert await swing(plain, "weapon:club") == (15, 4)
    assert await swing(plain, "weapon:dagger") == (17, 6)
    assert "no manufactured weapon" in await plain.refused(
        "/cast by:Subject spell:magic weapon choice:axe"
    )


async def test_the_weaker_casting_takes_over_if_it_lasts_longer(plain):
    await add(plain)
    await plain("/effect add target:Subject name:barkskin 2 duration:2 hours")
    await plain("/effect add target:Subject name:barkskin 5 duration:10 minutes")
    assert numbers(plain)["ac"] == 15
    await plain("/rest hours:1")
    assert numbers(plain)["ac"] == 12


def test_a_sheet_with_no_record_of_its_buffs_still_ignores_a_second_casting():
    sheet = read_statblocks(block(ac="14 (+4 mage armor)"))[0].sheet
    old = Combatant(1, "Old", changed(sheet, buffs=()), 1, 1, effects=(condition("mage armour"),))
    assert "ac" not in old.features.sources


async def test_a_foes_printed_buffs_are_kept_from_players(plain):
    await add(plain, ally=False, ac="14, touch 10, flat-footed 14 (+4 mage armor)")
    assert "mage armour" in (await plain("/encounter show")).private
    assert "mage armour" not in (await plain("@pip /encounter show")).text


async def test_buffs_named_in_the_ac_line_have_the_size_printed_there(plain):
    await add(plain, ac="17, touch 10, flat-footed 17 (+3 barkskin, +4 shield spell)")
    assert effects(plain, "Subject") == ["barkskin 3", "shield"]
    await plain("/effect remove target:Subject name:all")
    assert numbers(plain)["ac"] == 10
