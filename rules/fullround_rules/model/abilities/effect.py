"""An ability in play on someone, and finding one by its name."""

import re

from fullround_rules.dice.notation import parse
from fullround_rules.model.abilities.ability import Ability
from fullround_rules.model.abilities.catalogue import EFFECTS, named
from fullround_rules.model.creatures.printed_abilities import Affliction, Save
from fullround_rules.model.modifier import Modifier
from fullround_rules.model.timing import TurnTime
from fullround_rules.records import record

_LABEL = Ability("")


@record
class Course:
    """How far a poison or disease has got."""

    affliction: Affliction
    save: Save
    wait: int
    """Rounds until the next save."""
    saves: int = 0
    """Towards its cure."""
    struck: bool = False
    """Whether it has had its first effect."""


@record
class Effect:
    """It holds no numbers of its definition, so that mending that mends every fight."""

    name: str
    id: str | None = None
    """In the catalogue. None for a label, or an effect of the table's own."""
    size: int | None = None
    dice: str | None = None
    choice: str | None = None
    modifiers: tuple[Modifier, ...] | None = None
    """In place of its definition's."""
    weapon: str | None = None
    """The only weapon that it applies to."""
    source: int | None = None
    dc: int | None = None
    rounds: int | None = None
    """Its length, until a fight gives it an end."""
    ends: TurnTime | None = None
    until_turn: bool = False
    passed: tuple[int, ...] = ()
    """Attackers who have made their save against it."""
    upkeep: str | None = None
    """The special ability of which each round costs a use."""
    ticks: int = 0
    """The rounds that it has been kept up, or the times that an affliction has had its chance."""
    course: Course | None = None

    @property
    def ability(self) -> Ability:
        return EFFECTS[self.id] if self.id else _LABEL

    @property
    def detail(self) -> str:
        """What follows its name on a card."""
        ability = self.ability
        choice = self.choice if ability.choices else None
        size = None if ability.hides_size else self.dice or self.size
        return " ".join(str(part) for part in (choice, size) if part)


def effect_of(ability: Ability) -> Effect:
    choice = ability.choices[0] if ability.choices else None
    return Effect(ability.shown, ability.id, None, ability.dice, choice)


def condition(name: str) -> Effect:
    return effect_of(EFFECTS[name])


EFFECT_NAMES = tuple(
    sorted(a.id for a in EFFECTS.values() if a.use_as in ("effect", "either", "stance"))
)
COMMON_EFFECT_NAMES = tuple(name for name in EFFECT_NAMES if EFFECTS[name].common)


def _known(text: str) -> Ability | None:
    ability = named("effect", text)
    return ability if ability and ability.use_as not in ("option", "internal") else None


def standard_spelling(text: str) -> str:
    tidy = " ".join(text.lower().replace("’", "'").split())
    return ability.shown if (ability := _known(tidy)) else tidy


def effect_named(text: str) -> Effect | None:
    """`shaken`, `inspire courage 2`, `bleed 1d4` or `resist energy cold 20`; else None."""
    tidy = " ".join(text.lower().replace("’", "'").split())
    if ability := _known(tidy):
        return effect_of(ability)
    sized = re.fullmatch(r"(.+?)(?: dc)? [+-]?([0-9]{1,3}|[0-9]{0,2}d[0-9]{1,3})", tidy)
    name, amount = sized.groups() if sized else (tidy, None)
    ability, choice = _known(name), None
    if ability is None:
        stem, _, choice = name.replace("(", "").replace(")", "").rpartition(" ")
        ability = _known(stem)
        if ability is None or choice not in ability.choices:
            return None
    choice = choice or effect_of(ability).choice
    if ability.dice:
        return Effect(ability.shown, ability.id, None, parse(amount or ability.dice).text, choice)
    if amount and not (ability.size or ability.use_as == "stance"):
        return None
    size = int(amount) if amount and amount.isdigit() else None
    return Effect(ability.shown, ability.id, size, None, choice)
