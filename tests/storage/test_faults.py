"""A command that the database fails says so, changes nothing, and works once that is mended."""

import asyncio
import secrets
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import make_url, text
from sqlalchemy.exc import OperationalError, PendingRollbackError

from fullround.storage import engines
from fullround.storage.database import Database
from fullround.storage.faults import UNREACHABLE, Fault
from fullround.storage.models import Place
from fullround_rules.errors import Refusal
from tests.storage.raw import HIT, count, hits_taken, sql, with_ogre
from tests.storage.relay import Relay


async def set_on_writer(game, pragma):
    async with game.database.transaction(game.player.place) as connection:
        await connection.exec_driver_sql(f"PRAGMA {pragma}")


async def test_a_locked_database_refuses_writes_and_still_answers_reads(url):
    async with Database(url) as other, Database(url, patience=0.05) as database:
        game = await with_ogre(database)
        async with other.writing(game.player.place) as journal:
            await journal.channel()
            for said in await asyncio.gather(*(game.refused(HIT) for _ in range(3))):
                assert "locked by another program, so nothing was changed" in said
                assert "/damage" not in said
            assert "Ogre" in (await game("/encounter show")).private
        await game(HIT)
        assert await hits_taken(game) == 1


async def test_a_new_file_that_is_locked_is_explained(file):
    with closing(sqlite3.connect(file)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(Refusal, match="locked by another program"):
            await Database(str(file), patience=0.05).__aenter__()


async def test_a_full_disk_keeps_exactly_the_commands_that_were_answered(file, monkeypatch):
    async with Database(str(file)) as database:
        game = await with_ogre(database)
        pages = (await sql(file, "PRAGMA page_count"))[0][0]
        monkeypatch.setattr(engines, "_PRAGMAS", (*engines._PRAGMAS, f"max_page_count={pages + 6}"))
        await set_on_writer(game, f"max_page_count={pages + 6}")
        replies = await asyncio.gather(*(game.player.reply_to(HIT) for _ in range(50)))
        failed = [reply.private[0].text for reply in replies if not reply.ok]
        assert 0 < len(failed) < 50
        assert all("disk that is full, so nothing was changed" in text for text in failed)
        assert await hits_taken(game) == 50 - len(failed)
        assert await count(file, "entries") == 52 - len(failed)
    assert await sql(file, "PRAGMA integrity_check") == [("ok",)]


async def test_a_handler_that_ignores_a_fault_commits_nothing(file):
    async def overfill(game):
        async with game.database.writing(game.player.place) as journal:
            with pytest.raises(OperationalError, match="full"):
                await journal.set_messages(1, tuple(secrets.randbits(60) for _ in range(9_000)))
            await journal.set_board(7)

    async with Database(str(file)) as database:
        game = await with_ogre(database)
        await set_on_writer(game, "max_page_count=1")
        with pytest.raises(PendingRollbackError):
            await overfill(game)
    assert await sql(file, "SELECT board FROM channels") == [(None,)]


async def test_a_read_only_file_is_opened_again_for_the_next_command(file):
    async with Database(str(file)) as database:
        game = await with_ogre(database)
        await set_on_writer(game, "query_only=ON")
        assert "read-only, so nothing was changed" in await game.refused(HIT)
        await game(HIT)
        assert await hits_taken(game) == 1


async def drop_connections(url):
    ours = "datname = current_database() AND application_name = 'fullround'"
    await sql(url, f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE {ours}")


async def test_a_read_only_server(postgres_url):
    name = make_url(postgres_url).database
    async with Database(postgres_url) as database:
        game = await with_ogre(database)
        await sql(postgres_url, f"ALTER DATABASE {name} SET default_transaction_read_only = on")
        await drop_connections(postgres_url)
        assert "read-only, so nothing was changed" in await game.refused(HIT)


async def test_connections_lost_between_commands_go_unnoticed(postgres_url):
    async with Database(postgres_url) as database:
        game = await with_ogre(database)
        await drop_connections(postgres_url)
        await game(HIT)
        assert await hits_taken(game) == 1


@pytest.mark.parametrize(
    ("goes_on", "fate"), [(True, "nothing was changed"), (False, "can't tell")]
)
async def test_a_connection_lost_in_a_command_claims_only_what_is_known(
    postgres_url, goes_on, fate
):
    async def cut_off(game):
        async with game.database.writing(game.player.place) as journal:
            await journal.set_board(7)
            await drop_connections(postgres_url)
            if goes_on:
                await journal.set_board(8)

    async with Database(postgres_url) as database:
        game = await with_ogre(database)
        with pytest.raises(Fault, match=f"{UNREACHABLE}, so .*{fate}"):
            await cut_off(game)
        await game(HIT)
        assert await hits_taken(game) == 1
    assert await sql(postgres_url, "SELECT board FROM channels") == [(None,)]


@pytest.mark.parametrize("how", ["reset", "silent"])
async def test_connections_that_died_unannounced_are_replaced_at_the_first_try(postgres_url, how):
    async with Relay(postgres_url) as relay, Database(relay.url) as database:
        games = await asyncio.gather(*(with_ogre(database, str(number)) for number in range(5)))
        relay.cut(how)
        for game in games:
            await game(HIT)
            assert await hits_taken(game) == 1
        # One for the writers and one for the readers, however many were idle.
        assert relay.tried_after_cut == 2


async def test_no_setting_is_sent_at_start_up_that_pgbouncer_would_refuse(postgres_url):
    async with Database(postgres_url) as database, database.transaction(Place(1, 1)) as connection:
        sent = await connection.scalars(
            text("SELECT name FROM pg_settings WHERE source = 'client'")
        )
        assert set(sent) <= {"application_name", "client_encoding"}
        assert await connection.scalar(text("SHOW lock_timeout")) == "5s"
