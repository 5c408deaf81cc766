"""An ability: what it changes while it is held, and the steps that each trigger sets off.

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
Trigger = Literal["use", "hit", "critical", "attack", "struck", "grapple", "turn", "end", "rest"]
"""`attack` comes once for each target after all of a command's blows. `struck` is the bearer's
answer to a blow that is about to harm it, and `end` an effect's own ending."""
Ending = Literal["healing", "rest", "attack", "damage", "fight"]


@record
class Ability:
    id: str
    kind: Kind = "effect"
    name: str = ""
    """As cards and scripts show it, if that is not the id."""
    aliases: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    """Whoever is immune to one of these is immune to the ability."""
    modifiers: str = ""
    """As a user would type them."""
    on: Mapping[Trigger, tuple[Step, ...]] = field(default_factory=dict, hash=False)
    when: tuple[str, ...] = ()
    """Conditions on all of its triggers."""
    includes: tuple[str, ...] = ()
    """Others of its kind that come with it."""
    left: str = ""
    """What the bot does not play of it."""

    size: str | None = None
    """The formula for `n`, unless a number follows the name."""
    dice: str | None = None
    """Its dice, unless some follow the name."""
    choices: tuple[str, ...] = ()
    """The usual one first."""
    hides_size: bool = False
    hidden: bool = False
    """Bookkeeping, which no list of effects shows."""
    common: bool = False
    """Abbreviations prefer these, so that a new entry never changes what an old line means."""
    adds_up: bool = False
    wears_out: bool = False
    """Its size is how much more damage its DR or resistance can stop."""
    worsens_to: str | None = None
    ends_on: tuple[Ending, ...] = ()
    until_turn: bool = False
    """It lasts until its bearer's next turn begins."""
    critical_feat: bool = False

    use_as: Literal["effect", "option", "either", "stance", "internal"] = "effect"
    """Whether `/effect add` takes it, `using:` does, or both. A stance stands for its option."""
    needs: tuple[str, ...] = ()
    """Conditions on using it as an option."""
    chosen_in_35: bool = False
    """In 3.5 its size is chosen, up to BAB."""

    # For a spell or special ability that is used

    helpful: bool = False
    """It meets no attack roll, SR or DC, and with no target it acts on its user."""
    heals: Literal["positive", "negative"] | None = None
    """It is helpful to those whom this energy heals."""
    area: bool = False
    targets: str = "1"
    """The formula for how many it can take, if it is no area."""
    shots: str | None = None
    """The formula for its rays or missiles, which are shared out among its targets."""
    hit_dice: str | None = None
    """How many Hit Dice of its targets it can take, the fewest first."""
    repeats: str | None = None
    """The rounds for which it can be used again at no cost."""
    attack: Literal["melee", "ranged", "spiritual"] | None = None
    """The touch attack that must hit. A spiritual one adds Wisdom, and meets the whole AC."""
    maneuver: str | None = None
    """The combat maneuver that must succeed."""
    resist: bool = False
    """Whether spell resistance applies."""
    only: tuple[str, ...] = ()
    """Conditions on each target. It does nothing to any other."""
    save_protects: bool = False
    """Whoever saves is immune to this user's for a day."""
    while_down: bool = False
    toggles: str | None = None
    """The effect that using it again ends."""
    strikes: str | None = None
    """The attack that it comes down to, as a saved action would say it."""
    keywords: tuple[str, ...] = ()
    """A special whose name has one of these words is of this kind."""
    usual: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """What stands in for each of a `Special`'s fields that a block leaves out."""
    values: Mapping[str, int | str] = field(default_factory=dict, hash=False)
    """One creature's numbers for it, by the names that its formulas use."""

    @property
    def shown(self) -> str:
        return self.name or self.id
