"""All that a creature's type, feats, weapon and effects do, indexed by selector and trigger."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from fullround_rules.model.abilities.ability import Ability, Trigger
from fullround_rules.model.abilities.effect import Effect
from fullround_rules.model.abilities.formulas import filled
from fullround_rules.model.modifier import FLAGS, IN_TOTALS, SCORES, Modifier, Stat
from fullround_rules.model.syntax.modifiers import read_modifiers

_MOVES_SCORES = frozenset((*SCORES, "size", "hp", "levels"))
_WARDS = (
    "miss chance",
    "sanctuary",
    "dr",
    "resist",
    "immune",
    "fortification",
    "spell miss chance",
)
_BURDENS = ("vulnerable", "target miss chance", "spell failure", "spoken spell failure")


class Held(NamedTuple):
    """An ability that a creature has, with the effect that gives its size, dice and choice."""

    ability: Ability
    effect: Effect

    @property
    def size(self) -> int:
        formula = self.ability.size or "1"
        return self.effect.size or (int(formula) if formula.isdigit() else 1)

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        effect = self.effect
        if effect.modifiers is not None:
            return effect.modifiers
        return _modifiers(self.ability.modifiers, self.size, effect.choice or "", effect.dice or "")


@lru_cache(maxsize=4096)
def _modifiers(template: str, size: int, choice: str, dice: str) -> tuple[Modifier, ...]:
    values: dict[str, int | str] = {"n": size, "choice": choice, "dice": dice}
    return read_modifiers(filled(template, values.__getitem__))


class Source(NamedTuple):
    modifier: Modifier
    held: Held
    place: int
    """The index in the ability's modifiers, so that an effect held twice counts once."""


def _is_in_totals(modifier: Modifier) -> bool:
    """A total can't hold a bonus that depends on the opponent."""
    opposed = any("attacker" in each or "target" in each for each in modifier.when)
    return modifier.stat in IN_TOTALS and not (modifier.vs or opposed)


class Features:
    __slots__ = ("flags", "held", "moves_scores", "printed", "sources", "triggers")

    def __init__(
        self, held: Iterable[Held], beside: "Features | None" = None, printed: Iterable[Held] = ()
    ) -> None:
        self.held: tuple[Held, ...] = beside.held if beside else ()
        self.sources: dict[Stat, tuple[Source, ...]] = dict(beside.sources) if beside else {}
        self.triggers: dict[Trigger, tuple[Held, ...]] = dict(beside.triggers) if beside else {}
        self.printed: tuple[Source, ...] = beside.printed if beside else ()
        """The modifiers of the buffs that the sheet's totals hold, whether or not they last."""
        for each in printed:
            for place, modifier in enumerate(each.modifiers):
                if _is_in_totals(modifier):
                    self.printed += (Source(modifier, each, place),)
                    # Rules skip a stat that has no entry, and an ended buff must still subtract.
                    self.sources.setdefault(modifier.stat, ())
        flags: set[Stat] = set(beside.flags if beside else ())
        for each in held:
            self.held += (each,)
            for place, modifier in enumerate(each.modifiers):
                stat = modifier.stat
                self.sources[stat] = (*self.sources.get(stat, ()), Source(modifier, each, place))
                if stat in FLAGS and not (modifier.when or modifier.vs or each.effect.weapon):
                    flags.add(stat)
            for trigger in each.ability.on:
                self.triggers[trigger] = (*self.triggers.get(trigger, ()), each)
        self.flags: frozenset[Stat] = frozenset(flags)
        """The flags that have no conditions."""
        self.moves_scores = not _MOVES_SCORES.isdisjoint(self.sources)

    def plus(self, held: tuple[Held, ...]) -> "Features":
        return Features(held, self) if held else self


def is_helpful(effect: Effect) -> bool:
    modifiers = Held(effect.ability, effect).modifiers
    if (
        effect.ability.helpful
        or effect.ability.naming.use_as == "stance"
        or any(m.stat in _WARDS for m in modifiers)
    ):
        return True
    return sum(m.amount for m in modifiers if m.stat not in (*FLAGS, *_BURDENS)) > 0
