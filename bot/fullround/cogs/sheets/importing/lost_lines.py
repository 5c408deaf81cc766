"""Discord turns the line breaks of a command's option into spaces, which some layouts need."""

import re
from collections.abc import Callable

from fullround.cogs.sheets.importing.monster_tables import find_table
from fullround_rules.errors import Refusal
from fullround_rules.readers.notes.creatures import Readings
from fullround_rules.readers.notes.parts import split_note

_TABLE_RULE = re.compile(r"\| ?:?-{2,200}:? ?\||---:? ?\| ?:?---")
_HEADER = re.compile(r"(?i)\W{0,9}name ?[\t,;|]\D{0,200}\bAC ?[\t,;|] ?[a-z]")
_OUTLINE = re.compile(r"[A-Za-z)][*_]{0,2}:[*_]{0,2}\s{1,20}[-*+] [*_\[]{0,3}[A-Za-z]")
_FORTITUDE = re.compile(r"(?i)\bfort(?:itude)?\b[^\d.]{0,30}[+-]\d|\bfort(?:itude)?: \d")
_WEAPON = re.compile(r"(?i)\b(?:melee|ranged|attack|weapons?)\b[^.]{0,60}[+-]\d[^.]{0,30}\dd\d")


class LinesLost(Refusal):
    """The same text would be read from a form or a file."""


def read_one_line(text: str, read: Callable[[str], Readings]) -> Readings:
    note = split_note(text)
    # A code block's lines are restored, and the text beside one is only about its creature.
    if not note.blocks:
        if _TABLE_RULE.search(note.body) or _HEADER.match(note.body) or find_table(note.body):
            raise _lost("a table")
        if _OUTLINE.search(note.body):
            raise _lost("an outline")
        if "Classes/Levels" in note.body:
            raise _lost("a forum profile")
    readings = read(text)
    with_saves = sum("fortitude" not in each.sheet.assumed for each in readings)
    if with_saves < min(len(readings), len(_FORTITUDE.findall(text))):
        raise _lost("its saves")
    if _WEAPON.search(text) and not any(each.sheet.routines for each in readings):
        raise _lost("its attacks")
    return readings


def _lost(what: str) -> LinesLost:
    return LinesLost(
        f"A command's option loses line breaks, and I can't read {what} without them. Send the "
        "command alone and paste into its form, or attach a file."
    )
