"""An ability: what it changes while it is held, and the steps that each trigger runs.

Text fields may hold formulas in braces. `docs/abilities.md` lists their names.
"""

from collections.abc import Mapping
from dataclasses import field, fields, is_dataclass
from typing import Any, Literal

from fullround_rules.model.abilities.ability_parts import Activation, Aim, Lasting, Naming, Origin
from fullround_rules.model.abilities.steps import Attack, Dispel, Maneuver, Spend, Step, all_steps
from fullround_rules.records import changed, derived, record

Kind = Literal["effect", "feat", "trait", "quality", "chart", "spell", "special", "item"]
Trigger = Literal[
    "use",
    "begin",
    "hit",
    "critical",
    "landed",
    "misfire",
    "attack",
    "attacked",
    "struck",
    "missed",
    "grapple",
    "summon",
    "turn",
    "turn ends",
    "end",
    "rest",
]
"""`begin` fires once on the user, before a `use` reaches any target. `attack` and `attacked` fire
once for each target, after all of a command's blows. `struck` fires when a blow is about to harm
the bearer, and `end` when the effect ends."""
Occasion = Literal[
    # What the creature does. A narrow hit is one that -1 would turn, and a hold is a grapple won.
    "attack",
    "narrow hit",
    "hit",
    "sneak attack",
    "critical",
    "hold",
    "charge",
    "cast",
    "lay on hands",
    "initiative",
    "first turn",
    "turn",
    "hurt turn",
    "falls",
    # What is done to it. It is struck by a melee hit, and touched by one with no weapon.
    "attacked",
    "struck",
    "touched",
    "shot",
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
    usual_spells: tuple[str, ...] = ()
    """The choice is any spells, with commas between them, and a menu offers these."""
    variants: Mapping[str, Mapping[str, Any]] = field(default_factory=dict, hash=False)
    """The fields that a choice replaces, where it changes more than a step's `when` can."""
    values: Mapping[str, int | str] = field(default_factory=dict, hash=False)
    """One creature's values for the names in the ability's formulas."""
    helpful: bool = False
    """The ability needs no attack roll, SR check or DC, and targets its user by default. On
    an effect, this marks a boon that its modifiers do not show to be one."""
    reminder: Occasion | None = None
    """When a card names the ability, since it waits for `/use` or is only partly played."""

    lasting: Lasting = field(default_factory=Lasting)
    naming: Naming = field(default_factory=Naming)
    aim: Aim = field(default_factory=Aim)
    activation: Activation = field(default_factory=Activation)
    origin: Origin = field(default_factory=Origin)

    @property
    def shown(self) -> str:
        return self.name or self.id

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.on.get("use", ())

    @derived("on")
    def attack(self) -> Attack | None:
        """The attack roll that a use makes, if any."""
        return next((step for step in all_steps(self.steps) if isinstance(step, Attack)), None)

    @property
    def maneuver(self) -> Maneuver | None:
        return next((step for step in self.steps if isinstance(step, Maneuver)), None)

    @property
    def dispels(self) -> bool:
        return any(isinstance(step, Dispel) for step in self.steps)

    @property
    def cost(self) -> Spend | None:
        """A first step that always spends. It is paid once, however many the targets."""
        first = next(iter(self.steps), None)
        return first if isinstance(first, Spend) and not first.when else None


PART_OF = {
    own.name: part.name
    for part in fields(Ability)
    if is_dataclass(part.type)
    for own in fields(part.type)
}
"""The part that holds each field."""


def amended(ability: Ability, **given: Any) -> Ability:
    """A copy with these fields, whichever part holds each."""
    own = {name: value for name, value in given.items() if name not in PART_OF}
    for name in given.keys() - own.keys():
        part = PART_OF[name]
        own[part] = changed(own.get(part, getattr(ability, part)), **{name: given[name]})
    return changed(ability, **own)
