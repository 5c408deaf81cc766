"""Which level of a summoning spell brings a creature, however a book orders its name."""

import re
import tomllib
from functools import lru_cache
from importlib.resources import files

_FAMILIES = {"angel", "azata", "cat", "dinosaur", "gremlin", "herd", "animal", "snake"}
_FAMILIES |= {"eladrin", "genie", "guardinal", "sprite", "whale"}
_FIENDS = {"demon", "devil"}
_ELEMENTS = {"air", "earth", "fire", "water"}


@lru_cache(maxsize=8_192)
def _words(name: str) -> frozenset[str]:
    """`Wolf, Dire` is a dire wolf, and any mephit or elemental is as good as another."""
    words = set(re.findall("[a-z]+", name.lower())) - _FAMILIES
    if "mephit" in words:
        return frozenset(["mephit"])
    return frozenset(words - _ELEMENTS if "elemental" in words else words)


LISTS: dict[str, dict[frozenset[str], int]] = {
    spell: {_words(name): level for level, row in enumerate(rows, 1) for name in row.split(", ")}
    for spell, rows in tomllib.loads(
        (files("fullround_rules.data") / "summon_lists.toml").read_text("utf-8")
    ).items()
}


def listed_level(spell: str, name: str, edition: str = "pf1") -> int | None:
    """`Dire Tiger (Smilodon)` goes by the whole name, or by either part."""
    levels = LISTS.get(spell if edition == "pf1" else f"{edition} {spell}", {})
    names = map(_words, (name, *name.split("(")))
    found = (levels.get(words) or levels.get(words - _FIENDS) for words in names)
    return next(filter(None, found), None)
