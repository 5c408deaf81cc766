"""What the journal holds."""

from typing import Literal, NamedTuple

from fullround.recap_records import Memory, Narration, Recap
from fullround_rules.dice.source import RolledDie
from fullround_rules.model.events import Event
from fullround_rules.model.state import Combatant, Encounter
from fullround_rules.records import record

NOBODY, NO_NAME = 0, "Someone"
"""In place of a user who has been forgotten."""

EntryStatus = Literal["live", "undone", "amended", "note"]
"""A note changed nothing that undo could take back."""
PostKind = Literal["lobby", "turn", "ending", "single"]
"""A `single` is one change outside a fight."""
SheetCollection = Literal["character", "bestiary"]
Shelf = Literal[SheetCollection, "encounter"]


class Place(NamedTuple):
    """A channel or thread. Outside a server, `guild` is 0."""

    guild: int
    channel: int


NO_CHANNEL = Place(0, 0)
"""For work that belongs to no table, such as the library's."""


@record
class Channel:
    encounter: Encounter = Encounter()
    gms: tuple[int, ...] = ()
    last_entry: int = 0
    depth: int = 0
    """Where the encounter is on the stack of states."""
    top_entry: int = 0
    """The change that made this encounter, which undo would take back."""
    board: int | None = None
    stored: bool = False


@record
class Prepared:
    """An encounter that a GM has saved."""

    name: str
    foes: tuple[Combatant, ...]
    scene: str | None = None


@record
class Redo:
    """What amend needs to make an attack again."""

    options: dict[str, str | int | bool]
    base: int
    """The depth of the state that the attack was made in."""
    author: int
    author_name: str
    by_gm: bool
    command: str
    amends: int | None = None
    fellows: tuple[tuple[str, dict[str, str | int | bool]], ...] = ()
    """For a group's attack: each later attacker's command and options."""
    overtakes: tuple[int, ...] = ()
    """The turns that had passed when the fix was made, and which it plays again."""
    granted: tuple[tuple[int, str], ...] = ()
    """Bonuses that their owners said apply: whose, and against what."""


@record
class Feed:
    """The channel's latest posts. Each entry keeps a copy, so that undo restores them too.

    A post is one message that tells a run of entries, and has the number of the first of them.
    """

    post: int = 0
    """The post that tells this entry."""
    kind: PostKind = "single"
    size: int = 0
    """The characters in that post so far."""
    between_fights: int = 0
    """The lobby, or the post that ended the last fight."""
    result: int = 0
    """The post with the latest result, which keeps Fix and Why?."""
    blows: tuple[int, ...] = ()
    """The posts with the latest killing blows."""
    turn: int = 0
    """The entry that began this turn."""
    acted: tuple[int, ...] = ()
    """Who has done something in this turn."""
    hints: tuple[str, ...] = ()
    """The keys of the explanations that this fight has had."""
    new_hints: tuple[str, ...] = ()
    """Those of them that this entry gives."""

    @property
    def with_buttons(self) -> set[int]:
        return {self.post, self.between_fights, self.result, *self.blows} - {0}


@record
class CommandRecord:
    """Who did what, with which dice, and what came of it."""

    user_name: str
    command: str
    events: tuple[Event, ...] = ()
    dice: tuple[RolledDie, ...] = ()
    spare_dice: tuple[RolledDie, ...] = ()
    redo: Redo | None = None
    note: str = ""
    """Markdown for the log, from a command that has no events."""
    secret: str = ""
    """The rest of the note, for `secret_for` and nobody else."""
    secret_for: Literal["me", "gm"] | None = None
    recaps: tuple[Recap, ...] = ()
    """Of the rounds that it ended, so that undoing it takes them back too."""
    feed: Feed = Feed()
    replays: bool = False
    """It passes a turn again after a late fix, and is undone with that fix."""
    narrations: tuple[Narration, ...] = ()
    memories: tuple[Memory, ...] | None = None
    """If it ended a fight: all that the channel then remembered."""


@record
class Entry:
    number: int
    user: int
    status: EntryStatus
    fight: int
    """0 outside a fight."""
    round: int
    """The round when the command began."""
    record: CommandRecord
    messages: tuple[int, ...] = ()
    """If the entry began a post: that post's message, then the stories that led to it."""
