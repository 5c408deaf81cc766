import asyncio
import sys
from asyncio.subprocess import PIPE, STDOUT

import pytest
from typer.testing import CliRunner

from fullround.cli import app
from fullround.cogs.privacy.retention import Retention
from fullround.storage import backups
from fullround.storage.address import locate
from fullround.storage.backups import back_up, copy
from fullround.storage.database import Database
from fullround_rules.errors import Refusal
from tests.storage.formats.contents import contents
from tests.storage.formats.make import play
from tests.storage.raw import HIT, count, hits_taken, sql, with_ogre
from tests.support.game import Game


async def fullround(*arguments, folder):
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "fullround", *arguments, cwd=folder, stdout=PIPE, stderr=STDOUT
    )
    output = (await process.communicate())[0].decode()
    assert process.returncode == 0, output
    return output


async def operate(*arguments):
    """What `fullround` prints. It runs in a thread, since it starts an event loop of its own."""
    done = await asyncio.to_thread(CliRunner().invoke, app, arguments, catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.output


async def test_a_backup_taken_during_play_is_of_one_moment(database, url, tmp_path):
    game = await with_ogre(database)
    backing_up = asyncio.create_task(fullround("backup", "--database", url, folder=tmp_path))
    while not backing_up.done():
        await game(f"{HIT}\n/undo")
    [backup] = tmp_path.glob("fullround-*.db")
    assert str(backup) in backing_up.result()
    assert await sql(backup, "PRAGMA journal_mode") == [("delete",)]
    async with Database(str(backup)) as copied, copied.reading(game.player.place) as journal:
        channel, [last] = await journal.channel(), await journal.latest(1)
        assert channel.last_entry == last.number > 2
        assert await hits_taken(Game(copied)) == (last.decoded().record.command == "damage")
    assert await count(backup, "states") == channel.depth + 1


async def test_a_file_moves_whole_and_play_goes_on(url, tmp_path):
    async with Database(str(tmp_path / "old.db")) as old:
        await play(old)
        await (await with_ogre(old))(HIT)
        before = await contents(old)
    assert "Channels: 11" in await operate("restore", str(tmp_path / "old.db"), "--database", url)
    async with Database(url) as new:
        assert await contents(new) == before
        game = Game(new)
        await game(f"/undo\n{HIT}\n{HIT}")
        assert await hits_taken(game) == 2


async def test_nothing_is_ever_written_over(database, tmp_path):
    game = await with_ogre(database)
    backup = await back_up(database.address, tmp_path / "backup.db")
    await game(HIT)
    with pytest.raises(Refusal, match="already exists"):
        await back_up(database.address, backup)
    with pytest.raises(Refusal, match="already holds data"):
        await copy(locate(str(backup)), database.address)
    assert (await hits_taken(game), await count(backup, "entries")) == (1, 2)


async def test_a_move_that_fails_part_way_can_be_run_again(url, tmp_path, monkeypatch):
    async def stop_at_states(table, *rest):
        if table.name == "states":
            raise LookupError
        return await copy_rows(table, *rest)

    async with Database(str(tmp_path / "old.db")) as old:
        await with_ogre(old)
    copy_rows = backups._copy_rows
    with monkeypatch.context() as patch:
        patch.setattr(backups, "_copy_rows", stop_at_states)
        with pytest.raises(LookupError):
            await copy(old.address, locate(url))
    assert (await copy(old.address, locate(url)))["entries"] == 2


async def test_a_mistyped_source_makes_no_empty_backup(url, tmp_path):
    with pytest.raises(Refusal, match="no Fullround database"):
        await back_up(locate(url), tmp_path / "backup.db")
    assert not list(tmp_path.iterdir())


async def test_a_database_where_the_bot_has_only_started_counts_as_empty(database, url, tmp_path):
    async with Database(str(tmp_path / "old.db")) as old:
        await with_ogre(old)
        await Retention(old).claim(11)
    await Retention(database).claim(22)
    await copy(old.address, database.address)
    assert await sql(url, "SELECT id FROM application") == [(11,)]
