"""A reply, as every front end receives it. Text is Discord's Markdown."""

from dataclasses import dataclass, field
from typing import Literal

from fullround.presentation.controls import Control

Tone = Literal["plain", "hit", "critical", "miss", "heal", "turn", "story", "gm", "warning"]

MAX_CARD = 3_800
"""Characters of text in one card, leaving room in an embed for striking it out."""
MAX_CHOICES = 25
MAX_ROWS = 5
"""Under a card. A menu takes one, and so do five buttons."""


@dataclass(frozen=True)
class Button:
    label: str
    control: Control
    primary: bool = False


@dataclass(frozen=True)
class Choice:
    label: str
    value: str
    chosen: bool = False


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
    """Set for a picture, which is shown in the card."""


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
    """Goes beside the pings, which is all that a phone's notification shows."""
    portrait: str | None = None
    """A picture's address."""
    portrait_of: str = ""
    """With this name the picture is a small one above the text, which keeps its whole width."""
    plain: bool = False
    """Sent as ordinary text, which shows even to someone who has switched embeds off."""


@dataclass(frozen=True)
class Revision:
    """A message already sent, and the card that it should now show."""

    message: int
    card: Card


@dataclass(frozen=True)
class Question:
    """One field of a form. With choices, any number of them can be ticked."""

    name: str
    label: str
    hint: str = ""
    required: bool = False
    longest: int = 100
    choices: tuple[Choice, ...] = ()


@dataclass(frozen=True)
class Form:
    """With no questions, a form asks for a stat block or a file."""

    title: str
    control: Control
    questions: tuple[Question, ...] = ()


@dataclass
class Reply:
    """With a private part, the command is answered privately and the rest goes to the channel."""

    public: list[Card] = field(default_factory=list)
    private: list[Card] = field(default_factory=list)
    ok: bool = True
    data: dict[str, object] = field(default_factory=dict)
    """For scripts."""
    entry: int | None = None
    """The journal entry that the public cards tell. Their messages should be remembered."""
    revisions: list[Revision] = field(default_factory=list)
    form: Form | None = None
    """Opened in place of the private card, by a front end that has forms."""
    board: Literal["refresh", "repost"] | None = None
    replaces: bool = False
    """The private card takes the place of the private message whose control was used."""
    repeat: bool = False
    """This interaction was applied before, so there is nothing new to say."""
