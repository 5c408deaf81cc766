"""The phrases, and choosing those that a fight has gone longest without."""

import random
import re
import tomllib
from collections.abc import Callable, Sequence
from copy import copy
from functools import cache, lru_cache
from importlib.resources import files
from zlib import crc32

Fits = Callable[[str], bool]

_RECENT = 30
_CACHED = 4_000
_HEARD = 40
_REMEMBERED = 500
_UNNOTICED = ("with", "into", "from", "that", "were", "them")
_CHOICE = re.compile(r"<([^<>]*)>")


@cache
def phrase_tables() -> dict[str, dict[str, list[str]]]:
    """Each kind of statement, with its phrases by voice."""
    tables: dict[str, dict[str, list[str]]] = {}
    for file in files(__package__).joinpath("phrases").iterdir():
        if file.name.endswith(".toml") and file.name != "lexicon.toml":
            tables |= tomllib.loads(file.read_text(encoding="utf-8"))
    return tables


@cache
def phrases(kind: str, voice: str) -> tuple[str, ...]:
    """The most particular to the voice come first. `vivid` serves both heroic and grim."""
    table = phrase_tables().get(kind, {})
    lists = ("plain",) if voice == "plain" else (voice, "vivid", "plain")
    return tuple(phrase for name in lists for phrase in table.get(name, ()))


def checksum(text: str) -> int:
    return crc32(text.encode())


@lru_cache(maxsize=_CACHED)
def _words(phrase: str) -> tuple[str, ...]:
    """Its own, without its slots and choices."""
    return tuple(re.findall(r"[a-z]+", re.sub(r"<[^>]*>|\{[^}]*\}", " ", phrase)))


def _stems(phrase: str) -> set[str]:
    return {word[:4] for word in _words(phrase) if len(word) > 3 and word not in _UNNOTICED}


class Phrasebook:
    def __init__(self, voice: str, seed: str, used: Sequence[int]) -> None:
        self.voice = voice
        self._used = list(used)
        self._heard: list[str] = []
        self._at_random = False
        self._random = random.Random(seed)

    def draft(self, at_random: bool = False) -> "Phrasebook":
        """`at_random` is for a sentence whose best wording has been told already."""
        twin = copy(self)
        twin._used, twin._heard, twin._at_random = list(self._used), list(self._heard), at_random
        return twin

    def remembered(self) -> tuple[int, ...]:
        return tuple(reversed(list(dict.fromkeys(reversed(self._used)))[:_REMEMBERED]))

    def hear(self, words: str) -> None:
        """Words of the sentence that no phrase should echo."""
        self._heard += sorted(_stems(words))

    def first_of(self, kinds: Sequence[str]) -> str | None:
        return next((kind for kind in kinds if phrases(kind, self.voice)), None)

    def has(self, kind: str, fits: Fits) -> bool:
        return any(map(fits, phrases(kind, self.voice)))

    def has_sound(self, kind: str, fits: Fits, avoid: frozenset[str], fresh: bool) -> bool:
        """Whether one fits, suits and has no echo. A `fresh` one has not been used of late."""
        recent = self._used[-_RECENT:] * fresh
        return any(
            fits(phrase) and checksum(phrase) not in recent and not any(self._faults(phrase, avoid))
            for phrase in phrases(kind, self.voice)
        )

    def pick(self, kind: str, fits: Fits = bool, avoid: frozenset[str] = frozenset()) -> str:
        """One that fits and has no word to avoid, if any is, with its `<this|that>` chosen."""
        options = phrases(kind, self.voice)
        phrase = self._best(
            [p for p in options if fits(p)] or options, avoid, phrases(kind, "plain")
        )
        return _CHOICE.sub(lambda choice: self._best(choice[1].split("|"), avoid, ()), phrase)

    def _faults(self, phrase: str, avoid: frozenset[str]) -> tuple[bool, bool]:
        """Whether it is unsuited, and whether it echoes what has just been heard."""
        heard = self._heard[-_HEARD:]
        choices = [choice.split("|") for choice in _CHOICE.findall(phrase)]
        parts = [[phrase], *choices]
        return (
            any(all(not avoid.isdisjoint(_words(way)) for way in ways) for ways in parts),
            any(all(not _stems(way).isdisjoint(heard) for way in ways) for ways in parts),
        )

    def _best(self, options: Sequence[str], avoid: frozenset[str], plain: Sequence[str]) -> str:
        when = {used: n for n, used in enumerate(self._used)}

        def rank(option: str) -> tuple[float, ...]:
            unsuited, echoes = self._faults(option, avoid)
            if self._at_random:
                return unsuited, self._random.random() + echoes / 2
            stale = when.get(checksum(option), -1)
            return unsuited, echoes, stale, option in plain, self._random.random()

        chosen = min(options, key=rank)
        self._used.append(checksum(chosen))
        self.hear(chosen)
        return chosen
