"""The specials that follow from a sheet's class levels, or that a list such as `hexes` names."""

import re
from collections.abc import Iterator
from functools import lru_cache

from fullround_rules.model.abilities.ability import Ability, amended
from fullround_rules.model.abilities.catalogue import CATALOGUE, named
from fullround_rules.model.abilities.class_lists import list_items, with_numbers
from fullround_rules.model.abilities.specials.entries import UNLISTED, entry_for
from fullround_rules.model.abilities.specials.prose import counted_as
from fullround_rules.model.creatures.classes import ClassLevel
from fullround_rules.model.creatures.printed_abilities import Special
from fullround_rules.records import changed

_GRANTED = [entry for entry in CATALOGUE["special"].values() if entry.origin.gained_at]
_FOLDED_IN = amended(UNLISTED, use_as="internal")
_CALLED = [entry for entry in CATALOGUE["special"].values() if entry.origin.called]


def class_features(
    printed: tuple[Special, ...], classes: tuple[ClassLevel, ...]
) -> tuple[Special, ...]:
    """Those that the sheet does not print as specials of their own."""
    held: set[str] = set()
    for special in printed:
        entry = _entry(special, classes)
        held |= {entry.id, *entry.includes} if entry.id else {special.name}
    found = []
    for special in (*_listed(printed, classes), *_granted(printed, classes)):
        if (key := _entry(special, classes).id or special.name) not in held:
            held.add(key)
            found.append(special)
    every = (*printed, *found)
    return tuple(each for each in found if not _lacks_its_pool(_entry(each, classes), each, every))


def _granted(printed: tuple[Special, ...], classes: tuple[ClassLevel, ...]) -> Iterator[Special]:
    """An archetype may have traded any feature away, so it has only those that it prints."""
    for own in classes:
        for entry in _GRANTED:
            if 0 < entry.origin.gained_at.get(own.name, 0) <= own.level:
                chosen = entry.origin.gained_with
                if _lists(printed, *chosen) if chosen else not own.archetype:
                    yield Special((*entry.origin.called, entry.id)[0], "quality")


def _lists(printed: tuple[Special, ...], holder: str, item: str) -> bool:
    lists = (each.detail.lower() for each in printed if each.name.startswith(holder))
    return any(re.search(rf"(?:^|[,;(] ?| and ){item}\b", text) for text in lists)


def _listed(printed: tuple[Special, ...], classes: tuple[ClassLevel, ...]) -> Iterator[Special]:
    """An item with no entry is still counted, if it has uses."""
    for holder in printed:
        for item, entry in list_items(holder):
            if entry:
                is_plain = item.name in entry.origin.called and level_for(entry, classes)
                yield item if is_plain else changed(item, name=entry.id)
            elif item.uses and not named("special", item.name):
                yield item
        if holder.name == "ki pool" and counted_as(holder):
            yield Special("ki strike", "quality", counted_as(holder))


@lru_cache(maxsize=2048)
def feature_names(printed: tuple[Special, ...], classes: tuple[ClassLevel, ...]) -> frozenset[str]:
    """The specials that a sheet prints, lists or has by its levels, with an entry or not."""
    names = (special.name for special in (*printed, *class_features(printed, classes)))
    listed = (item.name for holder in printed for item, _ in list_items(holder))
    return frozenset((*names, *listed))


def with_own_choices(entry: Ability, bracket: str, level: int, features: frozenset[str]) -> Ability:
    """The entry with only the choices that a sheet has unlocked, its default first."""
    if not (keys := entry.origin.unlocked_by):
        return entry

    def is_printed(choice: str) -> bool:
        key = keys.get(choice, (choice,))
        return not isinstance(key, int) and any(name in bracket.lower() for name in key)

    def is_open(choice: str) -> bool:
        key = keys.get(choice, 0)
        return level >= key if isinstance(key, int) else not features.isdisjoint(key)

    own = filter(is_printed, entry.choices)
    choices = tuple(dict.fromkeys((*own, *filter(is_open, entry.choices))))
    return amended(entry, choices=choices) if choices else UNLISTED


def _entry(special: Special, classes: tuple[ClassLevel, ...]) -> Ability:
    own = (e for e in _CALLED if special.name in e.origin.called and level_for(e, classes))
    return next(own, None) or entry_for(special)


def entry_on_sheet(
    special: Special, every: tuple[Special, ...], classes: tuple[ClassLevel, ...], evil: bool
) -> Ability:
    """The special's entry, given the sheet's classes and its other specials."""
    entry = _entry(special, classes)
    # A monster's own ability may only share its name with a class's: it has text, or is in no list.
    is_its_own = special.text or (entry.origin.listed_in and special.section == "attack")
    is_a_namesake = _is_of_a_class(entry) and is_its_own and not level_for(entry, classes)
    if is_a_namesake or _lacks_its_pool(entry, special, every):
        return UNLISTED
    if _is_of_a_class(entry) and not special.detail:
        # `greater bane` beside `bane (12 rounds/day)` has no uses of its own.
        others = (_entry(each, classes) for each in every if each.detail)
        if any(other is entry for other in others):
            return _FOLDED_IN
    names = {each.name for each in every}
    negative = "channel negative energy" in names or (
        evil and "channel positive energy" not in names
    )
    other = entry.origin.for_evil
    return CATALOGUE["special"][other] if other and negative else entry


def _is_of_a_class(entry: Ability) -> bool:
    return bool(entry.origin.listed_in or entry.origin.gained_at or entry.origin.called)


def _lacks_its_pool(entry: Ability, special: Special, every: tuple[Special, ...]) -> bool:
    """Whether it is spent from a pool that the sheet lacks, as 3.5's bard lacks Pathfinder's."""
    cost, counted = entry.cost, special.uses is not None or "uses" in entry.origin.usual
    if not cost or counted or not _is_of_a_class(entry):
        return False
    return not any(each.name.endswith((cost.spend, *cost.otherwise)) for each in every)


def with_bracket_read(special: Special, entry: Ability) -> Special:
    """A class feature's printed bonus and duration, as in `challenge (+8, 3/day)`."""
    if not (_is_of_a_class(entry) and special.detail):
        return special
    read, usual = with_numbers(special.name, special.detail), entry.origin.usual
    return changed(
        special,
        bonus=special.bonus or (read.bonus if "bonus" in usual else None),
        duration=special.duration or (read.duration if "duration" in usual else None),
    )


def level_for(entry: Ability, classes: tuple[ClassLevel, ...]) -> int:
    """The highest level in one of the entry's classes, or 0."""
    levels = {own.name: own.level for own in classes}
    # A Pathfinder chronicler performs as a bard two levels lower, on top of any levels of bard.
    levels["bard"] = levels.get("bard", 0) + max(0, levels.get("pathfinder chronicler", 0) - 2)
    return max((levels.get(name, 0) for name in entry.origin.classes), default=0)


def hex_score(classes: tuple[ClassLevel, ...], features: frozenset[str]) -> str:
    """A scarred witch doctor's is Constitution, except in the printing with fierce intelligence."""
    is_scarred = any("scarred witch doctor" in own.archetype for own in classes)
    if "constitution dependent" in features or (
        is_scarred and "fierce intelligence" not in features
    ):
        return "CON"
    levels = {own.name: own.level for own in classes}
    return "WIS" if levels.get("shaman", 0) > levels.get("witch", 0) else "INT"
