import asyncio
import io

import pytest
from PIL import Image

from fullround.cogs.stories import jobs
from fullround.core.workers import Workers
from fullround.storage.journal import Journal
from tests.support.game import CINEMATIC, Game

SET_UP = """
/encounter add name:Owlbear ac:15 hp:47 hd:5 at:10 attacks:2 claws +8 (1d6+4)
@ana /encounter join name:Brakka ac:14 hp:29 hd:3 at:20 attacks:longsword +7 (1d8+4)
"""
ROUND = """
/attack target:Owlbear dice:3
/next
/next
"""


def stories(said):
    return [card for card in said.reply.public if card.tone == "story"]


@pytest.mark.real_database
async def test_a_round_is_told_when_it_ends_and_always_the_same(game):
    await game(SET_UP.replace("hp:47", "hp:900") + "/encounter start")
    posted = [stories(await game(ROUND))[0].text for _ in range(7)]
    assert (await game("@ana /recap")).reply.public[0].text == posted[-1]
    await game("/encounter end")
    restarted = Game(game.database)
    for number, text in enumerate(posted, 1):
        said = await restarted(f"/recap round:{number}")
        assert text == f"📜 **Round {number} · {said.data['title']}**\n{said.data['story']}"
    markdown = (await restarted("/recap chronicle:true")).reply.public[0].files[1].content.decode()
    assert all(text.partition("\n")[2] in markdown for text in posted)


async def test_recap_gives_the_facts_that_it_was_told_from(game):
    await game(SET_UP + "/encounter start\n" + ROUND * 2)
    (facts,) = (await game("/recap round:2")).data["facts"]
    (deed,) = facts["deeds"]
    assert (facts["number"], deed["kind"], deed["actor"]["name"]) == (2, "attack", "Brakka")
    assert deed["outcomes"][0]["weapon"]["noun"] == "longsword"
    assert len((await game("/recap chronicle:true")).data["facts"]) == 2


async def test_what_was_undone_or_amended_away_is_not_told(game):
    await game(SET_UP + "/encounter start\n/damage target:Owlbear amount:90 fire\n/undo")
    await game("/attack target:Owlbear dice:5 mod:40\n/amend mod:0\n/next\n/next")
    story = (await game("/recap")).data["story"]
    quiet = Game(game.database, "other")
    await quiet(SET_UP + "/encounter start\n/attack target:Owlbear dice:5\n/next\n/next")
    assert story == (await quiet("/recap")).data["story"]


async def test_a_recap_outlives_its_phrases_until_an_undo_reaches_into_its_round(game, monkeypatch):
    await game(SET_UP + "/encounter start\n" + ROUND)
    posted = (await game("/recap")).data
    monkeypatch.setattr("fullround.cogs.stories.wording.telling.Teller.passages", lambda *_: [])
    assert (await game("/recap")).data == posted
    await game("/undo\n/next")
    assert "Brakka" not in (await game("/recap")).data["story"]


@pytest.mark.real_database
async def test_rounds_fought_before_recaps_were_stored_are_still_told(game, monkeypatch):
    async def not_stored(*_):
        pass

    with monkeypatch.context() as patch:
        patch.setattr(Journal, "rewrite", not_stored)
        await game(SET_UP + "/encounter start\n" + ROUND * 2)
    second = (await game("/recap")).data["story"]
    assert "Brakka" in second
    assert second not in stories(await game(ROUND))[0].text
    assert (await game("/recap round:2")).data["story"] == second


async def test_revealing_a_foe_does_not_rewrite_old_rounds(game):
    await game(
        SET_UP + "/encounter add name:Stalker ac:15 hp:9 hd:2 at:1 unseen:true attacks:sap +9 (1d4)"
    )
    await game("/encounter start\n/attack by:Stalker target:Brakka dice:3\n/next\n/next\n/next")
    before = (await game("/recap")).data["story"]
    await game("/encounter reveal name:Stalker\n/next\n/next\n/next")
    assert "unseen" in before
    assert "stalker" not in before.lower()
    assert (await game("/recap round:1")).data["story"] == before
    assert "a stalker" in (await game("/recap")).data["story"].lower()


async def test_a_foe_who_vanishes_during_a_round_is_unseen_in_its_recap(game):
    await game(SET_UP + "/encounter add name:Orc ac:15 hp:9 hd:2 at:1 count:2 attacks:sap +9 (1d4)")
    await game("/encounter start\n/attack by:Orc 1 target:Brakka dice:3")
    await game("/encounter reveal name:Orc 1 hide:on\n" + "/next\n" * 4)
    story = (await game("/recap")).data["story"].lower()
    assert "unseen" in story
    assert story.count(" orc") == story.count("an owlbear and an orc") == 1
    assert (
        "Round 1" in (await game("/recap chronicle:true")).reply.public[0].files[1].content.decode()
    )


async def test_recap_says_why_there_is_nothing_to_tell(game):
    assert "no fight" in await game.refused("/recap")
    await game(SET_UP + "/encounter start")
    assert "not over yet" in await game.refused("/recap")
    await game(ROUND)
    assert "last finished round is 1" in await game.refused("/recap round:2")
    assert "leave out round" in await game.refused("/recap round:1 chronicle:true")


