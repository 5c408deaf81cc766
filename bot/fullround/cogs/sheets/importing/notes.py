"""One note: its code blocks if it has any, or else its front matter and its text."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import PurePosixPath
from typing import NamedTuple

from fullround.cogs.sheets.importing.doubts import with_skipped
from fullround.cogs.sheets.importing.monster_tables import find_table, read_table
from fullround.cogs.sheets.importing.yaml_text import parse_yaml
from fullround_rules.errors import Refusal
from fullround_rules.readers.notes import references
from fullround_rules.readers.notes.creatures import (
    Readings,
    name_in,
    read_markdown,
    read_properties,
)
from fullround_rules.readers.notes.parts import split_note
from fullround_rules.readers.notes.sections import read_sections
from fullround_rules.readers.notes.values import Properties, text_of
from fullround_rules.readers.player_sheet.names import is_heading
from fullround_rules.readers.statblock.cleanup.obsidian import unlinked
from fullround_rules.readers.statblock.layout.blocks import MAX_CREATURES
from fullround_rules.readers.statblock.layout.heading import tidy_name
from fullround_rules.readers.statblock.parser import ParsedSheet

SoFar = Callable[[int], None] | None


class ParsedNote(NamedTuple):
    title: str | None
    """Obsidian calls a note by its file's name."""
    front: Properties
    blocks: list[Properties]
    body: str
    broken: list[Refusal]
    """For each piece of YAML that could not be parsed."""

    def definitions(self) -> Iterator[tuple[str, Properties]]:
        """What other code blocks can build on, by name in lower case."""
        for block in self.blocks or [self.front]:
            name = name_in(block, ("name",)) or name_in(self.front) or self.title
            if name and block and not references.only_shows_another(block):
                yield name.casefold(), block


def title_of(path: str) -> str | None:
    # macOS keeps an accent apart from its letter.
    stem = re.sub("[_ ]+", " ", unicodedata.normalize("NFC", PurePosixPath(path).stem))
    stem = stem.replace("-", " ").title() if stem.islower() else stem
    return None if is_heading(stem) else tidy_name(stem)


def parse_note(text: str, title: str | None) -> ParsedNote:
    parts, broken = split_note(text), []
    if len(parts.blocks) > MAX_CREATURES:
        raise Refusal(f"That holds over {MAX_CREATURES} creatures. Split it into smaller files.")

    def parsed(yaml: str) -> Properties:
        try:
            return parse_yaml(yaml) if yaml else {}
        except Refusal as refusal:
            broken.append(refusal)
            return {}

    front, blocks = parsed(parts.front_matter), list(filter(None, map(parsed, parts.blocks)))
    if "extends" in front and not blocks:
        blocks = [front]
    if len(blocks) < len(parts.blocks):
        broken = broken or [Refusal("A statblock there has no lines such as “ac: 15”.")]
        # What the text says may be about the creature whose numbers were lost.
        return ParsedNote(title, {}, blocks, "", broken)
    return ParsedNote(title, front, blocks, parts.body, broken)


def read_note(text: str, file_name: str, so_far: SoFar) -> Readings:
    # Only a name that looks chosen, since a download is often `sheet-2.md`.
    is_a_title = re.fullmatch(r"[^\W\d_][^\d.]*\.md", file_name) and not file_name.islower()
    note = parse_note(text, title_of(file_name) if is_a_title else None)
    readings, skipped = creatures_in(note, dict(note.definitions()), so_far)
    if readings:
        return with_skipped(readings, (refusal.reason for refusal in skipped))
    if skipped:
        raise skipped[0]
    # Its code blocks only show creatures that are kept in other notes.
    return (read_properties(references.resolved(note.blocks[0], {}), note.title),)


def creatures_in(
    note: ParsedNote, known: Mapping[str, Properties], so_far: SoFar = None
) -> tuple[list[ParsedSheet], list[Refusal]]:
    readings, skipped = [], list(note.broken)
    name = name_in(note.front) or note.title
    own = [block for block in note.blocks if not _is_a_view(block)]
    for block in own:
        try:
            whole = references.resolved(block, known)
            readings.append(read_properties(whole, name, note.body if len(own) == 1 else ""))
        except Refusal as refusal:
            skipped.append(refusal)
        if so_far:
            so_far(len(readings))
    # Beside a lone code block, the text is about that creature.
    if len(own) != 1 or not readings or re.search(r"(?i)\bflat.footed\W{0,9}\d", note.body):
        try:
            text = read_markdown(
                {} if own else note.front, note.body, note.title, partial(_read_body, so_far)
            )
            readings += [each for each in text if not own or _is_another(each, readings)]
        except Refusal as refusal:
            skipped += [] if note.blocks or note.broken else [refusal]
    return readings, skipped


def _is_a_view(block: Properties) -> bool:
    """It shows a creature as it is. With a new name, it makes another."""
    shown = [name.casefold() for name in references.bases_of(block)]
    name = text_of(block.get("name", "")).casefold()
    return references.only_shows_another(block) and (not name or name in shown)


def _is_another(reading: ParsedSheet, others: list[ParsedSheet]) -> bool:
    """Beside a code block, only a whole stat block with other numbers is a creature too."""
    sheet = reading.sheet
    is_a_repeat = any((sheet.ac, sheet.hp) == (each.sheet.ac, each.sheet.hp) for each in others)
    return not (is_a_repeat or sheet.assumed or reading.doubts)


def _read_body(so_far: SoFar, body: str) -> Readings:
    if table := find_table(unlinked(body)):
        return read_table(table, so_far)
    return read_sections(body, so_far)
