"""`fullround play`: the slash commands from a script or a prompt."""

import random
import re
import tempfile
import uuid
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import BinaryIO

from fullround.certificates import supply_missing_roots
from fullround.core.request import Caller
from fullround.core.session import Narrate
from fullround.core.text_files import detected
from fullround.presentation.reply import Reply
from fullround.settings import read_settings
from fullround.storage.database import Database
from fullround.storage.models import Place
from fullround.table import Table, refused
from fullround.terminal.lines import DEFAULT_USER, id_of, read_line, split_user, typed_options
from fullround.terminal.output import Output
from fullround_rules.errors import Refusal

_GUILD = 1
"""No Discord server has this id, so a terminal sharing the bot's database stays apart."""


class Player:
    """Plays lines in one channel."""

    def __init__(self, table: Table, channel: str, output: Output) -> None:
        self.table = table
        self.place = Place(_GUILD, id_of(channel))
        self.output = output

    def caller(self, user: str) -> Caller:
        self.output.users[id_of(user)] = user
        operator = user == DEFAULT_USER
        return Caller(id_of(user), user, *self.place, uuid.uuid4().hex, manages_server=operator)

    async def reply_to(self, text: str) -> Reply:
        try:
            line = read_line(text)
            options = typed_options(line)
        except Refusal as refusal:
            return refused(refusal)
        reply = await self.table.run(self.caller(line.user), line.command, options, self._progress)
        for retelling in reply.retellings:
            if card := await retelling.later():
                reply.public[reply.public.index(retelling.card)] = card
        return reply

    async def _progress(self, news: str) -> None:
        self.output.say(news, "dim")

    async def play(self, text: str, echo: bool = False) -> None:
        text = text.strip().removeprefix("\ufeff")
        if not text or text.startswith("#"):
            return
        if echo:
            self.output.say("{}> {}".format(*split_user(text)))
        self.output.show(await self.reply_to(text), await self.table.encounter(self.place))


def piped_lines(stream: BinaryIO) -> Iterator[str]:
    """From a pipe, each line as it arrives, so that another program can answer what it reads."""
    for part in [stream.read()] if stream.seekable() else stream:
        yield from re.split("[\r\n]", detected(part).unicode_markup or "")


def _narrator() -> Narrate | None:
    if not (settings := read_settings()).narrator_url:
        return None
    supply_missing_roots()
    # Imported late, since aiohttp is slow to load and most scripts have no use for it.
    from fullround.cogs.stories.narrator.client import Narrator

    return Narrator(settings)


@asynccontextmanager
async def open_player(
    database: str | None, seed: int | None, channel: str, as_json: bool
) -> AsyncIterator[Player]:
    dice = random.SystemRandom() if seed is None else random.Random(seed)
    with tempfile.TemporaryDirectory(prefix="fullround-") as folder:
        url = database or f"sqlite+aiosqlite:///{Path(folder) / 'play.db'}"
        async with Database(url) as opened:
            table = Table(opened, lambda sides: dice.randint(1, sides), narrate=_narrator())
            yield Player(table, channel, Output(as_json))
