from dataclasses import replace

import pytest

from fullround.storage.models import Place


@pytest.mark.parametrize(
    "line",
    [
        "/encounter add name:Bat ac:12 hp:5",
        "/encounter add",
        "/encounter end",
        "/encounter reveal name:Orc",
        "/rules set a20:on",
        "/rules chart name:fumbles reset:on",
        "/encounter edit target:Orc field:hp value:1",
        "/encounter edit target:Pip, Ilse field:hp value:1",
        "/encounter edit target:Pip field:side value:foe",
        "/encounter remove name:Ilse",
        "/attack by:Ilse target:Orc",
        "/heal by:Ilse target:Pip amount:1",
        "/check by:Orc kind:will",
        "/damage target:Orc amount:1 direct:on",
        "/next",
        "/encounter delay name:Ilse",
        "/undo",
        "/encounter gm add:@bo",
        "/encounter gm take_over:on",
    ],
)
async def test_a_player_may_not(fight, line):
    assert await fight.refused(f"@bo {line}")


async def test_a_player_acts_out_of_turn_and_looks_after_their_own(fight):
    await fight(
        """
        @bo /attack target:Orc dice:10 d4=2
        @bo /damage target:Orc amount:3
        @bo /effect add target:Orc name:prone
        @bo /encounter edit target:Pip field:hp value:7
        """
    )
    assert (fight["Orc"].hp, fight["Pip"].hp) == (45, 7)


@pytest.mark.parametrize(
    "line", ["/attack target:Orc weapon:club +9 (1d6)", "/damage target:Orc amount:5"]
)
async def test_an_onlooker_must_join_first(fight, line):
    assert "Join first" in await fight.refused(f"@cy {line}")


async def test_a_limit_refuses_a_player_and_warns_the_gm(fight):
    await fight("/effect add target:Pip name:stunned")
    assert "stunned" in await fight.refused("@bo /attack target:Orc")
    said = await fight("/attack by:Pip target:Orc")
    assert "stunned" in said.private
    assert "stunned" not in said.public


async def test_the_gm_can_forbid_entered_dice(fight):
    await fight("/rules set manual_dice:off")
    await fight.refused("@ana /attack target:Orc dice:20")
    assert "entered by hand" in (await fight("/attack target:Orc dice:2")).public


async def test_with_several_characters_the_one_who_is_up_acts(fight):
    await fight("@ana /encounter join name:Hawk ac:14 hp:8 at:1 attacks:talon +4 (1d4)")
    assert "Ilse" in (await fight("@ana /attack target:Orc")).public
    await fight("/next")
    assert "several" in await fight.refused("@ana /attack target:Orc")


async def test_the_first_to_add_a_foe_is_the_gm_and_the_channel_is_told(game):
    await game.refused("@ana /encounter add name:Nothing")
    said = await game("@bo /encounter add name:Orc ac:15 hp:9 hd:1")
    assert "**bo** is the GM" in said.public
    assert "GM: **bo**" in said.post.text
    await game.choose(said, "Choose the game", "Game: Plain d20", user="bo")
    assert not game.encounter.rules.on("threshold")
    assert not (await game.choose(said, "Choose the game", "Game: All four", user="ana")).reply.ok


async def test_co_gms_stepping_down_and_taking_over(fight):
    await fight("/encounter gm add:@bo\n/encounter gm step_down:on\n@bo /next")
    await fight.refused("/next")
    admin = replace(fight.player.caller("cy"), manages_channel=True)
    assert (await fight.table.run(admin, "encounter gm", {"take_over": True})).ok
    await fight.refused("@bo /encounter end")
    await fight("@cy /encounter end")


@pytest.mark.real_database
async def test_a_thread_starts_with_its_parents_gms_and_rules_and_then_goes_its_own_way(fight):
    def in_thread(user):
        return replace(fight.player.caller(user), channel=7, parent=fight.player.place.channel)

    bat = {"name": "Bat", "ac": 12, "hp": 5}
    assert not (await fight.table.run(in_thread("ana"), "encounter add", bat)).ok
    assert (await fight.table.run(in_thread("gm"), "encounter add", bat)).ok
    await fight("/rules set a20:on")
    thread = await fight.table.encounter(Place(fight.player.place.guild, 7))
    assert [c.name for c in thread.combatants] == ["Bat"]
    assert (thread.rules.on("threshold"), thread.rules.on("a20")) == (False, False)


async def test_another_server_reaches_nothing_even_with_the_same_channel_id(fight):
    why = (await fight("@ana /attack target:Orc")).control("Why?")
    abroad = replace(fight.player.caller("gm"), guild=2)
    assert "Orc" not in (await fight.table.run(abroad, "encounter show", {})).private[0].text
    assert not (await fight.table.press(abroad, why)).ok


@pytest.mark.parametrize(
    ("line", "credited"),
    [
        ("/damage target:Pip amount:1", True),
        ("/damage target:Pip amount:1 by:nobody", False),
        ("/damage target:Orc amount:1", False),
        ("/heal target:Wolf amount:1", True),
        ("/heal target:Pip amount:1", False),
        ("/heal target:Pip amount:1 by:Orc", True),
    ],
)
async def test_the_gm_acts_as_whoever_is_up_unless_that_would_be_absurd(fight, line, credited):
    said = await fight(f"/next\n/next\n{line}")
    assert said.public.startswith("**Orc**") == credited


async def test_only_the_gm_may_be_nobody_and_a_creature_of_that_name_comes_first(fight):
    await fight.refused("@ana /damage target:Orc amount:1 by:nobody")
    await fight("/encounter add name:Nobody ac:10 hp:9")
    assert (await fight("/damage target:Pip amount:1 by:nobody")).public.startswith("**Nobody**")


async def test_the_fallen_attempt_no_maneuvers(fight):
    await fight("/damage target:Pip amount:25")
    assert "no state" in await fight.refused("@bo /check kind:trip target:Orc")
