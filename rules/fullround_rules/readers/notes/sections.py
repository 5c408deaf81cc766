"""The creatures in a note's Markdown, each under the heading that names it."""

import re
from collections.abc import Callable
from typing import NamedTuple

from fullround_rules.errors import Refusal
from fullround_rules.readers.notes.gaps import fuller
from fullround_rules.readers.player_sheet import names, read_text
from fullround_rules.readers.player_sheet.cleanup import COMPANION
from fullround_rules.readers.statblock.cleanup.markup import cleaned
from fullround_rules.readers.statblock.cleanup.obsidian import plain_markdown
from fullround_rules.readers.statblock.layout.blocks import MAX_CREATURES
from fullround_rules.readers.statblock.layout.heading import KIND, tidy_name
from fullround_rules.readers.statblock.parser import SKIPPED, ParsedSheet, with_notes
from fullround_rules.records import changed

_HEADING = re.compile(r"(?m)^#{1,6} +(\S.{0,120})$")
_AC = re.compile(r"(?i)\b(?:AC|Armou?r Class)\b")
_HP = re.compile(r"(?i)\b(?:hp|hit points|hit dice|health)\b")
_CHALLENGE = r"[-(|,: ]{0,3}\bCR\b[:* ]{0,5}\d"
_OPENS_A_BLOCK = re.compile(
    rf"(?m)^[^\n.]{{0,60}}?(?:\b(?:CR|XP)\b[:*| ]{{0,5}}\d|(?i:{KIND.pattern[4:]}))"
)
_NAMES_ITSELF = re.compile(rf"(?m)^[*_]{{0,3}}[A-Z][^\n:;.|\d]{{1,60}}?[*_ ]{{0,4}}{_CHALLENGE}")
_NO_TITLE = re.compile(r"(?i)\((?:ex|su|sp)\)|^cr\b")


class _Section(NamedTuple):
    title: str | None
    text: str


def read_sections(body: str, so_far: Callable[[int], None] | None) -> tuple[ParsedSheet, ...]:
    # A paste that has lost its line breaks still has its headings' marks.
    body = body if "\n" in body.strip() else re.sub(r" (?=#{1,6} [A-Z])", "\n", body)
    sections = _sections(plain_markdown(body))
    readings: list[ParsedSheet] = []
    skipped: list[tuple[str | None, Refusal]] = []
    for title, text in sections:
        try:
            first, *rest = read_text(text, so_far if len(sections) == 1 else None)
        except Refusal as refusal:
            skipped.append((title, refusal))
            continue
        is_alone = all(each.master for each in rest)
        if title and is_alone and not _NAMES_ITSELF.search(text[:2000]):
            first, *rest = with_name((first, *rest), title)
        readings += [first, *rest]
    if not readings:
        raise skipped[0][1]
    readings = _without_summaries(readings) if len(sections) > 1 else readings
    notes = [f"{SKIPPED}{title}: {refusal.reason}" for title, refusal in skipped]
    return (with_notes(readings[0], notes), *readings[1:])


def has_a_name(body: str) -> bool:
    """Whether the text says what it is called, so that its name is no guess."""
    text = plain_markdown(body[:20_000])
    numbers = _AC.search(text)
    above = text[: numbers.start() if numbers else None]
    return bool(
        any(_title(heading[1]) for heading in _HEADING.finditer(above) if heading[0][:2] == "# ")
        or _sections(text)[0].title
        or _NAMES_ITSELF.search(above)
        or names.labelled_name(cleaned(above))
    )


def with_name(readings: tuple[ParsedSheet, ...], name: str) -> tuple[ParsedSheet, ...]:
    """A creature and its companions."""
    first, *rest = readings
    assumed = tuple(note for note in first.assumed if not note.startswith("No name"))
    doubts = tuple(doubt for doubt in first.doubts if doubt.field != "name")
    sheet = changed(first.sheet, name=name)
    first = changed(first, sheet=sheet, named=True, assumed=assumed, doubts=doubts)
    return (first, *(changed(each, master=name) for each in rest))


def _title(heading: str) -> str | None:
    title = names.without_remarks(re.split(_CHALLENGE, cleaned(heading))[0])
    is_generic = names.is_heading(title) or _NO_TITLE.search(title) or COMPANION.search(title)
    return None if is_generic or names.is_class_line(title) else tidy_name(title)


def _sections(text: str) -> list[_Section]:
    """A section begins at a heading with a CR, or a size and type, between it and an AC."""
    headings = list(_HEADING.finditer(text))
    if len(headings) > 10 * MAX_CREATURES:
        return [_Section(None, text)]
    titled = [(each.start(), title) for each in headings if (title := _title(each[1]))]
    ends = [start for start, _ in titled[1:]]
    openers = []
    for (start, title), end in zip(titled, [*ends, len(text)], strict=False):
        numbers = _AC.search(text, start, end)
        if _OPENS_A_BLOCK.search(text[start : numbers.start() if numbers else end]):
            openers.append((start, title))
    ends = [start for start, _ in openers[1:]]
    openers = [
        (start, title)
        for (start, title), end in zip(openers, [*ends, len(text)], strict=False)
        if _AC.search(text, start, end) and _HP.search(text, start, end)
    ]
    if len(openers) > MAX_CREATURES:
        raise Refusal(f"That holds over {MAX_CREATURES} creatures. Split it into smaller files.")
    if not openers:
        return [_Section(None, text)]
    above = text[: openers[0][0]]
    if _AC.search(above) and _HP.search(above):
        return [_Section(None, text)]
    ends = [start for start, _ in openers[1:]]
    return [
        _Section(title, text[start:end])
        for (start, title), end in zip(openers, [*ends, len(text)], strict=True)
    ]


def _without_summaries(readings: list[ParsedSheet]) -> list[ParsedSheet]:
    """A note may sum a creature up, and then give it in full."""
    fullest: dict[tuple[str, int, int], ParsedSheet] = {}
    for reading in readings:
        key = reading.sheet.name, reading.sheet.ac, reading.sheet.hp
        fullest[key] = fuller(fullest[key], reading) if key in fullest else reading
    return list(fullest.values())
