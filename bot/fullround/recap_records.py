"""What stories keep: a recap as it was posted, a narrator's words, a campaign's memories."""

from typing import Literal

from fullround_rules.model.events import Who
from fullround_rules.records import record

MemoryKind = Literal["killed", "felled_by", "rescued_by", "scarred_by", "escaped"]


@record
class Passage:
    """A piece of a recap. Users' words stay in their own events, where /forget finds them."""

    text: str
    quotes: str = ""
    """The key of the words that go where `text` has a NUL."""
    without: str = ""
    """What is told if there are no such words."""


@record
class Feud:
    attacker: int
    target: int
    rounds: int
    """How many in a row."""


@record
class Grudge:
    killer: int
    fallen: Who


@record
class StoryMemory:
    """The phrases that a fight's recaps have used, so that the next can choose others."""

    phrases: tuple[int, ...] = ()
    """Checksums, oldest first."""
    # The fields below, with `Feud` and `Grudge`, are only in recaps that earlier versions stored.
    sentences: tuple[int, ...] = ()
    feuds: tuple[Feud, ...] = ()
    grudges: tuple[Grudge, ...] = ()
    missed: tuple[int, ...] = ()
    rescued: tuple[int, ...] = ()


@record
class Recap:
    round: int
    voice: str
    title: str
    passages: tuple[Passage, ...]
    memory: StoryMemory


@record
class Narration:
    of: int
    """The checksum of the built-in telling. Whatever changes that makes this one stale."""
    text: str


@record
class Memory:
    kind: MemoryKind
    who: Who
    other: Who
    """Whom they killed or escaped, or who felled, rescued or scarred them."""
