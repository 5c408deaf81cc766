"""Class levels, from a line such as `Human fighter 4/alchemist (grenadier) 1`."""

import re

from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.classes import CLASS_NAMES, MAX_CLASSES, ClassLevel
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.records import changed

_SPECIALISTS = "abjurer conjurer diviner enchanter evoker illusionist necromancer transmuter"
_OTHER_NAMES = dict.fromkeys((*_SPECIALISTS.split(), "universalist"), "wizard")
_KNOWN = "|".join(sorted((*CLASS_NAMES, *_OTHER_NAMES), key=len, reverse=True))
_BOOK = r"(?:apg|acg|u[cm]|oa)?"
_BRACKET = r"(?: ?[(\[]([^()\[\]\n]{1,80})[)\]])?"
_DEITY = r"(?: of [^\d/(\n,;]{1,30}?)?"
_LEVEL = r" ([1-9]\d?)(?![\w+-]|[.,]\d| ?ft| ?/ ?day)"
_LISTED = re.compile(rf"(?<![a-z])(?<!ex-)({_KNOWN}){_BOOK}{_BRACKET}{_DEITY}{_BRACKET}{_LEVEL}")
_ANY_NAME = rf"([a-z][a-z' -]{{2,30}}?){_BRACKET}(){_LEVEL}"
_AFTER_A_SLASH = re.compile(rf"(?<=\d) ?/ ?{_ANY_NAME}")
_ORDINAL = re.compile(rf"\b([1-9]\d?)(?:st|nd|rd|th)[ -]level (?:[a-z-]+ )??({_KNOWN})\b")
_LEVEL_FIRST = re.compile(rf"\b(?:level|lvl) ([1-9]\d?) (?:[a-z-]+ )??({_KNOWN})\b")
_NOT_CLASSES = re.compile(r"\b(?:cr|xp|hd|mr|hp|ac|level|tier)$")


def read_classes(text: str) -> tuple[ClassLevel, ...]:
    """The classes on the last line that has any, since a name may come before the class line."""
    lines = re.sub(r"/ *\n", "/", text[-600:].lower()).splitlines()
    while (at := _continued(lines)) is not None:
        lines[at - 1 : at + 1] = [f"{lines[at - 1].strip()}/{lines[at].strip()}"]
    return next(filter(None, map(_on_line, reversed(lines))), ())[:MAX_CLASSES]


def _continued(lines: list[str]) -> int | None:
    """A line that is only a class and its level, below one that ends in another."""
    for at in range(1, len(lines)):
        above = lines[at - 1].rstrip()
        ends = any(each.end() == len(above) for each in _LISTED.finditer(above))
        if ends and _LISTED.fullmatch(lines[at].strip()):
            return at
    return None


def _on_line(line: str) -> tuple[ClassLevel, ...]:
    line = " ".join(line.replace("*", "").split())
    known = list(_LISTED.finditer(line))
    if not known:
        pairs = _ORDINAL.findall(line) or _LEVEL_FIRST.findall(line)
        return _distinct([_class(name, level) for level, name in pairs])
    # Any name after a slash is a class too, since prestige classes are too many to list.
    others = [
        found
        for found in _AFTER_A_SLASH.finditer(line)
        if all(each.end() != found.end() for each in known) and not _NOT_CLASSES.search(found[1])
    ]
    every = sorted(known + others, key=re.Match.end)
    return _distinct([_class(each[1], each[4], each[2] or each[3]) for each in every])


def _class(name: str, level: str, archetype: str | None = None) -> ClassLevel:
    return ClassLevel(_OTHER_NAMES.get(name, name), int(level), (archetype or "").strip())


def _distinct(classes: list[ClassLevel]) -> tuple[ClassLevel, ...]:
    return tuple({each.name: each for each in classes}.values())


def only_class(lines: list[str], level: int | None) -> tuple[ClassLevel, ...]:
    """For a sheet that gives `Class: Sorcerer` on one line, and the level on another."""
    labelled = " ".join(line for line in map(str.lower, lines) if re.match(r"\W*class", line))
    names = set(re.findall(rf"\b({_KNOWN})\b", labelled))
    return (_class(names.pop(), str(level)),) if level and level < 100 and len(names) == 1 else ()


def parse_classes(typed: str) -> tuple[ClassLevel, ...]:
    """What a user types, of which every part must be a class and its level."""
    classes: list[ClassLevel] = []
    for part in re.split(r"[,;/](?![^(]*\))", " ".join(typed.lower().split())):
        own = re.fullmatch(_ANY_NAME, part.strip())
        found = _on_line(part) or ([_class(own[1], own[4], own[2])] if own else [])
        if not found:
            raise Refusal(
                f"I can't read “{part.strip()}” as a class and its level.",
                "field:classes value:fighter 4/alchemist 1",
            )
        classes += found
    return _distinct(classes)


def with_classes(sheet: Sheet, classes: tuple[ClassLevel, ...]) -> Sheet:
    main = max(classes, key=lambda each: each.level, default=None)
    return changed(sheet, classes=classes, character_class=main.name if main else None)
