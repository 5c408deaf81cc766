"""The report on an import."""

from collections.abc import Collection, Sequence

from fullround.cogs.sheets.cards import reading_lines
from fullround.presentation.reply import Card, File
from fullround.presentation.text import bold, counted, escape, listed, one_page
from fullround_rules.engine.rulebook import Rulebook
from fullround_rules.readers.exports.monster_rows import NO_COLUMN
from fullround_rules.readers.statblock.parser import SKIPPED, ParsedSheet
from fullround_rules.records import changed

# These notes are on the first creature, though they are no part of it.
_OF_THE_FILE = (SKIPPED, NO_COLUMN)


def import_card(
    readings: Sequence[ParsedSheet], updated: Collection[str], advice: Sequence[str], book: Rulebook
) -> Card:
    names = [reading.sheet.name for reading in readings]
    lines = [f"Saved {counted(len(names), 'sheet')}: {listed(list(map(bold, names)))}"]
    if updated:
        lines.append(f"Replaced your earlier {listed(list(map(escape, updated)))}")
    lines += advice
    first, *rest = readings
    lines += [f"⚠️ {escape(note)}" for note in first.unread if note.startswith(_OF_THE_FILE)]
    own = tuple(note for note in first.unread if not note.startswith(_OF_THE_FILE))
    is_one_hero = all(reading.master for reading in rest)
    for at, reading in enumerate([changed(first, unread=own), *rest]):
        if told := reading_lines(reading, book, brief=at > 0 or not is_one_hero):
            lines += [bold(reading.sheet.name), *told] if rest else told
    text = one_page(lines, "…and more, in the attached report.")
    report = File("import.md", "  \n".join(lines).encode())
    return Card(text, "gm", files=(report,) if len("\n".join(lines)) > len(text) else ())
