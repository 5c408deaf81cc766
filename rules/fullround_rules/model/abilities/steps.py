"""The steps that an ability is made of. Text fields may hold formulas in braces."""

from dataclasses import field
from typing import Literal

from fullround_rules.model.creatures.printed_abilities import Affliction, Save
from fullround_rules.model.modifier import Modifier
from fullround_rules.records import record


@record
class Step:
    when: tuple[str, ...] = field(default=(), kw_only=True)
    on_self: bool = field(default=False, kw_only=True)
    """It acts on the ability's user, not its target."""


@record
class DealDamage(Step):
    damage: str
    """As `/damage` takes it: `2d6 fire`, `1d4 con` or `1 negative level`."""
    cause: Literal["ability", "spell", "bleed", "dying", "fumble", "ongoing"] = "ability"
    as_weapon: bool = False
    """It meets DR as the attack's weapon does."""
    spares: bool = False
    """It cannot take the last hit point."""


@record
class SavingThrow(Step):
    save: Save
    dc: str = "{DC}"
    damage: str | None = None
    half: bool = False
    """Whether success halves `damage`, rather than negating it."""
    failure: tuple[Step, ...] = ()
    success: tuple[Step, ...] = ()
    as_weapon: bool = False
    objects: bool = False
    """It works on objects, and so on undead and constructs."""
    spares: bool = False


@record
class Heal(Step):
    heal: str
    temporary: bool = False
    ends_with: str | None = None
    """The effect whose end takes away what is left of the temporary hit points."""


@record
class Restore(Step):
    """Gives back points of the score that has lost most."""

    restore: str
    """Dice, or `all`."""
    drain: bool = False
    every_score: bool = False


@record
class Stabilise(Step):
    stabilise: bool
    """False sets a stable creature dying again."""


@record
class Apply(Step):
    effect: str
    """A catalogue id, or a name of its own."""
    name: str | None = None
    size: str | None = None
    dice: str | None = None
    choice: str | None = None
    modifiers: tuple[Modifier, ...] | None = None
    gives: str | None = None
    """Modifiers as text, for an effect with more than one number of its user's."""
    kept_up: bool = False
    """Each round of it costs another use."""
    rounds: str | None = None
    until: Literal["turn begins", "turn ends"] | None = None
    """The bearer's next turn; or, `rounds` from now, the end of the turn that is running."""
    adds: Literal["dice", "rounds"] | None = None
    """What grows if the target has the effect already."""
    weapon: bool = False
    """It is on the attack's weapon alone."""
    quiet: bool = False
    """The attack or chart result that it is part of has said it already."""


@record
class End(Step):
    end: tuple[str, ...]
    """Names, ids or tags."""
    given: bool = False
    """It ends those that the user gave, on everyone."""


@record
class Afflict(Step):
    """A poison or disease, with its first save."""

    afflict: Affliction
    save: Save = "fortitude"


@record
class Roll(Step):
    """Its steps can name the result as `roll`."""

    roll: str
    steps: tuple[Step, ...] = ()
    shared: bool = False
    """One roll serves all of an area's targets."""
    variable: bool = False
    """It is an amount that can be empowered or maximized."""


@record
class Shrink(Step):
    """The effect that it belongs to loses this much of its size, and ends at 0."""

    shrink: str


@record
class Spend(Step):
    """A daily use of the special ability that it belongs to."""

    spend: bool


@record
class Kill(Step):
    kill: bool


@record
class Negate(Step):
    """In answer to `struck`: the blow does nothing."""

    negate: bool


@record
class Say(Step):
    say: str
    """What is left to the table."""
