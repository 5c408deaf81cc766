"""Effects, which are abilities in play on a combatant, and looking one up by name."""

import re
from collections.abc import Iterable

from fullround_rules.dice.notation import parse
from fullround_rules.model.abilities.ability import Ability
from fullround_rules.model.abilities.catalogue import EFFECTS, named
from fullround_rules.model.creatures.printed_abilities import Affliction, Save
from fullround_rules.model.modifier import Modifier
from fullround_rules.model.timing import TurnTime
from fullround_rules.records import derived, record

_LABEL = Ability("")


@record
class Course:
    """How far a poison or disease has got."""

    affliction: Affliction
    save: Save
    wait: int
    """Rounds until the next save."""
    saves: int = 0
    """Successful saves that count towards the cure."""
    struck: bool = False
    """Whether the affliction has had its initial effect."""


@record
class FailedSave:
    save: Save
    dc: int


@record
class Effect:
    """An ability in play. It stores only the id, so a fix to the catalogue reaches saved fights."""

    name: str
    id: str | None = None
    """The catalogue id. None for a label or a user's own effect."""
    size: int | None = None
    dice: str | None = None
    choice: str | None = None
    modifiers: tuple[Modifier, ...] | None = None
    """Overrides the definition's modifiers."""
    weapon: str | None = None
    """If set, the effect applies only to this weapon."""
    source: int | None = None
    dc: int | None = None
    rounds: int | None = None
    """The duration outside a fight. In a fight, `ends` replaces it."""
    ends: TurnTime | None = None
    until_turn: bool = False
    passed: tuple[int, ...] = ()
    """For sanctuary, the attackers who have made their save. For any other lasting spell,
    those whose spell resistance it has overcome."""
    upkeep: str | None = None
    """The special ability, such as rage, that loses one use for each round of the effect."""
    ticks: int = 0
    """Rounds of upkeep paid or, for an affliction, the intervals that have passed."""
    course: Course | None = None
    printed: bool = False
    """The bearer's sheet was printed with the effect, which has lasted since."""
    against: tuple[str, ...] = ()
    """What the effect's later saves are against, such as its spell's school."""
    escape: int | None = None
    """The DC of the check that frees the bearer, as from a web."""
    resisted: tuple[int, ...] = ()
    """For a lasting spell, those whose spell resistance has held, or whom it no longer bars. For
    sanctuary, the attackers who have failed their save."""
    caster_level: int | None = None
    """The level of the spell that gave the effect."""
    failed: FailedSave | None = None
    """The save that let the effect in, for a spell that grants another."""
    dealt: int = 0
    """What the effect's continuous damage last dealt."""
    aimed_at: int | None = None
    """For a spell that is used each round, its last target. For a challenge, whom it is against."""
    spell: str | None = None
    """The id of the spell that gave the effect, which dispelling ends."""
    metamagic: tuple[str, ...] = ()
    """What its spell was cast with that changes the dice of later rounds."""
    granted_by: str | None = None
    """For a share of temporary hit points, the spell or ability that gave it."""

    @derived("id")
    def ability(self) -> Ability:
        return EFFECTS[self.id] if self.id else _LABEL

    def is_among(self, names: Iterable[str]) -> bool:
        """Whether the effect's name, its id or one of its tags is listed."""
        return not {self.name, self.id, *self.ability.tags}.isdisjoint(names)

    @property
    def is_hold(self) -> bool:
        """Whether the effect is a creature's grapple or pin, rather than a web's."""
        return self.id in ("grappled", "pinned")

    @property
    def detail(self) -> str:
        """The choice and size that follow the effect's name on a card."""
        ability = self.ability
        choice = self.choice if ability.choices else None
        size = None if ability.lasting.hides_size else self.dice or self.size
        weapon = f"({self.weapon})" if self.weapon and ability.lasting.on_weapon else None
        return " ".join(str(part) for part in (choice, size, weapon) if part)


def effect_of(ability: Ability) -> Effect:
    choice = ability.choices[0] if ability.choices else None
    return Effect(ability.shown, ability.id, None, ability.dice, choice)


def condition(name: str) -> Effect:
    return effect_of(EFFECTS[name])


EFFECT_NAMES = tuple(
    sorted(a.id for a in EFFECTS.values() if a.naming.use_as in ("effect", "either", "stance"))
)


def _known(text: str) -> Ability | None:
    ability = named("effect", text)
    if ability and ability.naming.added_as:
        return EFFECTS[ability.naming.added_as]
    return ability if ability and ability.naming.use_as not in ("option", "internal") else None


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
    if amount and not (ability.size or ability.naming.use_as == "stance"):
        return None
    size = int(amount) if amount and amount.isdigit() else None
    return Effect(ability.shown, ability.id, size, None, choice)
