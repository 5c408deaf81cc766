import asyncio
import json
import sys
from asyncio.subprocess import PIPE

import pytest
from filelock import FileLock, Timeout
from sqlalchemy import text

from fullround.storage.database import Database
from fullround.storage.models import Place
from fullround.terminal.lines import id_of
from tests.storage.raw import HIT, count, hits_taken, sql, with_ogre
from tests.support.game import Game


async def test_commands_at_once_all_apply_and_refusals_among_them_take_nothing_back(database):
    game = await with_ogre(database)
    lines = ["/damage target:Nobody amount:1", HIT, HIT] * 25
    replies = await asyncio.gather(*map(game.player.reply_to, lines))
    assert [reply.ok for reply in replies] == [False, True, True] * 25
    assert await hits_taken(game) == 50


async def test_a_repeated_interaction_applies_once_whichever_process_gets_it(database, url):
    game = await with_ogre(database)
    command = game.player.caller("gm"), "damage", {"target": "Ogre", "amount": "1"}
    async with Database(url) as other:
        tables = [game.table, Game(other).table] * 3
        replies = await asyncio.gather(*(table.run(*command) for table in tables))
    assert [reply.repeat for reply in replies].count(False) == 1
    assert await hits_taken(game) == 1


@pytest.mark.parametrize("failing", range(3))
async def test_a_command_that_fails_after_writing_spoils_no_other(database, url, failing):
    games = [await with_ogre(database, name) for name in "abc"]

    async def set_board(index):
        async with database.writing(games[index].player.place) as journal:
            await journal.set_board(index)
            assert (await journal.channel()).board == index
            if index == failing:
                raise LookupError

    await asyncio.gather(*map(set_board, range(3)), return_exceptions=True)
    boards = {board for (board,) in await sql(url, "SELECT board FROM channels")}
    assert boards == {0, 1, 2, None} - {failing}


async def test_a_write_that_fails_late_is_never_reported_as_saved(database):
    game = await with_ogre(database)

    async def unstorable():
        async with database.writing(game.player.place) as journal:
            await journal.set_board(2**70)

    hit = game.player.reply_to
    first, failure, last = await asyncio.gather(
        hit(HIT), unstorable(), hit(HIT), return_exceptions=True
    )
    assert isinstance(failure, Exception)
    await game(HIT)
    assert await hits_taken(game) == first.ok + last.ok + 1


async def test_a_writer_cancelled_at_any_step_strands_nothing(database):
    game = await with_ogre(database)
    for steps in range(40):
        tasks = [asyncio.create_task(game.table.remember_board(game.player.place, 7)) for _ in "ab"]
        tasks.append(asyncio.create_task(game.table.board(game.player.place)))
        hit = asyncio.create_task(game(HIT))
        for _ in range(steps):
            await asyncio.sleep(steps % 2 / 100_000)
        for task in tasks:
            task.cancel()
        await asyncio.wait_for(asyncio.gather(*tasks, return_exceptions=True), 20)
        await asyncio.wait_for(hit, 20)
    assert await hits_taken(game) == 40


async def test_a_sqlite_commit_waits_for_the_disk(file):
    async with Database(str(file)) as database, database.transaction(Place(1, 1)) as connection:
        assert await connection.scalar(text("PRAGMA synchronous")) == 2
        assert await connection.scalar(text("PRAGMA journal_mode")) == "wal"


async def test_every_write_to_a_sqlite_file_takes_the_lock_that_other_processes_take(file):
    async with Database(str(file), patience=0.05) as database:
        game = await with_ogre(database)
        with FileLock(f"{file}-lock"):
            assert "locked by another program" in await game.refused(HIT)
        async with database.writing(game.player.place):
            with pytest.raises(Timeout):
                FileLock(f"{file}-lock").acquire(timeout=0)


async def test_a_command_that_waits_too_long_for_its_turn_is_refused(database, monkeypatch):
    game = await with_ogre(database)
    monkeypatch.setattr("fullround.storage.database.SILENCE", 0.01)
    async with database.writing(game.player.place):
        assert "too busy, so nothing was changed" in await game.refused(HIT)
    await game(HIT)
    assert await hits_taken(game) == 1


