"""Editing a sheet's list: `+fireball` adds an item, `-fireball` drops one, and the rest stay."""

import re
from collections.abc import Callable
from typing import TypeVar

from fullround_rules.errors import Refusal
from fullround_rules.readers.statblock.layout.fields import without_brackets

T = TypeVar("T")

# A sign before a number belongs to the item, as in `+1 longsword`, unless it is DR's `+5/magic`.
_SIGN = re.compile(r"(?:^|[,;] ?)([+-]) ?(?=[^\W\d]|[+-]\d|\d+ ?/|\d+(?:st|nd|rd|th))")


def edited(
    old: tuple[T, ...], typed: str, read: Callable[[str], tuple[T, ...]], name: Callable[[T], str]
) -> tuple[T, ...]:
    """The list after the edit. With no opening sign, what was typed replaces it."""
    if not _SIGN.match(typed):
        return read(typed)
    signs = list(_SIGN.finditer(without_brackets(typed)))
    ends = [sign.start() for sign in signs[1:]] + [len(typed)]
    for sign, end in zip(signs, ends, strict=True):
        text = typed[sign.end() : end].strip()
        if sign[1] == "+":
            new = read(text)
            names = {name(item).lower() for item in new}
            old = (*(item for item in old if name(item).lower() not in names), *new)
            continue
        kept = tuple(item for item in old if name(item).lower() != text.lower())
        if len(kept) == len(old):
            example = f"value:-{name(old[0])}" if old else None
            raise Refusal(f"The list has no “{text}” to take out.", example)
        old = kept
    return old
