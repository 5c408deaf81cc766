"""A channel to play in, through the same lines that `fullround play` reads."""

import random
from dataclasses import dataclass

from fullround.presentation.controls import encode
from fullround.presentation.reply import Reply
from fullround.table import Table
from fullround.terminal.output import Output
from fullround.terminal.play import Player

PLAIN = "/rules set preset:plain"
CINEMATIC = "/rules set preset:cinematic"


@dataclass
class Said:
    reply: Reply

    @property
    def public(self):
        return "\n".join(f"{card.text}\n{card.footer}" for card in self.reply.public)

    @property
    def private(self):
        return "\n".join(f"{card.text}\n{card.footer}" for card in self.reply.private)

    @property
    def text(self):
        return f"{self.public}\n{self.private}"

    @property
    def data(self):
        return self.reply.data

    @property
    def cards(self):
        """As Discord shows them, with the newest post first."""
        posts = (post.card for post in reversed(self.reply.posts) if post.card)
        loose = (card for card in self.reply.public if not card.in_post)
        return [*self.reply.private, *posts, *loose]

    @property
    def post(self):
        """The one that the table is looking at."""
        return next(post.card for post in self.reply.posts if post.current)

    def control(self, label):
        """The id of the button or menu with this label."""
        cards = self.cards[::-1]
        controls = {button.label: button.control for card in cards for button in card.buttons}
        return encode(
            (controls | {menu.prompt: menu.control for c in cards for menu in c.menus})[label]
        )

    @property
    def buttons(self):
        return [button.label for card in self.cards for button in card.buttons]

    def choices(self, prompt):
        """The control of the menu whose prompt starts so, and its values by label."""
        menus = (menu for card in self.cards for menu in card.menus)
        menu = next(menu for menu in menus if menu.prompt.startswith(prompt))
        return menu.control, {choice.label: choice.value for choice in menu.choices}


class Game:
    def __init__(self, database, channel="table", seed=1, die=None, narrate=None):
        dice = random.Random(seed)
        self.database = database
        self.die = die or (lambda sides: dice.randint(1, sides))
        self.table = Table(database, lambda sides: self.die(sides), narrate=narrate)
        self.player = Player(self.table, channel, Output(as_json=True))
        self.encounter = None

    def __getitem__(self, name):
        return next(c for c in self.encounter.combatants if c.name == name)

    async def _said(self, reply):
        self.encounter = await self.table.encounter(self.player.place)
        said = Said(reply)
        assert "went wrong on my side" not in said.private
        return said

    async def attempt(self, line):
        return await self._said(await self.player.reply_to(line))

    async def __call__(self, script):
        """Play each line, all of which must succeed, and return the last reply."""
        for line in filter(str.strip, script.splitlines()):
            said = await self.attempt(line.strip())
            assert said.reply.ok, f"{line.strip()}: {said.private}"
        return said

    async def refused(self, line):
        """The reason, once it is clear that the refusal was private and changed nothing."""
        before = await self.table.encounter(self.player.place)
        said = await self.attempt(line)
        assert not said.reply.ok, f"{line} was allowed: {said.text}"
        assert not said.reply.public
        assert self.encounter == before
        return said.private

    async def press(self, control, value=None, user="gm", file=None, answers=None):
        """`control` is a control, or its id."""
        text = control if isinstance(control, str) else encode(control)
        caller = self.player.caller(user)
        return await self._said(await self.table.press(caller, text, value, file, answers=answers))

    async def tap(self, said, label, user="gm"):
        """The first button whose label starts so."""
        whole = next(each for each in said.buttons if each.startswith(label))
        return await self.press(said.control(whole), user=user)

    async def choose(self, said, prompt, *labels, user="gm"):
        control, values = said.choices(prompt)
        chosen = (next(v for k, v in values.items() if k.startswith(label)) for label in labels)
        return await self.press(control, ",".join(chosen), user)

    async def suggest(self, source, typed="", user="gm", **options):
        choices = await self.table.suggest(self.player.caller(user), source, typed, options)
        return [choice.value for choice in choices]

    async def damage(self, line):
        return (await self(line)).data["damage"]
