import asyncio

import pytest


@pytest.mark.real_database
async def test_one_undo_restores_everything_and_takes_the_card_away(game):
    await game("/encounter add name:Orc ac:13 hp:50 hd:3 count:2")
    await game("@ana /encounter join name:Ilse ac:12 hp:30 hd:6 attacks:axe +12 (1d8)")
    before = game.encounter
    said = await game("@ana /attack target:Orc 1 dice:20 15 1")
    await game.table.remember_messages(game.player.place, {said.reply.entry: (77,)})
    assert game["Orc 1"].wounds
    undone = await game("/undo")
    assert game.encounter == before
    assert (undone.reply.posts[-1].messages, undone.reply.posts[-1].card) == ((77,), None)
    assert "took back: **Ilse** → **Orc 1**" in undone.public


@pytest.mark.real_database
async def test_undo_goes_back_its_stated_number_of_steps_and_says_when_it_cannot(
    plain, monkeypatch
):
    steps = 25
    monkeypatch.setattr("fullround.storage.journal.UNDO_STEPS", steps)
    await plain("/encounter add name:Post ac:10 hp:9000")
    await plain("/damage target:Post amount:1\n" * (steps + 48))
    await plain("/undo\n" * steps)
    assert plain["Post"].hp == 9000 - 48
    assert "as far as" in await plain.refused("/undo")


async def test_undo_reaches_the_empty_channel(plain):
    await plain("/undo")
    assert plain.encounter.rules.on("threshold")
    assert "nothing to undo" in await plain.refused("/undo")


async def test_a_player_undoes_only_their_own_diceless_change(fight):
    await fight("@ana /damage target:Orc amount:5\n@bo /roll dice:d20")
    await fight.refused("@bo /undo")
    await fight("@ana /undo\n@ana /attack target:Orc")
    assert "rolled dice" in await fight.refused("@ana /undo")


async def test_amending_there_and_back_never_rerolls(fight):
    await fight("@ana /fullattack target:Orc mod:30")
    hp = fight["Orc"].hp
    assert hp < 50
    await fight("@ana /amend mod:-30\n@ana /amend mod:30")
    assert fight["Orc"].hp == hp


async def test_each_die_keeps_its_role(fight):
    await fight("@ana /fullattack target:Orc dice:2 15 d6=6")
    said = await fight("@ana /amend mod:7 extra:1d4 fire dice:d6=1 d4=1,1")
    assert said.data["damage"] == (1 + 1 + 1) + (6 + 1 + 1)
    assert "Fixed by ana" in said.public


async def test_a_second_amend_keeps_the_first_and_undo_brings_its_card_back(fight):
    first = await fight("@bo /attack target:Orc dice:8 d4=4")
    await fight("@bo /amend using:flank dice:d4=4\n@bo /amend target:Wolf")
    assert (fight["Orc"].hp, fight["Wolf"].hp) == (50, 46)
    await fight("@bo /undo")
    assert first.reply.public[0].text in (await fight("@bo /undo")).post.text


async def test_only_your_own_attack_can_be_amended(fight):
    await fight("@ana /attack target:Orc")
    await fight.refused("@bo /amend mod:2")
    await fight("/amend mod:2\n/effect add target:Orc name:shaken")
    assert "none of those" in await fight.refused("/amend mod:2")


async def test_an_attack_with_no_set_up_can_be_amended_by_its_author(game):
    await game("@cy /fullattack target:21 weapon:club +12/+7 (1d1+4) dice:12")
    await game.refused("@bo /amend mod:2")
    said = await game("@cy /amend mod:2")
    assert (said.data["damage"], said.public[:6]) == (10, "**cy**")


async def test_simultaneous_commands_all_apply_and_a_repeated_one_applies_once(fight):
    hit = {"target": "Pip", "amount": "5"}
    first, second = fight.player.caller("gm"), fight.player.caller("gm")
    replies = await asyncio.gather(
        *(fight.table.run(c, "damage", hit) for c in (first, second, first))
    )
    assert [reply.repeat for reply in replies] == [False, False, True]
    await fight("/encounter show")
    assert fight["Pip"].hp == 10


async def test_the_log_shows_what_was_taken_back(fight):
    await fight("@ana /attack target:Orc dice:3\n/undo")
    log = (await fight("@bo /encounter log")).private
    assert "(undone)" in log
    assert "**gm** took back" in log


async def test_amend_and_undo_are_no_reroll(fight):
    await fight("@ana /attack target:Orc weapon:axe +5 (1d100) dice:9")
    dealt = set()
    for _ in range(3):
        dealt.add(await fight.damage("@ana /amend mod:2"))
        await fight("@ana /undo")
    assert len(dealt) == 1


async def test_a_new_attack_does_not_take_a_later_ones_die(fight):
    await fight("@ana /fullattack target:Orc weapon:mace +0 (1d1), dagger +0 (1d1+9) dice:3 18")
    assert await fight.damage("@ana /amend using:haste dice:2") == 10


async def test_extra_dice_keep_their_role_when_a_critical_is_lost(fight):
    await fight("@ana /attack target:Orc weapon:mace +5 (1d6) extra:sneak 1d6 dice:20 10 d6=1,1,6")
    assert await fight.damage("@ana /amend mod:-1") == 7


async def test_a_defence_die_stays_with_its_defender_or_goes_to_a_new_target(fight):
    await fight("/rules set a20:on single_roll:on")
    await fight("@ana /fullattack target:Orc, Wolf weapon:mace +5/+0 (1d1) dice:5 20 2")
    assert await fight.damage("@ana /amend target:Wolf") == 1
    assert await fight.damage("@ana /amend target:Pip dice:20") == 1
