"""Finding a thing by the name that someone typed."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from rapidfuzz import fuzz, process

from fullround.presentation.text import listed
from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.sheet import MAX_NAME

T = TypeVar("T")
Name = TypeVar("Name", bound=str)

_PLURALS = (("fe?", "ves"), ("y", "ies"), ("man", "men"), ("us", "i"), ("ouse", "ice"))


@lru_cache(maxsize=8_192)
def folded(name: str) -> str:
    """Case, accents, a phone's curly apostrophe and the space in `Orc 2` do not matter."""
    plain = name.casefold().replace("’", "'")
    if not plain.isascii():
        plain = "".join(
            c for c in unicodedata.normalize("NFKD", plain) if not "\u0300" <= c <= "\u036f"
        )
    return " ".join(re.sub(r"(?<=[a-z])(?=[0-9])", " ", plain).split())


def matching(typed: str, names: Sequence[str]) -> list[str]:
    """The exact match; else names that start with the text; else names with such a word."""
    if typed in names:
        return [typed]
    wanted = folded(typed)
    keys = list(zip(names, map(folded, names), strict=True))
    # Every kind of match holds every word, and this is far quicker to test.
    for word in wanted.split():
        keys = [pair for pair in keys if word in pair[1]]
    return (
        [name for name, key in keys if key == wanted]
        or [name for name, key in keys if key.startswith(wanted)]
        or [name for name, key in keys if f" {wanted}" in key]
        or [name for name, key in keys if _abbreviates(wanted, key) and _as_long(wanted, key)]
        or [name for name, key in keys if _abbreviates(wanted, key)]
    )


def _as_long(typed: str, name: str) -> bool:
    return typed.count(" ") == name.count(" ")


def _abbreviates(typed: str, name: str) -> bool:
    """`bri 2`: in order, each word begins one of the name's, and a number is whole."""
    words, rest = typed.split(), iter(name.split())
    return len(words) > 1 and all(
        any(word == full or (full.startswith(word) and not word.isdigit()) for full in rest)
        for word in words
    )


@lru_cache(maxsize=1_024)
def plurals(name: str) -> frozenset[str]:
    """Possible plurals of a folded name. Wrong ones do no harm, since nobody types them."""
    stem = name.rstrip(" 0123456789")
    irregular = (re.sub(f"{one}$", many, stem) for one, many in _PLURALS)
    return frozenset({f"{stem}s", f"{stem}es", *irregular} - {stem})


def near(typed: str, names: Sequence[str], closeness: int = 60) -> str:
    close = process.extract(
        typed,
        list(dict.fromkeys(names)),
        scorer=fuzz.ratio,
        processor=folded,
        limit=3,
        score_cutoff=closeness,
    )
    best = [name for name, score, _ in close if score >= close[0][1] - 10]
    return f" Did you mean {' or '.join(best)}?" if best else ""


def find(typed: str, things: Mapping[str, T], missing: str, example: str | None = None) -> T:
    """`missing` begins the refusal: “Nobody here is called”."""
    names = list(things)
    found = matching(typed, names)
    if len(found) == 1:
        return things[found[0]]
    if found:
        raise Refusal(f"“{typed}” could be {listed(found, 8, 'or')}. Which one?", example)
    choices = f" Choose from {listed(names, 12, 'or')}." if names else ""
    raise Refusal(f"{missing} “{typed}”.{near(typed, names) or choices}", example)


def find_name(typed: str, names: Iterable[Name], missing: str, example: str | None = None) -> Name:
    return find(typed, {name: name for name in names}, missing, example)


def usable_name(typed: str) -> str:
    """A name that can later be typed as a target."""
    visible = "".join(c for c in typed if c.isprintable() or c.isspace() or c == "\u200d")
    name = " ".join(visible.split())
    if not name or re.fullmatch(r"(?:ac ?)?[-+]?[0-9]+", name.lower()):
        raise Refusal("A name needs letters, or it would be taken for a bare AC.", "name:Guard 2")
    if "," in name:
        raise Refusal("A name can't hold a comma, which separates targets.", "name:Hill Giant")
    if len(name) > MAX_NAME:
        raise Refusal(f"A name can have at most {MAX_NAME} characters.")
    return name
