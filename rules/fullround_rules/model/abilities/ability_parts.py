"""The parts of an ability. An entry in the data gives their fields side by side."""

from collections.abc import Mapping
from dataclasses import field
from typing import Any, Literal

from fullround_rules.records import record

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
    "target falls",
    "target gone",
    "failed save",
]
"""`attack` is the bearer's own, and `attacked` another's on the bearer. A source is gone when it
has died or left. The target is whom the ability was used on, for an effect that its user bears.
`roll` marks a bonus for one roll, which a save or a check uses up, and which an attack uses up only
if it is rolled."""
ActionKind = Literal["standard", "move", "swift", "free"]


@record
class Lasting:
    """How an effect shows, stacks and ends."""

    hides_size: bool = False
    hidden: bool = False
    """Bookkeeping, which no list of effects shows."""
    on_weapon: Literal["manufactured", "natural", "wielded", "edged"] | None = None
    """The effect is on one weapon of this kind. An unarmed strike is of the first two."""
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
    until_turn: bool = False
    """The effect lasts until its bearer's next turn begins."""
    suppresses: tuple[str, ...] = ()
    """The names, ids or tags of the bearer's effects that do nothing while this one lasts."""
    only_earlier: bool = False
    """The effect suppresses only those that the bearer had before it."""


@record
class Naming:
    """Where a user can name an ability: in `/effect add`, or in an attack's `using:`."""

    use_as: Literal["effect", "option", "either", "stance", "internal"] = "effect"
    """A stance is an effect that turns on the option of the same name for every attack."""
    added_as: str | None = None
    """The entry that stands in for this one, except as an attack option."""
    needs: tuple[str, ...] = ()
    """Conditions for using the ability as an attack option."""
    chosen_in_35: bool = False
    """In 3.5 the attacker chooses the size, up to BAB."""
    critical_feat: bool = False


@record
class Aim:
    """Whom a spell or special ability reaches."""

    area: bool = False
    targets: str = "1"
    """The formula for the most targets. An area has no limit."""
    shots: str | None = None
    """The formula for the number of rays or missiles, which are divided among the targets."""
    hit_dice: str | None = None
    """The total Hit Dice that the ability affects: an area's weakest first, or else as named."""
    only: tuple[str, ...] = ()
    """Conditions that a target must meet to be affected."""
    with_user: bool = False
    """The area always holds its user, named or not."""
    not_self: bool = False
    """The ability helps others, and never its user."""
    heals: Literal["positive", "negative"] | None = None
    """The ability counts as helpful for targets that this energy heals."""
    foes_resist: bool = False
    """The ability is helpful only to its user's side."""
    resist: bool = False
    """Whether spell resistance applies, to a use or to a trigger's steps."""
    immune_after: Literal["save", "use"] | None = None
    """A successful save, or any use, leaves the target immune to this user's ability for a day."""


@record
class Activation:
    """When a spell or special ability can be used, and what using it again does."""

    action: ActionKind = "standard"
    """What a use takes. Simulated fights go by it, and a table keeps its own count."""
    quickens: Mapping[ActionKind, int] = field(default_factory=dict, hash=False)
    """The `LEVEL` from which a use takes each quicker action, the quickest last."""
    repeats: str | None = None
    """For how many rounds the ability can be used again at no cost."""
    most_uses: str | None = None
    """The formula for how many times a spell that `repeats`, or a touch, can be used in all."""
    while_down: bool = False
    toggles: str | None = None
    """The effect that a second use of the ability ends, unless that use makes another choice."""
    free_while: str | None = None
    """A use costs nothing while its user has this effect, as when a judgment is changed."""
    requires: Mapping[str, str] = field(default_factory=dict, hash=False)
    """Conditions on the user, each with the words for what is lacking."""
    strikes: str | None = None
    """The attack that the ability makes, written as in a saved action."""


@record
class Origin:
    """How a sheet comes to have a special ability, and the numbers that it may leave out."""

    keywords: tuple[str, ...] = ()
    """A printed special whose name has one of these words uses this entry."""
    listed_in: tuple[str, ...] = ()
    """The specials whose brackets can name it, as `hexes (cackle, slumber)` does."""
    called: tuple[str, ...] = ()
    """Names that mean this entry only in its lists, or on a sheet with one of its classes."""
    for_evil: str | None = None
    """The entry that stands in for this one on a sheet that channels negative energy."""
    classes: tuple[str, ...] = ()
    """`LEVEL` is the highest level in one of these classes, or else the Hit Dice."""
    gained_at: Mapping[str, int] = field(default_factory=dict, hash=False)
    """For each class, the level from which a sheet has the ability without printing it."""
    gained_with: tuple[str, ...] = ()
    """A list and one of its items, such as `bloodline` and `fey`, that `gained_at` also needs."""
    unlocked_by: Mapping[str, int | tuple[str, ...]] = field(default_factory=dict, hash=False)
    """For each choice that not every sheet has, its `LEVEL`, or names. A name is that of a feature
    on the sheet, or words in the ability's own bracket, which also make the choice the default."""
    usual: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """Defaults for the `Special` fields that a stat block leaves out."""

    @property
    def unlocking_names(self) -> list[str]:
        return [name for key in self.unlocked_by.values() if isinstance(key, tuple) for name in key]
