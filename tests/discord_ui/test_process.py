"""A real `fullround serve` process starting, stopping and being killed."""

import asyncio
import logging
import signal
import sys
from asyncio.subprocess import PIPE, STDOUT
from dataclasses import replace

import discord
import pytest
from pydantic import ValidationError

from fullround.cogs.privacy.retention import Retention
from fullround.discord_ui.logs import _Redacting
from fullround.serve import serve
from fullround.settings import Settings
from fullround.storage.database import Database
from fullround_rules.errors import Refusal
from tests.discord_ui.server import BRISK, new_bot
from tests.discord_ui.wire import Channel, process_options
from tests.support.fake_discord import FakeDiscord, text_of
from tests.support.fake_payloads import GUILD_ID, TOKEN

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send signals")


@pytest.fixture
async def fake():
    async with FakeDiscord(ack_seconds=30) as started:
        yield started


@pytest.mark.parametrize(("token", "words"), [(None, "is not set"), ("two words", "a space")])
async def test_a_missing_or_mangled_token_is_explained(token, words):
    with pytest.raises(Refusal, match=words):
        await serve(Settings(_env_file=None, discord_token=token))


async def test_a_wrong_token_gets_a_plain_message_and_a_failing_exit(fake, tmp_path):
    options = process_options(tmp_path, DISCORD_TOKEN="wrong-token", LOG_LEVEL="DEBUG")
    process = await fake.start_bot("fullround", "serve", stdout=PIPE, stderr=STDOUT, **options)
    output = (await process.communicate())[0].decode()
    assert process.returncode == 1
    assert "fullround: Discord does not accept DISCORD_TOKEN" in output
    assert "Traceback" not in output
    assert "wrong-token" not in output


@posix_only
async def test_twenty_attacks_at_once_survive_a_kill_and_sigterm_finishes_the_next(fake, tmp_path):
    options, table = process_options(tmp_path, LOG_LEVEL="DEBUG"), Channel(fake)
    async with fake.run_bot("fullround", "serve", **options):
        await table.start_fight()
        first = table.prepare_attack()
        await asyncio.gather(fake.deliver(first), *(table.attack() for _ in range(19)))
        await fake.until(lambda: sum(text_of(m).count("· pin") for m in table.said("· pin")) == 20)

    async with fake.run_bot("fullround", "serve", stdout=PIPE, stderr=STDOUT, **options) as process:
        await fake.dispatch("INTERACTION_CREATE", first.payload)
        assert await table.attacks_applied() == 20
        assert len(fake.asked("PUT */commands")) == 1

        slow = table.prepare_attack()
        callback = f"POST */{slow.payload['id']}/*"
        with fake.holding(callback):
            answer = asyncio.create_task(fake.deliver(slow))
            await fake.until(lambda: fake.asked(callback))
            process.send_signal(signal.SIGTERM)
            while "restarting" not in (await table.slash("help")).text:
                pass
        card = await answer
        output = (await process.communicate())[0].decode()
    assert process.returncode == 0
    assert "Brakka" in card.text
    assert table.hp_on_board() == Channel.HP - 21
    assert TOKEN not in output
    assert "Traceback" not in output
    granted = discord.Permissions(int(output.partition("permissions=")[2].split()[0]))
    assert {name for name, held in granted if held} == {
        "read_messages",
        "send_messages",
        "send_messages_in_threads",
        "embed_links",
        "attach_files",
        "pin_messages",
        "read_message_history",
    }
    assert "integration_type=1" not in output
    assert not fake.unhandled


@posix_only
async def test_a_process_takes_only_its_own_shards_and_stops_on_ctrl_c(fake, tmp_path):
    shard = (int(GUILD_ID) >> 22) % 7
    options = process_options(tmp_path, SHARD_COUNT="7", SHARD_IDS=str(shard))
    fake.user_install = True
    async with fake.run_bot("fullround", "serve", stdout=PIPE, **options) as process:
        assert "rolls" in (await fake.slash("roll")).text
        process.send_signal(signal.SIGINT)
        assert b"integration_type=1" in (await process.communicate())[0]
    assert process.returncode == 0
    assert [identify["shard"] for identify in fake.gateway.identifies] == [[shard, 7]]
    assert shard != 0
    assert not fake.asked("PUT */commands")


async def test_another_applications_database_is_refused_before_anything_is_sent(fake, tmp_path):
    options = process_options(tmp_path)
    async with Database(options["env"]["DATABASE_URL"]) as database:
        await Retention(database).claim(11)
    process = await fake.start_bot("fullround", "serve", stdout=PIPE, stderr=STDOUT, **options)
    output = (await process.communicate())[0].decode()
    assert process.returncode == 1
    assert "belongs to the Discord application 11" in output
    assert "Traceback" not in output
    assert not fake.asked("PUT */commands") + fake.gateway.identifies


async def test_commands_that_discord_refused_are_sent_again_in_the_background(
    fake, database, monkeypatch
):
    monkeypatch.setattr(discord.http.Route, "BASE", f"{fake.url}/api/v10")
    fake.command_limit = 31
    fake.fail_next("PUT */commands", 400, 50035)
    fake.fail_next("PUT */commands", 429, retry_after=31)
    async with new_bot(database, replace(BRISK, sync=0.01)) as bot:
        await bot.login(TOKEN)
        assert not fake.commands
        await fake.until(lambda: fake.commands)
    assert len(fake.asked("PUT */commands")) == 3


def test_shard_ids_must_be_within_the_count(monkeypatch):
    monkeypatch.setenv("SHARD_IDS", "3, 1")
    assert Settings(_env_file=None, shard_count=4).shard_ids == (1, 3)
    for count in (None, 3):
        with pytest.raises(ValidationError, match="Set SHARD_COUNT"):
            Settings(_env_file=None, shard_count=count)


def test_a_token_is_kept_out_of_a_logged_traceback(caplog):
    logging.getLogger("discord").error("Failed", exc_info=ValueError(f"Bot {TOKEN}"))
    assert _Redacting(TOKEN).format(caplog.records[0]).endswith("ValueError: Bot [token]")
