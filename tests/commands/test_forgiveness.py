"""What people really type, and the slips they make."""

import pytest

from tests.support.game import CINEMATIC

RATS = (
    "/encounter add name:Rat ac:12 hp:5 at:17 count:3 group:on attacks:bite +1 1d2 or claw +1 1d2"
)


@pytest.mark.parametrize(
    ("typed", "hurt"),
    [("me", ["Pip"]), ("rats", ["Rat 1", "Rat 2", "Rat 3"]), ("ra 2 and wolf", ["Rat 2", "Wolf"])],
)
async def test_target_words(fight, typed, hurt):
    await fight(f"{RATS}\n@bo /damage target:{typed} amount:1")
    assert [c.name for c in fight.encounter.combatants if c.hp < c.max_hp] == hurt


async def test_a_lone_number_is_not_taken_for_a_tiny_ac(fight):
    await fight(RATS)
    assert "Rat 2" in await fight.refused("@bo /attack target:2")


async def test_a_group_moves_saves_and_attacks_together(fight):
    await fight(f"{RATS}\n/encounter edit target:Rat field:initiative value:18\n/next")
    assert [c.name for c in fight.encounter.acting] == ["Rat 1", "Rat 2", "Rat 3"]
    assert (await fight("/check kind:will dc:10 by:rats dice:9 10 11")).public.count("Success") == 2
    await fight("/effect add target:Rat 2 name:stunned")
    for name in ("Rat 1", "Rat 3"):
        assert (await fight("/attack target:Pip dice:2")).public.startswith(f"**{name}**")


async def test_the_picker_keeps_the_weapon_and_survives_an_undo(fight):
    await fight(f"{RATS}\n/next")
    pip, picker = str(fight["Pip"].id), await fight.press("attack")
    picker = await fight.choose(picker, "Change the attack", "Full attack: claw")
    picker = await fight.press(picker.control("Attack whom?"), pip)
    assert "**Rat 2** · Full attack: claw" in picker.private
    await fight("/undo")
    picker = await fight.press(picker.control("Act as someone else…"), str(fight["Rat 1"].id))
    assert "**Rat 1**" in (await fight.press(picker.control("Attack whom?"), pip)).public


async def test_joining_again_corrects_a_typed_character(fight):
    await fight(
        "/damage target:Pip amount:5\n@bo /encounter join name:pip saves:Fort +1, Ref +6, Will -1"
    )
    await fight("@bo /encounter join name:Pip ac:17 hp:26")
    pip = fight["Pip"]
    assert (pip.hp, pip.max_hp, pip.sheet.will, len(pip.sheet.routines)) == (15, 26, -1, 2)
    assert "taken" in await fight.refused("@ana /encounter join name:Pip ac:10 hp:1")


async def test_the_name_alone_brings_reinforcements(fight):
    await fight("/damage target:Orc amount:5\n/encounter add name:orc")
    assert (fight["Orc 2"].hp, fight["Orc 2"].sheet) == (50, fight["Orc"].sheet)


async def test_numbers_are_never_lost_to_a_form(fight):
    assert "need a name" in await fight.refused("@cy /encounter join ac:18 hp:40")
    assert (await fight.attempt("@cy /encounter join at:30")).reply.form.control.options == "at=30"


async def test_editing_converted_hit_points_points_to_the_unconverted(game):
    await game(CINEMATIC)
    await game("@ana /encounter join name:Brakka ac:18 hp:40 hd:5")
    assert "base_hp" in (await game("@ana /encounter edit target:me field:hp value:40")).private
    await game("@ana /undo\n@ana /encounter edit target:me field:base_hp value:50")
    assert game["Brakka"].max_hp == 20


async def test_hiding_a_foe_again(fight):
    await fight("/encounter reveal name:Orc\n/encounter reveal name:Orc hide:on")
    assert (fight["Orc"].revealed, fight["Orc"].unseen) == ((), False)
    assert "unseen" in (await fight("/encounter reveal name:Orc hide:on")).private
    assert fight["Orc"].unseen


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("/effect add target:Orc name:shaken 1d4 rounds", "rounds:2"),
        ("/effect add target:Orc name:bless, haste", "one effect at a time"),
        ("/effect add target:Orc name:power attack", "name:power attack 2"),
        ("/check kind:juggling", "/roll"),
        ("/attack target:Orc using:sneak attack", "damage as extra"),
        ("/encounter edit target:Orc field:hp value:+3", "/heal"),
    ],
)
async def test_near_misses_get_the_right_advice(fight, line, advice):
    assert advice in await fight.refused(line)


async def test_a_save_that_negates(fight):
    assert (
        await fight.damage("/damage target:Orc, Wolf amount:9 save:will 14 negates dice:14 13") == 9
    )


async def test_autocomplete_keeps_a_typed_size(fight):
    assert await fight.suggest("using", "flank, pow 3") == ["flank, power attack 3"]


async def test_why_explains_the_last_change(fight):
    await fight("@ana /attack target:Orc dice:9")
    assert "+6 staff" in (await fight("@bo /why")).private
