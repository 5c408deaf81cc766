"""`turns:blocks`: neighbours on one side share a turn."""

import pytest

SET_UP = """
/rules set preset:plain turns:blocks
/encounter add name:Orc ac:17 hp:50 hd:4 at:5 attacks:club +5 (1d1)
/encounter add name:Wolf ac:17 hp:50 hd:4 at:4 attacks:bite +5 (1d1)
@ana /encounter join name:Brakka ac:18 hp:40 hd:5 at:20 attacks:axe +5 (1d1+9)
@bo /encounter join name:Pip ac:18 hp:40 hd:5 at:15 attacks:rapier +5 (1d1+2)
"""


@pytest.fixture
async def party(game):
    await game(SET_UP)
    return game


def up(game):
    return [c.name for c in game.encounter.acting]


async def test_a_player_who_is_done_cannot_end_the_others_turn(party):
    await party("/encounter start\n@ana /next")
    assert "Pip is up" in await party.refused("@ana /next")
    await party("@bo /next")
    assert up(party) == ["Orc", "Wolf"]


async def test_every_member_ticks_as_the_block_begins_and_only_then(party):
    await party("/effect add target:party name:bleed 2\n/encounter start")
    assert (party["Brakka"].hp, party["Pip"].hp) == (38, 38)
    await party("@ana /next\n@bo /next")
    assert (party["Brakka"].hp, party["Pip"].hp) == (38, 38)


async def test_a_later_members_effect_lasts_until_the_block_comes_round(party):
    await party("/encounter start\n@bo /effect add target:Orc name:shaken rounds:1\n/next")
    assert party["Orc"].effects
    await party("/next")
    assert not party["Orc"].effects


@pytest.mark.parametrize(("damage", "acting"), [(0, ["Brakka"]), (6, ["Brakka", "Pip"])])
async def test_only_a_foe_on_its_feet_parts_two_allies(party, damage, acting):
    await party("/encounter add name:Rat ac:10 hp:5 hd:1 at:17")
    await party(f"/encounter edit target:Rat field:hp value:{5 - damage}\n/encounter start")
    assert up(party) == acting


async def test_nobody_waits_for_a_fallen_ally(party):
    await party("/damage target:Brakka amount:42\n/encounter start")
    assert up(party) == ["Pip"]


async def test_a_member_who_delays_steps_back_in_without_the_others(party):
    await party("/encounter start\n@bo /encounter delay")
    assert up(party) == ["Brakka"]
    await party("@ana /next\n@bo /encounter delay")
    assert up(party) == ["Pip"]
    await party("@bo /next")
    assert (party.encounter.round, up(party)) == (1, ["Orc", "Wolf"])


async def test_the_block_passes_when_its_last_waiting_member_leaves(party):
    await party("/encounter start\n@ana /next\n@bo /encounter remove name:Pip")
    assert up(party) == ["Orc", "Wolf"]


async def test_a_later_member_makes_a_full_attack_on_its_own_turn(party):
    await party("/encounter start\n@bo /fullattack target:Orc")
    assert party["Pip"].attacked_round == 1


async def test_a_blocks_one_post_says_who_is_done_and_mentions_the_rest(party):
    started = await party("/encounter start")
    assert len(started.post.pings) == 2
    await party("@bo /attack target:Orc dice:15")
    said = await party.tap(started, "End turn", "bo")
    assert [post.number for post in said.reply.posts] == [started.reply.entry]
    assert said.post.text.endswith("**Brakka**\n✅ Done: Pip")
    assert said.post.notice.count("<@") == 1
    assert not said.reply.private


async def test_a_fix_leaves_those_who_are_done_as_they_were(party):
    await party("/encounter start\n@bo /attack target:Orc dice:11\n@bo /next\n@bo /amend mod:1")
    assert (party["Orc"].hp, up(party)) == (47, ["Brakka"])


async def test_prose_is_posted_with_the_roll_as_text_and_survives_a_fix(party):
    box = (await party("/encounter start")).control("Write prose")
    await party("@ana /attack target:Orc dice:11")
    prose = "# She **charges**.\n\n@everyone <@1> watches."
    await party.press(box, answers={"prose": prose}, user="ana")
    post = (await party("@ana /amend mod:1")).post
    assert "**Brakka** → **Orc**" in post.text
    assert "> \\# She \\*\\*charges\\*\\*.\n> \n> @\u200beveryone" in post.text
    assert post.text.count("charges") == 1
    too_long = await party.press(box, answers={"prose": "x" * 1_501}, user="ana")
    assert "1,500" in too_long.private


@pytest.mark.real_database
async def test_prose_is_forgotten_with_its_writer(party):
    box = (await party("/encounter start")).control("Write prose")
    await party("@bo /attack target:Orc")
    await party.press(box, answers={"prose": "A secret sorrow."}, user="ana")
    await party("@bo /amend mod:1")
    assert "sorrow" in (await party("/encounter log")).private
    await party("@ana /forget what:me confirm:true")
    async with party.database.reading(party.player.place) as journal:
        assert "sorrow" not in repr([each.decoded() for each in await journal.latest(99)])


async def test_a_gm_with_a_character_in_the_block_ends_its_turn_and_not_the_players(party):
    await party("/encounter join name:Sage ac:18 hp:40 at:14 attacks:axe +5 (1d1+9)")
    panel = await party.tap(await party("/encounter start"), "Attack")
    assert not any("together" in label for label in panel.buttons)
    await party("/next")
    assert up(party) == ["Brakka", "Pip"]


async def test_again_in_a_block_repeats_only_the_callers_attack(party):
    await party("/encounter start\n@ana /attack target:Orc\n@bo /attack target:Wolf\n/next")
    card = await party("/next")
    assert not (await party.tap(card, "Again: your last attack")).reply.ok
    assert "**Pip** → **Wolf**" in (await party.tap(card, "Again", "bo")).public
    assert party["Brakka"].attacked_round == 1
