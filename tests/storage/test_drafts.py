"""A crowded channel's commands are worked out in a thread, and must come out as any others do."""

import asyncio
import threading

import pytest
from fullround.application import pacing

from fullround import table
from fullround.storage import queries
from fullround.storage.database import Database
from fullround_rules.errors import Refusal
from tests.storage.raw import HIT, assert_closing_waits_for_hits, count, hits_taken, with_ogre
from tests.support.game import Game

SCRIPT = """
/encounter add name:Orc ac:9 hp:99 hd:1 at:1 count:2
@ana /encounter join name:Pip ac:9 hp:9 hd:1 at:9 attacks:axe +9 (1d4)
/character set name:Spare ac:12 hp:9
/encounter start
/attack by:Pip target:Orc 1
/amend target:Orc 2
/undo
/amend mod:1
/next
/next
/next
/encounter end
/encounter log
/forget what:channel confirm:true
"""


@pytest.fixture
def crowded(monkeypatch):
    monkeypatch.setattr(pacing, "CROWD", -1)


async def test_a_fight_goes_the_same_way_in_drafts(database, monkeypatch):
    async def played(channel):
        game = Game(database, channel)
        lines = SCRIPT.strip().splitlines()
        return [((await game(line)).public, game.encounter) for line in lines]

    ordinary = await played("one")
    monkeypatch.setattr(pacing, "CROWD", -1)
    assert await played("two") == ordinary


async def test_other_channels_write_while_a_crowd_is_worked_out(database, monkeypatch):
    game, beside = await with_ogre(database), await with_ogre(database, "beside")
    await game(f"/encounter add name:Rat ac:9 hp:9 count:{pacing.CROWD}")
    begun, go_on, dispatch = threading.Event(), threading.Event(), table.dispatch

    async def held(session, *rest):
        if len(session.encounter.combatants) > 1:
            begun.set()
            assert go_on.wait(10)
        return await dispatch(session, *rest)

    monkeypatch.setattr(table, "dispatch", held)
    slow = asyncio.create_task(game(HIT))
    await asyncio.to_thread(begun.wait, 30)
    await beside(HIT)
    go_on.set()
    await slow
    assert (await hits_taken(game), await hits_taken(beside)) == (1, 1)


async def test_two_processes_lose_no_change(database, url, crowded):
    game = await with_ogre(database)
    async with Database(url) as other:
        games = (game, Game(other))
        replies = await asyncio.gather(*(g.player.reply_to(HIT) for g in games for _ in range(10)))
    assert all(reply.ok and not reply.repeat for reply in replies)
    assert await hits_taken(game) == 20


@pytest.mark.parametrize("refuses", [False, True])
async def test_a_draft_is_made_again_if_what_it_read_has_changed(database, refuses):
    place, loop, seen = (await with_ogre(database)).player.place, asyncio.get_running_loop(), []

    async def overtake():
        async with database.writing(place) as journal:
            await journal.set_board(7)

    async def work(journal):
        seen.append(board := (await journal.channel()).board)
        if board is None:
            asyncio.run_coroutine_threadsafe(overtake(), loop).result()
            if refuses:
                raise Refusal("There is no board.")
        await journal.set_board((board or 0) + 1)

    await database.drafting(place, work)
    assert seen == [None, 7]
    async with database.reading(place) as journal:
        assert (await journal.channel()).board == 8


async def test_a_draft_sees_its_own_writes_and_a_refusal_keeps_none(database, url):
    place = (await with_ogre(database)).player.place

    async def work(journal):
        await journal.set_board(7)
        raise Refusal(f"Board {(await journal.channel()).board}")

    with pytest.raises(Refusal, match="Board 7"):
        await database.drafting(place, work)
    assert await count(url, "channels WHERE board IS NULL") == 1


async def test_sqlite_waits_for_a_cancelled_statement_before_it_runs_another(file):
    async with Database(str(file)) as database:
        place = (await with_ogre(database)).player.place
        begun, go_on, order = threading.Event(), threading.Event(), []

        def slow():
            begun.set()
            order.append(go_on.wait(10))

        async with database.transaction(place) as connection:
            connection._direct.create_function("slow", 0, slow)
            running = asyncio.create_task(connection.control("SELECT slow()"))
            await asyncio.to_thread(begun.wait, 30)
            running.cancel()
            await asyncio.wait([running])
            asyncio.get_running_loop().call_soon(go_on.set)
            await connection.read(queries.STATUS, place._asdict() | {"number": 1})
            assert order == [True]


async def test_closing_waits_for_drafts_in_flight(url, crowded):
    await assert_closing_waits_for_hits(url)


async def test_looking_at_a_crowd_never_waits_for_a_writer(database, crowded):
    game = await with_ogre(database)
    async with database.writing(game.player.place), asyncio.timeout(10):
        assert "Ogre" in (await game("/encounter show")).text
