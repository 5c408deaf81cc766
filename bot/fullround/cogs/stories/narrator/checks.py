"""Reasons to drop a narrator's telling. They go by words, and in doubt they drop it."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from fullround.cogs.stories.facts.model import Fight, Person, Round
from fullround.cogs.stories.wording.grammar import in_words, plural
from fullround.cogs.stories.wording.lexicon import lexicon
from fullround.cogs.stories.wording.phrasebook import tables

_WORD = re.compile(r"[^\W\d_]+")
_OPENS = re.compile(r"(^|[.!?…:\n])[\s\"”’'*)]*$|[\"“‘]$")
_NUMBERS = {in_words(n): n for n in (*range(3, 20), *range(20, 100, 10))}
_NUMBERS |= {"dozen": 12, "hundred": 100, "thousand": 1_000}
_KILLS = r"kill(?:s|ed|ing)?|slew|slays?|slaying|slain|behead(?:s|ed|ing)|(?:death|corpse) of"
_DIES = r"die[sd]|dead|perishe[sd]|slain|killed|lifeless|corpse|breathed \w+ last"
_BETWEEN = r"was|were|is|had|been|lay|lies|fell|falls|dropped|drops|then|and|soon|finally|down"


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.lower()))


@cache
def _plain_words() -> set[str]:
    """Those that can begin a sentence without being taken for a name."""
    phrases = (p for table in tables().values() for variant in table.values() for p in variant)
    return _words(" ".join(phrases)) | lexicon("openers") | set(_NUMBERS)


def faults(telling: str, brief: str, rounds: Sequence[Round]) -> Iterator[str]:
    fight = Fight(tuple(rounds))
    if not any(_names_in(telling, who) for who in fight.cast):
        yield "it names nobody"
    if any(_strangers(telling, _words(brief))):
        yield "it has a name that the facts lack"
    if _numbers(telling) - _numbers(brief) - _head_counts(telling, len(fight.cast)):
        yield "it has a number that the facts lack"
    fallen = (o.target for deed in fight.deeds for o in deed.outcomes if o.downed)
    if not all(_names_in(telling, who) for who in fallen):
        yield "it leaves out someone who fell"
    if _kills_the_living(telling, fight):
        yield "it kills someone who lives"


def _strangers(telling: str, known: set[str]) -> Iterator[str]:
    for match in _WORD.finditer(telling):
        word = match[0].lower()
        if match[0][0].isupper() and word not in {*known, *map(plural, known), "i"}:
            plain = not _plain_words().isdisjoint((word, word.removesuffix("s")))
            plain = plain or word.endswith(("ly", "ing", "ed", "less"))
            if not (plain and _OPENS.search(telling[: match.start()])):
                yield word


def _numbers(text: str) -> set[int]:
    spelt = {_NUMBERS[word] for word in _words(text) if word in _NUMBERS}
    return spelt | {int(digits) for digits in re.findall(r"\d{1,9}", text)}


def _head_counts(telling: str, cast: int) -> set[int]:
    """ "The three companions" needs no number in the facts."""
    return {n for word, n in _NUMBERS.items() if n <= cast and word in _words(telling)}


def _called(who: Person) -> set[str]:
    """Any word of their name will do: `Gorza`, `warchief`, `goblins`."""
    words = _words(who.kind) - {"the", "of", "a", "an"} or {who.kind.lower()}
    return words | set(map(plural, words))


def _any_of(names: set[str]) -> str:
    # Scripts with no spaces have no edges to their words.
    return "|".join(rf"\b{re.escape(n)}\b" if n.isascii() else re.escape(n) for n in names)


def _names_in(telling: str, who: Person) -> bool:
    return bool(re.search(_any_of(_called(who)), telling.lower()))


def _kills_the_living(telling: str, fight: Fight) -> bool:
    dead = {each.who for each in fight.rounds[-1].closing if each.health.state == "dead"}
    dead |= {o.target for deed in fight.deeds for o in deed.outcomes if o.died}
    text = telling.lower()
    for name in sorted({who.kind.lower() for who in fight.cast}, key=len, reverse=True):
        # "Dead Tom" and "the Slayer" are names, and no news.
        text = text.replace(name, re.sub(rf"\b({_KILLS}|{_DIES})\b", "", name))
    if not dead:
        return bool(re.search(rf"\b({_KILLS}|{_DIES})\b", text))
    living = {name for who in fight.cast for name in _called(who)}
    living -= {name for who in dead for name in _called(who)}
    who = f"(?:{_any_of(living)})"
    killed = rf"\b(?:{_KILLS}) (?:(?:the|an?|poor|brave) )*{who}"
    died = rf"{who}(?:['’]s)?,?(?: (?:{_BETWEEN}),?)* (?!killed \w)(?:{_DIES})\b"
    passive = rf"{who} (?:was|were|is|had been) (?:killed|slain)\b"
    return bool(living and re.search(f"{killed}|{died}|{passive}", text))
