"""A plan: one subject, and the beats and remarks that tell it."""

from typing import Literal

from fullround.cogs.stories.facts.model import Deed, Outcome, Person
from fullround_rules.records import record

Link = Literal[
    "avenging", "risen", "desperate", "defiant", "riposte", "reply", "cost", "opening", "smoke",
    "rescue", "tending", "again",
    "reversal", "next_fall", "stung", "din", "wearing",
]  # fmt: skip
"""How a deed follows from what went before."""
RemarkKind = Literal[
    # Openings.
    "meeting", "duel", "ambush", "lull",
    # What earlier rounds did to lead here.
    "had_rescued", "had_risen", "had_felled", "lay_dying", "grind", "guarded",
    # What earlier fights did.
    "killed", "felled_by", "rescued_by", "scarred_by", "escaped",
    # How things stand.
    "won", "won_in_sight", "unscathed", "wiped", "alone", "one_left",
    "many_left", "still_dying", "tottering", "unfinished", "mourned", "left_down", "owed",
    "downfall", "untouched", "upper_hand", "scarred", "mopped_up", "worn", "farewell",
    "one_sided", "both_bled", "bloodless", "won_too_dear", "tended", "fewer", "traded",
    "even", "relay", "invulnerable", "not_enough",
]  # fmt: skip
Subject = Literal[
    # Of a round.
    "wipe", "too_late", "death", "healer_falls", "hero_falls", "vengeance", "victory",
    "rescue", "revival", "foe_falls", "slaughter", "kill", "maiming", "spellbound", "ambush",
    "spell_duel", "last_stand", "great_blow", "breach", "blast", "arrival", "mending",
    "first_blood", "exchange", "mauling", "pressure", "stalemate", "preparation", "lull",
    "mopping_up", "falls_again",
    # Of a fight.
    "last_fight", "price", "comeback", "duel", "horde", "trap", "rout", "hard_won", "slaying",
    "undecided",
]  # fmt: skip


@record
class Beat:
    """One deed told in full, or several alike that share a clause."""

    deeds: tuple[Deed, ...]
    setup: tuple[Deed, ...] = ()
    """Routine attacks on the same target, which led up to it."""
    link: Link | None = None
    about: Person | None = None
    """Who is avenged."""
    climax: bool = False

    @property
    def deed(self) -> Deed:
        return self.deeds[-1]

    @property
    def told(self) -> tuple[Deed, ...]:
        return (*self.setup, *self.deeds)

    @property
    def outcomes(self) -> tuple[Outcome, ...]:
        return tuple(outcome for deed in self.told for outcome in deed.outcomes)


@record
class Remark:
    """A sentence that tells no deed."""

    kind: RemarkKind
    at: int
    who: tuple[Person, ...] = ()
    whom: tuple[Person, ...] = ()
    count: int = 0


Paragraph = tuple[Beat | Remark, ...]


@record
class Plan:
    subject: Subject
    who: Person | None
    whom: Person | None
    """The doer and the done-to, for the title."""
    paragraphs: tuple[Paragraph, ...]
