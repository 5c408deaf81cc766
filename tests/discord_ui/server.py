"""A simulated server with a GM and three players, who reach the real cogs through discord.py."""

import random
import time

from fullround.discord_ui.bot import Bot
from fullround.discord_ui.timeouts import Timeouts
from fullround.storage.models import Place
from fullround.table import Table

BRISK = Timeouts(defer=30, progress=30, board=0, remember=0)
"""No pauses, and no defer however slow the machine is."""
OGRE = {"name": "Ogre", "ac": 17, "hp": 300, "hd": 4, "at": 5, "attacks": "club +7 (2d8+7)"}
BRAKKA = {"name": "Brakka", "ac": 18, "hp": 400, "hd": 5, "at": 20, "attacks": "axe +9 (1d8+4)"}


def new_bot(database, timeouts=BRISK, clock=time.time, narrate=None):
    dice = random.Random(1)
    table = Table(database, lambda sides: dice.randint(1, sides), clock, narrate)
    return Bot(table, timeouts, shard_count=1)


def text(message):
    if not message.embeds:
        return message.content
    return "\n".join(f"{embed.description}\n{embed.footer.text or ''}" for embed in message.embeds)


def _items(message):
    rows = (row if isinstance(row, dict) else row.to_dict() for row in message.components)
    return [item for row in rows for item in row["components"]]


def menu(message, prompt):
    """The menu's id, and its choices by label."""
    found = next(item for item in _items(message) if item.get("placeholder", "").startswith(prompt))
    return found["custom_id"], {option["label"]: option["value"] for option in found["options"]}


def buttons(message):
    return [item["label"] for item in _items(message) if item["type"] == 2]


class Server:
    def __init__(self, env, database):
        self.env = env
        self.database = database
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        self.gm, self.ana, self.bo, self.cy = (
            self.guild.add_member(env.create_user(name)) for name in ("gm", "ana", "bo", "cy")
        )

    async def restart(self, timeouts=BRISK, clock=time.time):
        await self.env.restart_bot(new_bot(self.database, timeouts, clock))

    async def slash(self, user, command, /, **options):
        """simcord lets an interaction go unanswered, so that is checked here."""
        result = await user.slash(self.channel, command, **options)
        assert result.acknowledged
        return result

    async def tap(self, user, message, label):
        """The button with that label, or else one whose label starts so."""
        labels = buttons(message)
        label = label if label in labels else min(b for b in labels if b.startswith(label))
        result = await user.click(message, label=label)
        assert result.acknowledged
        return result

    async def choose(self, user, message, prompt, *starts_of_labels):
        custom_id, choices = menu(message, prompt)
        values = [
            next(value for label, value in choices.items() if label.startswith(start))
            for start in starts_of_labels
        ]
        result = await user.select(message, values, custom_id=custom_id)
        assert result.acknowledged
        return result

    async def start_fight(self):
        """Ana's Brakka is up, and then the ogre. Returns the first turn's card."""
        await self.slash(self.gm, "encounter add", **OGRE)
        await self.slash(self.ana, "encounter join", **BRAKKA)
        self.started = await self.slash(self.gm, "encounter start")
        return self.card

    async def encounter(self):
        return await Table(self.database, max).encounter(Place(self.guild.id, self.channel.id))

    @property
    def public(self):
        """The bot's cards that everyone sees, oldest first."""
        return [m for m in self.channel.history() if m.embeds and not m.flags.ephemeral]

    @property
    def card(self):
        return self.public[-1]

    @property
    def boards(self):
        return [m for m in self.public if {"GM view", "Join"} <= set(buttons(m))]

    @property
    def board(self):
        (board,) = self.boards
        return board

    def now(self, message):
        return next(m for m in self.channel.history() if m.id == message.id)


def private(result):
    """The first private message that an interaction was given."""
    return next(m for m in (result.response, *result.followups) if m and m.ephemeral)
