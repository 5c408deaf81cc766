"""The lists of words in `phrases/lexicon.toml`."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def _lists() -> dict[str, Any]:
    file = files(__package__).joinpath("phrases", "lexicon.toml")
    return tomllib.loads(file.read_text(encoding="utf-8"))


@cache
def lexicon(name: str) -> frozenset[str]:
    return frozenset(_lists()[name].split())


@cache
def unsuited_to(trait: str) -> frozenset[str]:
    """Words that would be absurd of a substance or a family of weapon."""
    rows = (row for row in _lists()["unsuited"] if trait in row["to"].split())
    return frozenset(word for row in rows for word in row["words"].split())


@cache
def past_tenses() -> dict[str, str]:
    """Of the verbs that a blow is commonly described with."""
    regular = {verb: f"{verb.removesuffix('e')}ed" for verb in lexicon("regular_verbs")}
    return regular | dict(pair.split("/") for pair in lexicon("irregular_verbs"))
