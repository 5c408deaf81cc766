"""A creature's name, size and type, from the text before its first number."""

import re
import unicodedata
from typing import NamedTuple

from fullround_rules.model.creatures.sheet import MAX_NAME, SIZES, Size

_TYPES = (
    r"aberration|animal|construct|dragon|elemental|fey|giant|monstrous\s+humanoid|humanoid"
    r"|magical\s+beast|beast|ooze|outsider|plant|undead|vermin|deathless|shapechanger"
)
_SIZE = "|".join(SIZES)
KIND = re.compile(
    rf"(?i)(?<![a-z])({_SIZE})(?:-sized?)?[\s/]{{1,3}}({_TYPES})(?![a-z])"
    r"(?:\s{0,3}\(([^()]{0,150}))?\)?"
)
_LONE_SIZE = re.compile(rf"\b(?:[LNC][GNE] |N |Size:?\s{{1,3}})({_SIZE})\b()()")
PRINTED_SIZE = re.compile(rf"\bSize:?\s{{1,3}}(?:{_SIZE})\b")
_CHALLENGE = re.compile(r"\(?(?:(?<![A-Z])|(?<=[A-Z]{3}))CR:?\s{0,3}(?:\d|-)")
_AFTER_NAME = re.compile(
    r"(?:\bSize/Type:?|\bSize (?:and|&) Type(?: \(subtype\))?:?"
    r"|\b(?:(?:Always|Usually|Often) )?(?:[LNC][GNE]|N)"
    r"|\bAny alignment[^\n]{0,30})\s*$"
)
_XP = re.compile(r"\bXP:?\s\d|\b\d[\d,]{0,9} XP\b")
_NOT_A_NAME = re.compile(
    r"(?i:(?:fe)?male |source\b|xp\b|defense$)|\S+(?: \S+){0,5} [a-z]+(?: \([^()]*\))? \d+(?:/.*)?$"
)
_CLASS_LEVEL = re.compile(
    r"(?i)(?:barbarian|bard|cleric|druid|fighter|monk|paladin|ranger|rogue|sorcerer|wizard) \d"
)
_SHEET_ROW = re.compile(
    r"(?i)(?:align(?:ment)?|class(?:es)?|race|level|gender|deity|player|stats)(?::|$)"
    r"|(?:(?:lawful|neutral|chaotic|true) (?:good|neutral|evil))$"
)
_SMALL_WORDS = ("of", "the", "and", "de", "von", "in", "with", "that")
# What a 3.5 table or a Pathfinder block ends on, in a paste with no line breaks.
_LAST_FIELD = re.compile(
    r"^.*\b(?:Special Abilities|Level Adjustment:? ?\S+(?: \(cohort\))?"
    r"|Treasure:? \w+|Languages \w+(?:, \w+)*) "
)


class Heading(NamedTuple):
    name: str | None
    size: Size | None
    creature_type: str | None
    subtypes: tuple[str, ...]


def read_heading(text: str) -> Heading:
    text = text.rstrip()
    challenge = _last(_CHALLENGE, text)
    kind = _last(KIND, text)
    if kind and challenge and kind.end() <= challenge.start():
        # In `Large Animal Trainer CR 2` the words are the name, unless nothing else is.
        kind = _last(_LONE_SIZE, text[challenge.end() :]) or kind
    kind = kind or _last(_LONE_SIZE, text)
    if challenge and kind:
        between = text[challenge.end() : kind.start()].splitlines()
        challenge = challenge if sum(bool(line.strip()) for line in between) <= 8 else None
    if challenge:
        name = name_ending(text[: challenge.start()])
    else:
        before = _last(_XP, text) or kind
        name = name_ending(_AFTER_NAME.sub("", text[: before.start()] if before else text))
    if not kind:
        return Heading(name, None, None, ())
    size = next(size for size in SIZES if re.fullmatch(size, kind[1], re.IGNORECASE))
    subtypes = (" ".join(word.split()) for word in re.split("[,;]", (kind[3] or "").lower()))
    subtypes = (word.removeprefix("and ") for word in subtypes)
    creature_type = " ".join(kind[2].lower().split()) or None
    return Heading(name, size, creature_type, tuple(filter(None, subtypes)))


def _last(pattern: re.Pattern[str], text: str) -> re.Match[str] | None:
    return next(reversed(list(pattern.finditer(text))), None)


def name_ending(text: str) -> str | None:
    """The name that the text ends with, passing over lines such as `Male dwarf fighter 3`."""
    lines = [" ".join(line.split()).strip(":;,- ") for line in text.splitlines()]
    lines = _without_flavour([line for line in lines if line and not _SHEET_ROW.match(line)])[-4:]
    if not lines:
        return None
    if len(lines) > 1 and lines[-1].count(")") > lines[-1].count("("):
        lines[-2:] = [" ".join(lines[-2:])]
    names = [line for line in lines if not (_NOT_A_NAME.match(line) or _CLASS_LEVEL.match(line))]
    # An adventure gives the number met after the name: `Bandits (4)`.
    line = re.sub(r" \(\d\d?\)$", "", (names or lines)[-1])
    if (
        len(line) > MAX_NAME
        or _LAST_FIELD.match(line)
        or re.search(r"[a-z]{3}[.!?]|;|[+-]\d|^\d+(?![a-z\d]|-[A-Za-z])", line)
    ):
        line = _capitalised_ending(_LAST_FIELD.sub("", line, count=1))
    line = re.sub(r"(?i)^name:? ", "", line)
    return tidy_name(line)


def tidy_name(line: str) -> str | None:
    line = " ".join(line[: 10 * MAX_NAME].split())
    if line.isupper():
        line = re.sub(r"(?<![\w'])\w", lambda letter: letter[0].upper(), line.lower())
    line = unicodedata.normalize("NFC", line)
    line = "".join(filter(str.isprintable, line))[:MAX_NAME].strip()
    return line if any(map(str.isalpha, line)) else None


def _without_flavour(lines: list[str]) -> list[str]:
    """Some sites put a sentence of description between the name and its source."""
    if len(lines) < 3 or not lines[-1].startswith("Source ") or not lines[-2].endswith("."):
        return lines
    start = len(lines) - 2
    while start > 1 and lines[start][0].islower():
        start -= 1
    return lines[:start]


def _capitalised_ending(line: str) -> str:
    words: list[str] = []
    for word in reversed(re.sub(r"([.!?])", r"\1 ", line).split()):
        fits = word.lstrip("(")[:1].isupper() or re.match(r"\d+(st|nd|rd|th)", word)
        # Up to two last words may be in lower case: `Orc slayer`.
        trails = len(words) < 2 and word.strip("()").isalpha() and "".join([word, *words]).islower()
        closes = words and word[-1] == ")"
        if word[-1] in ".!?:;" or closes or not (fits or trails or word in _SMALL_WORDS):
            break
        shouted = len(name := "".join(words)) > 3 and name.isupper() and not word.isupper()
        if shouted or len(" ".join([word, *words])) > MAX_NAME:
            break
        words.insert(0, word)
    while words and words[0] in _SMALL_WORDS:
        del words[0]
    return " ".join(words)
