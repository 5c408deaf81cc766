"""The specials that follow from a sheet's class levels, or that a list such as `hexes` names."""

import re
from collections.abc import Iterator
from functools import lru_cache

from fullround_rules.model.abilities.ability import Ability, amended
from fullround_rules.model.abilities.catalogue import CATALOGUE, named
from fullround_rules.model.abilities.special_entries import entry_for
from fullround_rules.model.creatures.classes import ClassLevel
from fullround_rules.model.creatures.printed_abilities import Special

_GRANTED = [entry for entry in CATALOGUE["special"].values() if entry.origin.gained_at]
_LISTS = tuple({name for entry in CATALOGUE["special"].values() for name in entry.origin.listed_in})
_LISTS += tuple(
    name
    for entry in CATALOGUE["special"].values()
    if "list" in entry.tags
    for name in (entry.id, *entry.aliases)
)
_ITEM = re.compile(r"([a-z][a-z' -]*[a-z])([^,;(\[]*(?:[(\[][^()\[\]]*[)\]])?)")
_BOOK = re.compile(r"(?<=[a-z])(?:APG|ACG|ARG|U[CMEI]|OA)\b")


def class_features(
    printed: tuple[Special, ...], classes: tuple[ClassLevel, ...]
) -> tuple[Special, ...]:
    """Those that the sheet does not print as specials of their own."""
    held = {name for entry in map(entry_for, printed) for name in (entry.id, *entry.includes)}
    found: dict[str, Special] = {}
    for special in (*_listed(printed), *_granted(classes)):
        found.setdefault(special.name, special)
    return tuple(special for name, special in found.items() if name not in held)


def _granted(classes: tuple[ClassLevel, ...]) -> Iterator[Special]:
    """An archetype may have traded any feature away, so it has only those that it prints."""
    for own in (each for each in classes if not each.archetype):
        for entry in _GRANTED:
            if 0 < entry.origin.gained_at.get(own.name, 0) <= own.level:
                yield Special(entry.id, "quality")


def _items(printed: tuple[Special, ...]) -> Iterator[tuple[str, str, str]]:
    """Each item of each list: the list's name, the item's, and its bracket."""
    for holder in (each for each in printed if each.name.endswith(_LISTS)):
        text = re.sub("[–−]", "-", _BOOK.sub("", holder.detail).lower().replace("’", "'"))
        for name, numbers in _ITEM.findall(text):
            yield holder.name, name.removeprefix("and "), numbers.strip("*()[] ")


def _listed(printed: tuple[Special, ...]) -> Iterator[Special]:
    for holder, name, numbers in _items(printed):
        entry = named("special", name)
        if entry and holder.endswith(entry.origin.listed_in):
            yield _item(entry.id, numbers)


@lru_cache(maxsize=2048)
def feature_names(printed: tuple[Special, ...], classes: tuple[ClassLevel, ...]) -> frozenset[str]:
    """The specials that a sheet prints, lists or has by its levels, with an entry or not."""
    names = (special.name for special in (*printed, *class_features(printed, classes)))
    return frozenset((*names, *(name for _, name, _ in _items(printed))))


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
    return amended(entry, choices=tuple(dict.fromkeys((*own, *filter(is_open, entry.choices)))))


def _item(name: str, detail: str) -> Special:
    """From the bracket in `evil eye [-4, 7 rounds]`."""

    def number(pattern: str) -> int | None:
        return int(found[1]) if (found := re.search(pattern, detail)) else None

    dice = re.search(r"\b[1-9]\d?d[1-9]\d?(?:[+-]\d\d?)?", detail)
    duration = re.search(r"(?<![\w+])[1-9]\d{0,2} (?:round|minute|hour)s?\b(?! ?/)", detail)
    return Special(
        name,
        "quality",
        detail,
        dice=dice[0] if dice else None,
        dc=number(r"\bdc (\d\d?)\b"),
        uses=number(r"\b(\d{1,3})(?: \w+)? ?/ ?day"),
        duration=duration[0] if duration else None,
        bonus=number(r"(?<!\w)[+-](\d\d?)\b"),
    )


def level_for(entry: Ability, classes: tuple[ClassLevel, ...]) -> int:
    """The highest level in one of the entry's classes, or 0."""
    return max((own.level for own in classes if own.name in entry.origin.classes), default=0)


def is_a_namesake(entry: Ability, special: Special, classes: tuple[ClassLevel, ...]) -> bool:
    """Whether a monster's own ability, with its own text, only shares a name with a hex."""
    return bool(entry.origin.listed_in and special.text and not level_for(entry, classes))
