"""A reply, as every front end receives it. Text is Discord's Markdown."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Literal

from fullround.presentation.controls import Control

Tone = Literal["plain", "hit", "critical", "miss", "heal", "turn", "story", "gm", "warning"]

MAX_CARD = 3_800
"""Characters of text in one card, leaving room in an embed for striking it out."""
MAX_CHOICES = 25
MAX_PINGS = 50
"""As many mentions as always fit in a message's 2,000 characters, with room to spare."""
MAX_ANSWER = 4_000
"""Characters in one field of a form."""
IN_A_ROW = 5
MAX_ROWS = 5
"""Under a card. A menu takes one, and so do five buttons."""


@dataclass(frozen=True)
class Button:
    label: str
    control: Control
    primary: bool = False
    starts_row: bool = False


@dataclass(frozen=True)
class Choice:
    label: str
    value: str
    chosen: bool = False
    about: str = ""


@dataclass(frozen=True)
class Menu:
    """Several chosen values come back joined by commas."""

    prompt: str
    control: Control
    choices: tuple[Choice, ...]
    least: int = 1
    most: int = 1


@dataclass(frozen=True)
class File:
    name: str
    content: bytes
    alt: str = ""
    """Set for a picture. Discord shows a card's first, and a terminal saves them all."""


@dataclass(frozen=True)
class Card:
    """One message."""

    text: str
    tone: Tone = "plain"
    footer: str = ""
    """Small print, in plain text."""
    buttons: tuple[Button, ...] = ()
    menus: tuple[Menu, ...] = ()
    files: tuple[File, ...] = ()
    pings: tuple[int, ...] = ()
    """The only users that the message may notify."""
    notice: str = ""
    """Goes above the card with its mentions, and is all that a phone's notification shows."""
    portrait: str | None = None
    """A picture's address."""
    portrait_of: str = ""
    """With this name the picture is a small one above the text, which keeps its whole width."""
    plain: bool = False
    """Sent as ordinary text, which shows even to someone who has switched embeds off."""
    in_post: bool = False
    """One change alone, for a terminal. Discord shows the post that holds it."""
    leads_to: int = 0
    """For a story: the post that it comes before, and is deleted with."""


@dataclass(frozen=True)
class Post:
    """A message of the channel's feed, as it should now read."""

    number: int
    card: Card | None
    """None if nothing is left in it."""
    messages: tuple[int, ...]
    """As last stored: its own message, then its stories'."""
    as_of: int
    """The channel's last entry, so that a late reply does not overwrite a newer one."""
    current: bool = False
    """It is what the table is looking at, and so must be shown even if it can't be edited."""
    undone: bool = False
    """What began it has been taken back, and its stories go too."""


@dataclass(frozen=True)
class Question:
    """One field of a form. With choices, any number of them can be ticked."""

    name: str
    label: str
    hint: str = ""
    required: bool = False
    longest: int = 100
    choices: tuple[Choice, ...] = ()
    answer: str = ""
    """What the field opens with."""
    file: bool = False
    """It takes an attachment in place of text."""


@dataclass(frozen=True)
class Form:
    title: str
    control: Control
    questions: tuple[Question, ...]


@dataclass(frozen=True)
class Retelling:
    """A story's card is posted at once, and changed if `later` gives another."""

    card: Card
    later: Callable[[], Awaitable[Card | None]]


@dataclass
class Reply:
    """With a private part, the command is answered privately and the rest goes to the channel."""

    public: list[Card] = field(default_factory=list)
    private: list[Card] = field(default_factory=list)
    ok: bool = True
    data: dict[str, object] = field(default_factory=dict)
    """For scripts."""
    entry: int | None = None
    """The journal entry that the public cards tell."""
    posts: list[Post] = field(default_factory=list)
    """Those that may have changed, oldest first."""
    brings_down: bool = False
    """The current post moves to the foot of the channel, as it does for a typed command."""
    secret_options: bool = False
    """Anyone can read the options behind a public reply, so there must be none."""
    form: Form | None = None
    """Opened in place of the private card, by a front end that has forms."""
    board: Literal["refresh", "repost"] | None = None
    new_board: Card | None = None
    """A fight's first board, which goes above its first turn."""
    replaces: bool = False
    """The private message whose control was used becomes the private card, or is deleted."""
    retellings: list[Retelling] = field(default_factory=list)
    repeat: bool = False
    """This interaction was applied before, so there is nothing new to say."""
