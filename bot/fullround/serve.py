"""`fullround serve`: run the bot until it is told to stop."""

import asyncio
import logging
import random
import re
import signal
import sys

import discord

from fullround.cogs.stories.narrator.client import Narrator
from fullround.discord_ui.bot import Bot
from fullround.discord_ui.errors import UNSENT
from fullround.discord_ui.logs import start_logging
from fullround.discord_ui.permissions import invite_link, user_install_link
from fullround.discord_ui.timeouts import Timeouts
from fullround.settings import Settings
from fullround.storage.database import Database
from fullround.table import Table
from fullround_rules.errors import Refusal

log = logging.getLogger(__name__)

_WHERE = (
    "Copy the token from your application's Bot page at "
    "https://discord.com/developers/applications, and put DISCORD_TOKEN=the-token "
    "in a file called .env, or in the environment."
)
_WRONG_TOKEN = f"Discord does not accept DISCORD_TOKEN. {_WHERE}"
_CLOSE_CODES = {
    4004: _WRONG_TOKEN,
    4010: "Discord does not accept SHARD_COUNT and SHARD_IDS as they are.",
    4011: "The bot is in too many servers for so few shards. Raise SHARD_COUNT, or unset it.",
}


async def serve(settings: Settings) -> None:
    token = _token(settings)
    start_logging(settings.log_level, token)
    stop = _stop_on_signals()
    dice = random.SystemRandom()
    async with Database(settings.database) as database:
        narrator = Narrator(settings) if settings.narrator_url else None
        table = Table(database, lambda sides: dice.randint(1, sides), narrate=narrator)
        async with Bot(table, Timeouts(), settings.shard_count, settings.shard_ids) as bot:
            running = asyncio.create_task(_run(bot, token))
            running.add_done_callback(lambda _: stop.set())
            await stop.wait()
            log.info("Stopping, once what is in flight has finished")
            await bot.handler.close()
            if running.done():
                running.result()
            running.cancel()


def _token(settings: Settings) -> str:
    token = settings.discord_token.get_secret_value().strip() if settings.discord_token else ""
    if not token:
        raise Refusal(f"DISCORD_TOKEN is not set. {_WHERE}")
    if not re.fullmatch(r"[!-~]+", token):
        raise Refusal(f"DISCORD_TOKEN has a space or another character that no token has. {_WHERE}")
    return token


def _stop_on_signals() -> asyncio.Event:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        try:
            loop.add_signal_handler(number, stop.set)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop


async def _run(bot: Bot, token: str) -> None:
    try:
        await bot.login(token)
        assert bot.application_id is not None
        print(f"Signed in as {bot.user}. To add the bot to a server, open:")
        print(invite_link(bot.application_id))
        if bot.has_user_install:
            print("To roll dice with it anywhere, add it to your own account:")
            print(user_install_link(bot.application_id))
        sys.stdout.flush()
        await bot.connect()
    except discord.LoginFailure:
        raise Refusal(_WRONG_TOKEN) from None
    except discord.ConnectionClosed as error:
        reason = _CLOSE_CODES.get(error.code, f"Discord closed the connection ({error.code}).")
        raise Refusal(reason) from None
    except (*UNSENT, discord.GatewayNotFound) as error:
        raise Refusal(f"I can't reach Discord: {error}") from None
