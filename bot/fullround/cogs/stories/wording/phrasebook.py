"""The phrases in `phrases/*.toml`, and the choice among them."""

import random
import re
import tomllib
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files

from fullround.cogs.stories.wording.lexicon import unsuited_to

SLOT = re.compile(r"\{([\w.]+)\}")
_CHOICE = re.compile(r"<([^<>]*)>")
_REMEMBERED = 150
_ORNAMENTS = (
    "turned",
    "finish",
    "link",
    "downfall",
    "farewell",
    "reply",
    "next_fall",
    "leaving",
    "faceless",
)
"""Kinds of phrase that a telling goes without, sooner than repeat one."""
_NOTICED = re.compile(r"\b(?!with|into|from|that|were|their|down)[a-z]{4,}")
"""Words that a listener would notice twice, in any inflection."""


@cache
def tables() -> dict[str, dict[str, list[str]]]:
    """Phrases by kind, and then by `variant` or `variant/voice`. Variants can share a key."""
    found: dict[str, dict[str, list[str]]] = {}
    for file in files(__package__).joinpath("phrases").iterdir():
        if file.name != "lexicon.toml":
            for kind, table in tomllib.loads(file.read_text(encoding="utf-8")).items():
                for key, phrases in table.items():
                    variants, slash, voice = key.partition("/")
                    for variant in variants.split(", "):
                        found.setdefault(kind, {}).setdefault(variant + slash + voice, [])
                        found[kind][variant + slash + voice] += phrases
    return found


def _checksum(phrase: str) -> int:
    return zlib.crc32(phrase.encode())


def _wordings(phrase: str) -> list[str]:
    if not (choice := _CHOICE.search(phrase)):
        return [phrase]
    before, after = phrase[: choice.start()], phrase[choice.end() :]
    return [before + each + rest for each in choice[1].split("|") for rest in _wordings(after)]


def _noticed(text: str, slots: Mapping[str, str]) -> list[str]:
    return [word[:4] for word in _NOTICED.findall(SLOT.sub(lambda s: slots[s[1]], text))]


class Phrasebook:
    """It prefers words that are new to this telling, and then phrases that are new to the fight.

    The same seed gives the same choices.
    """

    def __init__(self, voice: str, seed: str, used: Sequence[int] = ()) -> None:
        self.voice, self.random, self.used = voice, random.Random(seed), list(used)
        self.heard = Counter[str]()
        self.said: set[str] = set()

    @property
    def memory(self) -> tuple[int, ...]:
        return tuple(self.used[-_REMEMBERED:])

    def _pools(self, kind: str, variants: Iterable[str]) -> Iterator[list[str]]:
        table, variants = tables()[kind], (*variants, "any")
        if self.voice == "plain":
            yield from (table.get(f"{variant}/plain", []) for variant in variants)
        voice = "heroic" if self.voice == "plain" else self.voice
        for variant in variants:
            yield table.get(f"{variant}/{voice}", []) + table.get(variant, [])

    def first(self, kind: str, variants: Iterable[str]) -> str:
        """For a table of names, where there is no choice to make or to remember."""
        return next((pool[0] for pool in self._pools(kind, variants) if pool), "")

    def pick(
        self,
        kind: str,
        variants: Iterable[str],
        slots: Mapping[str, str],
        traits: Iterable[str] = (),
        prefer: Iterable[str] = (),
    ) -> str:
        """From the first variant with a phrase that fits, or empty. `prefer` has patterns."""
        absurd = {word for trait in traits for word in unsuited_to(trait)}
        for pool in self._pools(kind, variants):
            fitting = [
                (phrase, text)
                for phrase in pool
                if all(slot in slots for slot in SLOT.findall(phrase))
                for text in _wordings(phrase)
                if absurd.isdisjoint(re.findall(r"[a-z]+", text.lower()))
            ]
            if fitting:
                if kind in _ORNAMENTS:
                    fitting = [each for each in fitting if each[0] not in self.said] or [("", "")]
                self.random.shuffle(fitting)
                last = {checksum: at for at, checksum in enumerate(self.used)}
                for pattern in prefer:
                    fitting = [each for each in fitting if re.search(pattern, each[1])] or fitting
                echoes = [
                    sum(self.heard[word] for word in _noticed(text, slots))
                    + 4 * (each in self.said)
                    for each, text in fitting
                ]
                fresh = (each for each, n in zip(fitting, echoes, strict=True) if n == min(echoes))
                phrase, text = min(fresh, key=lambda each: last.get(_checksum(each[0]), -1))
                self.used.append(_checksum(phrase))
                self.said.add(phrase)
                self.heard.update(_noticed(text, slots))
                return text
        return ""