async def test_voices_differ_and_off_stops_only_the_posting(game):
    await game(SET_UP + "/encounter start\n" + ROUND * 3)
    told = set()
    for voice in ("heroic", "grim", "plain", "off"):
        await game(f"/rules set voice:{voice}")
        told.add(str([(await game(f"/recap round:{n}")).data["story"] for n in (1, 2, 3)]))
    assert len(told) == 3
    assert not stories(await game(ROUND + "/attack target:Brakka by:Owlbear dice:3"))
    assert not stories(await game("/next\n/next"))
    assert "guard back in" in (await game("/encounter end")).public


@pytest.mark.real_charts
async def test_the_end_of_a_fight(game):
    await game(CINEMATIC)
    await game(SET_UP + "/encounter start\n/attack target:Owlbear dice:17\n/next")
    await game("/fullattack target:Brakka dice:19 d6=4,4\n/next")
    await game("/attack target:Owlbear dice:15 d8=8\n/attack target:Owlbear dice:15 d8=7")
    last_round, story = stories(await game("/encounter end"))
    assert "Round 2" in last_round.text
    for expected in (
        "Guard-breaker: **Owlbear**",
        "Heaviest blow: **Brakka** dealt 12 to the owlbear",
        "Last stand: **Brakka**",
        "**Brakka**: guard back in 11 minutes · 16 HP to heal",
    ):
        assert expected in story.text
    keepsake, chart, chronicle = story.files
    assert (keepsake.name, Image.open(io.BytesIO(keepsake.content)).width) == ("keepsake.png", 800)
    assert "Brakka, Champion: felled the owlbear" in keepsake.alt
    assert Image.open(io.BytesIO(chart.content)).width == 800
    assert "Brakka: guard broke in round 1, ended 4/20 HP" in chart.alt
    assert chronicle.name == "fight-1.md"


async def test_hidden_numbers_change_nothing_in_the_ending(database):
    endings = []
    for channel, numbers in (("a", "ac:15 hp:47 hd:5"), ("b", "ac:16 hp:66 hd:5")):
        game = Game(database, channel)
        await game(SET_UP.replace("ac:15 hp:47 hd:5", numbers) + "/encounter start")
        await game(ROUND + "/damage target:Owlbear amount:3 direct:true")
        endings.append(stories(await game("/encounter end")))
    assert endings[0] == endings[1]


async def test_a_fight_ended_at_the_top_of_a_round_did_not_last_that_round(game):
    await game(SET_UP + "/encounter start\n" + ROUND * 2)
    ending = await game("/encounter end")
    assert "over**, in round 3" in ending.public
    assert len((await game("/recap chronicle:true")).data["facts"]) == 2
    assert len(stories(ending)) == 1


async def test_a_fight_in_which_nobody_acts_still_ends(game):
    await game(SET_UP + "/encounter start")
    assert "ready now" in (await game("/encounter end")).public
    assert (await game("/recap")).data["story"]


async def test_a_story_that_fails_keeps_the_turn_and_can_be_told_later(game, monkeypatch):
    def broken(*_):
        raise ValueError

    await game(SET_UP + "/encounter start\n/attack target:Owlbear dice:3\n/next")
    with monkeypatch.context() as patch:
        patch.setattr(jobs, "recaps", broken)
        reply = await game.player.reply_to("/next")
    assert reply.ok
    assert "Round 2" in reply.public[0].text
    assert "That is saved" in reply.private[0].text
    assert "Brakka" in (await game("/recap")).public


async def test_an_end_that_is_undone_before_its_story_is_told_posts_none(game, monkeypatch):
    await game(SET_UP + "/encounter start" + ROUND)
    tell = Workers.run

    async def overtaken(*arguments):
        monkeypatch.undo()
        await game("/undo")
        return await tell(*arguments)

    monkeypatch.setattr(Workers, "run", overtaken)
    assert stories(await game("/encounter end")) == []
    assert game.encounter.round == 2


async def test_a_turn_card_does_not_wait_behind_a_players_chronicle(game, monkeypatch):
    begun, go_on = asyncio.Event(), asyncio.Event()

    async def held(_, job, *arguments):
        if job.func is jobs.chronicle:
            begun.set()
            await go_on.wait()
        return job()

    await game(SET_UP + "/encounter start" + ROUND)
    monkeypatch.setattr(Workers, "run", held)
    asked = asyncio.create_task(game("@ana /recap chronicle:true"))
    async with asyncio.timeout(10):
        await begun.wait()
        assert stories(await game(ROUND))
    go_on.set()
    await asked


async def test_the_keepsake_counts_the_fallen_who_were_taken_off_the_board(plain):
    await plain(SET_UP + "/encounter add name:Orc ac:9 hp:1 at:1\n/encounter start")
    await plain("/attack target:Orc dice:15\n/encounter remove name:Orc")
    assert "Vanquished: the orc." in stories(await plain("/encounter end"))[-1].files[0].alt


async def test_nobody_is_ready_who_has_lost_strength_or_a_level(plain):
    ended = await plain("""@ana /encounter join name:Pip ac:15 hp:30 hd:5
        /encounter add name:Briar Hound
        /encounter start
        /damage target:Pip amount:2 str
        /effect add target:Pip name:negative level
        /encounter end""")
    assert "**Pip**: 2 Str damage · negative level" in ended.public
