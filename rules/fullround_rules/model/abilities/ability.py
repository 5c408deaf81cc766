"""An ability: what it changes while it is held, and the steps that each trigger runs.

Text fields may hold formulas in braces. `docs/abilities.md` lists their names.
"""

from collections.abc import Mapping
from dataclasses import field
from typing import Any, Literal

from fullround_rules.model.abilities.steps import (
    Step,
)
from fullround_rules.records import record

Kind = Literal["effect", "feat", "trait", "quality", "chart", "spell", "special"]
Trigger = Literal[
    "use",
    "hit",
    "critical",
    "attack",
    "attacked",
    "struck",
    "missed",
    "grapple",
    "turn",
    "turn ends",
    "end",
    "rest",
]
"""`attack` and `attacked` fire once for each target, after all of a command's blows. `struck` fires
when a blow is about to harm the bearer, and `end` when the effect ends."""
Ending = Literal[
    "healing",
    "rest",
    "roll",
    "attack",
    "attacked",
    "damage",
    "fight",
    "source falls",
    "source gone",
]
"""`attack` is the bearer's own, and `attacked` another's on the bearer. A source is gone when it
has died or left. `roll` marks a bonus for one roll, which a save or a check uses up, and which an
attack uses up only if it is rolled."""
Occasion = Literal[
    # What the creature does. A narrow hit is one that -1 would turn, and a hold is a grapple won.
    "attack",
    "narrow hit",
    "hit",
    "sneak attack",
    "critical",
    "hold",
    "cast",
    "lay on hands",
    "first turn",
    "turn",
    "hurt turn",
    "falls",
    # What is done to it. It is struck by a melee hit, and touched by one with no weapon.
    "attacked",
    "struck",
    "touched",
    "damaged",
    "drained",
    "spell",
    "failed save",
    "failed fortitude",
    "failed reflex",
    "failed will",
]
"""When a card names an ability that did not play by itself."""


@record
class Ability:
    id: str
    kind: Kind = "effect"
    name: str = ""
    """The display name, if it differs from the id."""
    aliases: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    """A creature that is immune to any of these tags is immune to the ability."""
    modifiers: str = ""
    """In the notation that users type: `+2 morale attack`."""
    on: Mapping[Trigger, tuple[Step, ...]] = field(default_factory=dict, hash=False)
    when: tuple[str, ...] = ()
    """Conditions that must hold for any trigger to fire."""
    includes: tuple[str, ...] = ()
    """The ids of other abilities of the same kind that this one grants."""
    left: str = ""
    """The part of the ability that is not automated."""

    size: str | None = None
    """The formula for `n`, unless a number follows the name."""
    dice: str | None = None
    """The default dice, if none follow the name."""
    choices: tuple[str, ...] = ()
    """The variants to choose from, the default first."""
    variants: Mapping[str, Mapping[str, Any]] = field(default_factory=dict, hash=False)
    """The fields that a choice replaces, where it changes more than a step's `when` can."""
    hides_size: bool = False
    hidden: bool = False
    """Bookkeeping, which no list of effects shows."""
    on_weapon: Literal["manufactured", "natural"] | None = None
    """The effect is on one weapon of this kind. An unarmed strike is of both."""
    adds_up: bool = False
    wears_out: bool = False
    """The effect's size is the damage that its DR or resistance can still absorb (stoneskin)."""
    worsens_to: str | None = None
    combines: Mapping[str, str] = field(default_factory=dict, hash=False)
    """For each effect that the bearer may have already, what the two make while both last."""
    ends_on: tuple[Ending, ...] = ()
    ends_when: tuple[str, ...] = ()
    """The effect ends as soon as all of these conditions hold for its bearer."""
    ends_for_all: bool = False
    """What ends the effect on one bearer ends it on all who have it from that casting."""
    suppresses: tuple[str, ...] = ()
    """The names, ids or tags of the bearer's effects that do nothing while this one lasts."""
    only_earlier: bool = False
    """The effect suppresses only those that the bearer had before it."""
    added_as: str | None = None
    """The entry that stands in for this one, except as an attack option."""
    until_turn: bool = False
    """The effect lasts until its bearer's next turn begins."""
    critical_feat: bool = False

    use_as: Literal["effect", "option", "either", "stance", "internal"] = "effect"
    """Whether `/effect add` takes the ability, `using:` does, or either. A stance is an effect that
    turns on the option of the same name for every attack."""
    needs: tuple[str, ...] = ()
    """Conditions for using the ability as an attack option."""
    chosen_in_35: bool = False
    """In 3.5 the attacker chooses the size, up to BAB."""

    # For a spell or special ability that is used

    helpful: bool = False
    """The ability needs no attack roll, SR check or DC, and targets its user by default. On
    an effect, this marks a boon that its modifiers do not show to be one."""
    foes_resist: bool = False
    """The ability is helpful only to its user's side."""
    heals: Literal["positive", "negative"] | None = None
    """The ability counts as helpful for targets that this energy heals."""
    area: bool = False
    targets: str = "1"
    """The formula for the most targets. An area has no limit."""
    shots: str | None = None
    """The formula for the number of rays or missiles, which are divided among the targets."""
    hit_dice: str | None = None
    """The total Hit Dice that the ability affects: an area's weakest first, or else as named."""
    repeats: str | None = None
    """For how many rounds the ability can be used again at no cost."""
    most_uses: str | None = None
    """The formula for how many times a spell that `repeats`, or a touch, can be used in all."""
    attack: Literal["melee", "ranged", "spiritual"] | None = None
    """The touch attack that must hit. `spiritual` adds Wisdom, and is against normal AC."""
    maneuver: str | None = None
    """The combat maneuver that must succeed."""
    resist: bool = False
    """Whether spell resistance applies, to a use or to a trigger's steps."""
    only: tuple[str, ...] = ()
    """Conditions that a target must meet to be affected."""
    save_protects: bool = False
    """A target that saves is immune to this user's ability for a day."""
    while_down: bool = False
    reminder: Occasion | None = None
    """When a card names the ability, since it waits for `/use` or is only partly played."""
    toggles: str | None = None
    """The effect that a second use of the ability ends."""
    strikes: str | None = None
    """The attack that the ability makes, written as in a saved action."""
    keywords: tuple[str, ...] = ()
    """A printed special whose name has one of these words uses this entry."""
    usual: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """Defaults for the `Special` fields that a stat block leaves out."""
    values: Mapping[str, int | str] = field(default_factory=dict, hash=False)
    """One creature's values for the names in the ability's formulas."""

    @property
    def shown(self) -> str:
        return self.name or self.id
