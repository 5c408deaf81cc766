"""What the bot does not know is said, and is never made up."""

import pytest

from tests.rules.printed import add


@pytest.mark.parametrize(("button", "hp"), [("Apply as damage", 143), ("Apply as healing", 157)])
async def test_an_unknown_abilitys_dice_wait_for_a_button(plain, button, hp):
    await add(plain, offence="Special Attacks ember touch (2d6 fire, 3/day)")
    await plain("/damage target:Hero amount:50")
    said = await plain("/use by:Subject ability:ember touch target:Hero dice:d6=3,4")
    assert plain["Hero"].hp == 150
    await plain.tap(said, button)
    assert plain["Hero"].hp == hp
    assert not (await plain.tap(said, button)).reply.ok


async def test_an_unknown_ability_deals_the_damage_that_its_text_states(plain):
    await add(
        plain,
        offence="Special Attacks ember touch (2d6 fire)",
        rest="SPECIAL ABILITIES\nEmber Touch (Su) A creature that it touches takes fire damage.",
    )
    await plain("/use by:Subject ability:ember touch target:Hero dice:d6=3,4")
    assert plain["Hero"].hp == 193


async def test_a_number_never_given_is_marked_until_it_is(plain):
    await add(plain)
    await plain("/encounter add name:Thug ac:14 hp:30 hd:2 ally:true")
    save, ray = "/check by:Thug kind:will", "/cast by:Hero spell:ray of frost target:Thug dice:2"
    assert "Thug: Will assumed" in (await plain(save)).public
    assert "Thug: touch AC assumed" in (await plain(ray)).public
    assert "assumed" not in (await plain("/attack by:Hero target:Thug dice:2")).public
    await plain("/encounter edit target:Thug field:will value:0")
    await plain("/encounter edit target:Thug field:touch value:11")
    assert "assumed" not in (await plain(save)).public + (await plain(ray)).public


@pytest.mark.parametrize(
    ("field", "first", "edit", "kept"),
    [
        ("skills", "Climb +3, Swim +2", "+Stealth +4, -swim", ["climb", "stealth"]),
        ("specials", "rend (2 claws, 1d6)", "+sneak attack +2d6", ["rend", "sneak attack"]),
        ("spells", "1st-bless (2), doom", "-doom, +shield", ["bless", "shield"]),
    ],
)
async def test_an_edit_keeps_the_rest_of_a_list(plain, field, first, edit, kept):
    await add(plain)
    for value in (first, edit):
        await plain(f"/encounter edit target:Subject field:{field} value:{value}")
    assert [each.name for each in getattr(plain["Subject"].sheet, field)] == kept


async def test_attacks_and_dr_are_lists_too(plain):
    await add(plain, defences="DR 5/magic")
    await plain("/encounter edit target:Subject field:attacks value:+sling +2 (1d4)")
    await plain("/encounter edit target:Subject field:dr value:+2/-")
    sheet = plain["Subject"].sheet
    assert [routine[0].name for routine in sheet.routines] == ["club", "sling"]
    assert list(map(str, sheet.dr)) == ["5/magic", "2/—"]
    assert "has no" in await plain.refused("/encounter edit target:Subject field:spells value:-fly")


async def test_sneak_attack_typed_after_a_weapon_is_rolled_when_it_applies(plain):
    await add(plain)
    await plain(
        "/encounter add name:Pip ac:9 hp:9 hd:7 attacks:rapier +10 1d1+3 18-20, sneak attack 4d1"
    )
    assert await plain.damage("/attack by:Pip target:Hero dice:10") == 4
    assert await plain.damage("/attack by:Pip target:Hero using:flank dice:10") == 8


@pytest.mark.parametrize(
    "line",
    ["Rapid Shot longbow +6/+6 (1d1)", "longbow (Rapid Shot) +6/+6 (1d1)", "longbow +6/+6 (1d1)"],
)
async def test_a_line_that_holds_rapid_shot_does_not_take_it_again(plain, line):
    await add(plain, offence=f"Ranged {line}")
    full = "/fullattack by:Subject target:Hero weapon:longbow using:rapid shot dice:"
    assert await plain.damage(full + "4 4 4") == 2
    assert await plain.damage(full + "10 10 10") == 2


async def test_a_weapon_from_the_table_follows_its_wielders_size(plain):
    await plain("@pip /character set name:Pim level:1 bab:1 strength:10 rolled_hp:10")
    await plain("@pip /character weapon weapon:greatsword")
    await plain("@pip /character weapon weapon:club damage:1d6")
    await plain("@pip /character set name:Pim size:Small\n@pip /encounter join name:Pim")
    assert [routine[0].damage for routine in plain["Pim"].sheet.routines] == ["1d10", "1d6"]


@pytest.mark.parametrize(("die", "lost"), [(14, []), (13, [3])])
async def test_a_rider_allows_the_save_in_its_bracket(plain, die, lost):
    await add(plain, melee="bite +5 (1d1 plus 1d4 Str damage [DC 14 Fort negates])")
    await plain(f"/attack by:Subject target:Hero dice:10 {die} d4=3")
    assert [loss.damage for loss in plain["Hero"].score_losses] == lost