async def test_two_databases_lose_no_change(database, url):
    game = await with_ogre(database)
    async with Database(url) as other:
        games = (game, Game(other))
        replies = await asyncio.gather(*(g.player.reply_to(HIT) for g in games for _ in range(10)))
    assert all(reply.ok and not reply.repeat for reply in replies)
    assert await hits_taken(game) == 20


async def test_looking_never_waits_for_a_writer(database):
    game = await with_ogre(database)
    async with database.writing(game.player.place), asyncio.timeout(10):
        assert "Ogre" in (await game("/encounter show")).text


async def test_closing_waits_for_writes_in_flight(url):
    async with Database(url) as database:
        game = await with_ogre(database)
        hits = [asyncio.create_task(game.player.reply_to(HIT)) for _ in range(5)]
        for _ in range(3):
            await asyncio.sleep(0)
    assert await count(url, "entries") == 7
    assert all(reply.ok for reply in await asyncio.gather(*hits))


async def test_a_reader_sees_one_moment(database):
    game = await with_ogre(database)
    async with database.reading(game.player.place) as journal:
        before = await journal.channel()
        await game(HIT)
        assert await journal.channel() == before
    await game(HIT)
    assert await hits_taken(game) == 2


async def test_the_cache_follows_another_processes_undo_and_deletion(database, url):
    here = await with_ogre(database)
    async with Database(url) as other:
        there = Game(other)
        await here(HIT)
        await there("/undo\n/damage target:Ogre amount:5")
        assert await hits_taken(here) == 5
        await there("/forget what:channel confirm:true")
        assert "Nobody here" in await here.refused(HIT)


async def test_the_cache_is_not_fooled_by_a_history_of_the_same_length(database, url):
    here = await with_ogre(database)
    await here(HIT)
    for table in ("channels", "entries", "states", "members"):
        await sql(url, f"DELETE FROM {table}")
    async with Database(url) as other:
        await (await with_ogre(other))("/damage target:Ogre amount:9")
    assert await hits_taken(here) == 9


async def test_one_sheet_edited_from_many_channels_at_once_keeps_every_edit(database):
    await Game(database)("/character set name:Pip ac:12 hp:9")
    feats = ("dodge", "mobility", "toughness", "run")
    edit = "/character set name:Pip field:feats value:+{}"
    await asyncio.gather(*(Game(database, feat)(edit.format(feat)) for feat in feats))
    async with database.reading(Place(0, 0)) as journal:
        sheet = await journal.saved_sheets.one(id_of("gm"), "character", "Pip")
    assert set(sheet.feats) == set(feats)


async def test_a_busy_channel_does_not_hold_up_another_in_postgres(postgres_url):
    async with Database(postgres_url) as database:
        busy, free = await with_ogre(database, "busy"), await with_ogre(database, "free")
        async with database.writing(busy.player.place):
            queued = [asyncio.create_task(busy(HIT)) for _ in range(10)]
            await asyncio.wait_for(free(HIT), 20)
        await asyncio.gather(*queued)
        assert (await hits_taken(busy), await hits_taken(free)) == (10, 1)


async def test_two_processes_start_on_an_empty_database_and_lose_nothing_in_one_channel(url):
    async def start():
        command = (sys.executable, "-m", "fullround", "play", "-", "--json", "--database", url)
        process = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE)
        process.stdin.write(b"/help\n")
        assert json.loads(await process.stdout.readline())["ok"]
        return process

    processes = await asyncio.gather(start(), start())
    async with Database(url) as database:
        game = await with_ogre(database)
        for process in processes:
            process.stdin.write(f"{HIT}\n".encode() * 40)
            process.stdin.close()
        outputs = await asyncio.gather(*(process.communicate() for process in processes))
        replies = [json.loads(line) for output, _ in outputs for line in output.splitlines()]
        assert [reply["ok"] for reply in replies] == [True] * 80
        assert await hits_taken(game) == 80
