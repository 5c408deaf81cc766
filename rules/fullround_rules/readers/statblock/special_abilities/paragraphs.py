"""The paragraphs that describe special abilities, each under its name."""

import re
from collections.abc import Collection
from typing import NamedTuple

from fullround_rules.model.creatures.printed_abilities import MAX_SPECIAL_TEXT

_TAG = re.compile(r"\((?i:ex|su|sp|ps)(?:(?:,| or| and|/) ?(?i:ex|su|sp)){0,2}\)\s?:?")
_SECTION = re.compile(r"Special\sAbilities|SPECIAL\sABILITIES")
_WORD = r"[A-Z][A-Za-z'/-]{0,24}"
_SMALL = r"(?:of|the|to|against|and|from|with|in|on|by|for|an?|or)"
_TITLE = rf"{_WORD}(?: (?:{_SMALL} ){{0,2}}{_WORD}){{0,5}}"
# Hero Lab puts the numbers in the heading: `Sneak Attack +3d6 (Ex)`.
_NUMBERS = r"(?: [+-]?\d[\w/+-]{0,12})?(?: \([^()]{1,80}\)){0,2}"
_BEFORE_TAG = re.compile(rf"(?<![A-Za-z'])(?<![A-Za-z]-)({_TITLE})({_NUMBERS})\s?$")
_OWN_LINE = re.compile(r"(?:^|\n|[.;] )([A-Za-z][A-Za-z' -]{1,40}?)()\s?$")
_UNTAGGED = re.compile(rf"(?:^\s*|(?<=\.)\s+)(?=({_TITLE})({_NUMBERS}):?\s(\S+))")
_OPENERS = ("A", "An", "The", "You", "Your", "When", "If", "This", "As", "Once", "Any", "Each")
_END = re.compile(
    r"\b(?:ECOLOGY|DESCRIPTION|TACTICS)\b|\n(?:Ecology|Description)\s|Hero Lab and"
    r"|\b(?:Skills|Feats|Possessions|Spell-Like Abilities|Spells):\s|\bTypical \w+ Spells"
)
_LONGEST_HEADING = 200


class Paragraph(NamedTuple):
    name: str
    detail: str
    text: str


class _Heading(NamedTuple):
    start: int
    end: int
    name: str
    detail: str


def find_paragraphs(text: str, listed: Collection[str]) -> tuple[str, list[Paragraph]]:
    """The text before the first paragraph, and the paragraphs. `listed` are known names."""
    section = _SECTION.search(text)
    floor = section.end() if section else 0
    headings = _tagged(text, floor)
    if section:
        headings = _with_untagged(text, floor, headings, listed)
    ends = [heading.start for heading in headings[1:]]
    paragraphs = [
        Paragraph(
            " ".join(heading.name.lower().split()),
            heading.detail.strip(),
            _body(text[heading.end : end]),
        )
        for heading, end in zip(headings, [*ends, len(text)], strict=False)
    ]
    first = headings[0].start if headings else None
    if section and (nameless := _body(text[floor:first]).strip(": ")):
        paragraphs.insert(0, Paragraph("special abilities", "", nameless))
    return text[: section.start() if section else first], paragraphs


def _tagged(text: str, floor: int) -> list[_Heading]:
    headings = []
    for tag in _TAG.finditer(text, floor):
        start = max(floor, tag.start() - _LONGEST_HEADING)
        before = text[start : tag.start()]
        # In a list, a tag is followed by the next item, and in prose by more of its sentence.
        if re.match(r"\s?[,;.)]", text[tag.end() : tag.end() + 2]):
            continue
        if found := _BEFORE_TAG.search(before) or _OWN_LINE.search(before):
            headings.append(_Heading(start + found.start(1), tag.end(), found[1], found[2]))
            floor = tag.end()
    return headings


def _with_untagged(
    text: str, floor: int, tagged: list[_Heading], listed: Collection[str]
) -> list[_Heading]:
    headings = list(tagged)
    starts, ends = [floor, *(h.end for h in tagged)], [*(h.start for h in tagged), len(text)]
    for start, end in zip(starts, ends, strict=True):
        for found in _UNTAGGED.finditer(text[start:end]):
            is_first = found.start() == 0
            if is_first and start != floor:
                continue
            at, words = start + found.start(1), found[1].split()
            on_new_line = is_first or "\n" in found[0]
            if words[0] in _OPENERS:
                continue
            if found[2] and on_new_line and found[3][0].isupper():
                headings.append(_Heading(at, start + found.end(2), found[1], found[2]))
                continue
            # The title's last word is then the first of the sentence.
            name = " ".join(words[:-1])
            is_known = name.lower() in listed or name == "Spells"
            if name and (is_known or (on_new_line and words[-1] in _OPENERS)):
                headings.append(_Heading(at, at + len(name), name, ""))
    return sorted(headings)


def _body(text: str) -> str:
    text = text.replace("•", "").strip()[: 2 * MAX_SPECIAL_TEXT]
    if end := _END.search(text):
        text = text[: end.start()]
    # After a blank line comes other prose, unless it is the paragraph's own affliction or list.
    first, *rest = re.split(r"\n\s?\n", text)
    return " ".join(" ".join([first, *(part for part in rest if "DC" in part)]).split())
