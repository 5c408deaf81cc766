"""Printed lists, whose items hold commas of their own in brackets."""

import re
from typing import TypeVar

from fullround_rules.readers.statblock.layout.fields import without_brackets

T = TypeVar("T")

_SQUARE = re.compile(r"\[[^][]{0,200}]")


def items(text: str, gap: str = "[,;]") -> list[str]:
    """The text cut at each gap that is outside brackets."""
    bare = _SQUARE.sub(lambda aside: "[" + " " * (len(aside[0]) - 2) + "]", without_brackets(text))
    gaps = [found.span() for found in re.finditer(gap, bare)]
    starts, ends = [0, *(end for _, end in gaps)], [*(start for start, _ in gaps), len(text)]
    cut = (" ".join(text[start:end].split()) for start, end in zip(starts, ends, strict=True))
    return [item for item in cut if item]


def capped(found: list[T], most: int, what: str, unread: list[str]) -> tuple[T, ...]:
    if len(found) > most:
        # Put this note first, because a long list of notes is cut short.
        unread.insert(0, f"{len(found) - most} {what} over the limit of {most}")
    return tuple(found[:most])


def abbreviates(short: str, full: str) -> bool:
    """Whether `inflict crit. wounds` can stand for a name, word for word."""
    words, full_words = short.replace(".", ". ").split(), full.split()
    return len(words) == len(full_words) and all(
        whole.startswith(word[:-1]) if word.endswith(".") else word == whole
        for word, whole in zip(words, full_words, strict=True)
    )
