"""A zip of an Obsidian vault, or of any folder of notes. Most of its notes may be no creature."""

import re
from collections.abc import Iterator, Mapping

from fullround.cogs.sheets.importing.doubts import doubts_of, with_skipped
from fullround.cogs.sheets.importing.notes import (
    ParsedNote,
    SoFar,
    creatures_in,
    parse_note,
    title_of,
)
from fullround.cogs.sheets.importing.zip_files import MAX_SHEETS, Archive
from fullround.cogs.sheets.limits import usable
from fullround.core.text_files import decode_text
from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.sheet import Abilities, Sheet
from fullround_rules.readers.notes.creatures import Readings, has_numbers
from fullround_rules.readers.notes.values import Properties
from fullround_rules.readers.statblock.parser import SKIPPED, ParsedSheet, nothing_found
from fullround_rules.records import changed

_NOTE = re.compile(r"(?i)\.(?:md|markdown|txt)$")
_HIDDEN = re.compile(r"(?:^|/)(?:\.[^/.]|__MACOSX/)|\.excalidraw\.md$")
_TEMPLATE = re.compile(r"(?i)(?:^|/)[\W\d_z]{0,6}templates?/|template[^/]{0,12}$")
_SIGNS = (
    re.compile(r"(?i)\b(?:ac|armou?r.?class)\b"),
    re.compile(r"(?i)(?:\b|_|max)(?:hp|hit.?points|hit.?dice|health)(?:\b|_)"),
)
_CODE_BLOCK = re.compile(r"(?i)statblock\b|pf2e-stats|extends:")


def notes_in(archive: Archive) -> list[str]:
    paths = {name: name.replace("\\", "/") for name in archive.names}
    return sorted(n for n, path in paths.items() if _NOTE.search(path) and not _HIDDEN.search(path))


def read_vault(archive: Archive, so_far: SoFar) -> Readings:
    skipped: list[str] = []
    notes = dict(_parsed(archive, skipped))
    known = dict(pair for note in notes.values() for pair in note.definitions())
    readings: dict[Sheet, ParsedSheet] = {}
    for path, note in notes.items():
        for each in _creatures(path, note, known):
            if isinstance(each, str):
                skipped.append(f"{path[-100:]}: {each}")
            else:
                readings.setdefault(each.sheet, each)
        if len(readings) > MAX_SHEETS:
            raise Refusal(f"That holds over {MAX_SHEETS:,} creatures. Zip fewer of its folders.")
        if so_far:
            so_far(len(readings))
    if not readings:
        cause = skipped[0] if skipped else "One needs an AC and hit points."
        raise Refusal(f"I could read no creature in that zip's notes. {cause}")
    # So that a player chooses one, as from a party's portfolio.
    return with_skipped((changed(each, in_party=True) for each in readings.values()), skipped)


def _parsed(archive: Archive, skipped: list[str]) -> Iterator[tuple[str, ParsedNote]]:
    for name in notes_in(archive):
        path, content = name.replace("\\", "/"), archive.content(name)
        try:
            text = decode_text(content)
            if _CODE_BLOCK.search(text) or all(sign.search(text) for sign in _SIGNS):
                yield path, parse_note(text, title_of(path))
        except Refusal as refusal:
            skipped.append(f"{path[-100:]}: {refusal.reason}")


def _creatures(
    path: str, note: ParsedNote, known: Mapping[str, Properties]
) -> Iterator[ParsedSheet | str]:
    """Each creature, or why one was skipped."""
    readings, refusals = creatures_in(note, known)
    is_template = _TEMPLATE.search(path)
    unremarkable = nothing_found("").reason
    yield from (r.reason for r in refusals if r.reason != unremarkable and not is_template)
    for reading in readings:
        if not (note.blocks or _is_a_creature(reading.sheet) or has_numbers(note.front)):
            continue
        others = [each for each in reading.unread if each.startswith(SKIPPED)]
        yield from (each.removeprefix(SKIPPED) for each in others)
        if is_template:
            yield "It is kept as a template."
        elif reading.doubts or not reading.named:
            yield doubts_of(reading) or "It has no name."
        else:
            yield _usable(
                changed(reading, unread=tuple(n for n in reading.unread if n not in others))
            )


def _is_a_creature(sheet: Sheet) -> bool:
    """A door or a spell's wall has an AC and hit points too."""
    return bool(
        sheet.routines or len(sheet.assumed) < 3 or sheet.abilities != Abilities() or sheet.cr
    )


def _usable(reading: ParsedSheet) -> ParsedSheet | str:
    try:
        usable(reading.sheet)
    except Refusal as refusal:
        return refusal.reason
    return reading
