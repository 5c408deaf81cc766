"""Requests that bring sheets as a pasted text or an attached file."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, Self

from fullround.cogs.sheets.importing.any_file import (
    read_usable,
    seconds_to_read,
)
from fullround.cogs.sheets.importing.lost_lines import LinesLost
from fullround.cogs.sheets.limits import numbered_repeats
from fullround.core.names import find, matching, usable_name
from fullround.core.request import Progress, Request, Upload, flag, text
from fullround.core.text_files import MAX_FILE_BYTES
from fullround.core.workers import workers
from fullround_rules.errors import Refusal
from fullround_rules.readers.statblock import ParsedSheet
from fullround_rules.records import changed

Statblock = Annotated[str | None, text("A pasted Pathfinder 1e or 3.5 stat block", MAX_FILE_BYTES)]
Attached = Annotated[
    Upload | None,
    flag(
        "Stat blocks, Obsidian notes, a Hero Lab or Myth-Weavers file, a spreadsheet or an export"
    ),
]


class SheetRequest(Request):
    """Subclasses declare `statblock` and `file` themselves, to choose their place in the list."""

    _readings: tuple[ParsedSheet, ...] = ()

    @property
    def _pasted(self) -> tuple[str | None, Upload | None]:
        return getattr(self, "statblock", None), getattr(self, "file", None)

    @property
    def has_files_to_read(self) -> bool:
        return bool(self._readings) or any(self._pasted)

    async def read_files(self, progress: Progress) -> None:
        pasted, file = self._pasted
        if not (pasted or file):
            return

        async def counted(read: int) -> None:
            await progress(f"Reading… {read:,} creatures so far" if read else "Reading…")

        content = file.content if file else None
        job = partial(read_usable, pasted, content, file.name if file else "")
        try:
            self._readings = await workers.run(job, seconds_to_read(pasted, content), counted)
        except LinesLost as refusal:
            raise Refusal(refusal.reason, f"/{self.command}") from None

    @property
    def readings(self) -> tuple[ParsedSheet, ...]:
        return self._readings

    def narrowed_to(self, readings: Sequence[ParsedSheet]) -> Self:
        """The same request, as if its file had held only these."""
        narrowed = self.model_copy(update={"statblock": None, "file": None})
        narrowed._readings = tuple(readings)
        return narrowed


def told_apart(readings: Sequence[ParsedSheet]) -> list[ParsedSheet]:
    """Two creatures of one name in a file are both kept."""
    names = numbered_repeats([reading.sheet.name for reading in readings], str.casefold)
    return [renamed(reading, name) for reading, name in zip(readings, names, strict=True)]


def renamed(reading: ParsedSheet, name: str) -> ParsedSheet:
    if name == reading.sheet.name:
        return reading
    return changed(reading, sheet=changed(reading.sheet, name=name))


def heroes(readings: Sequence[ParsedSheet]) -> list[ParsedSheet]:
    """The characters that are nobody's companion."""
    return [reading for reading in readings if reading.master is None] or list(readings)


def companions(hero: ParsedSheet, readings: Sequence[ParsedSheet]) -> list[ParsedSheet]:
    return [each for each in readings if each.master == hero.sheet.name and each is not hero]


def meant_by(name: str, readings: Sequence[ParsedSheet]) -> list[ParsedSheet]:
    """The named character, then its companions. A file's only hero is renamed to fit."""
    by_name = {reading.sheet.name: reading for reading in told_apart(readings)}
    only, *others = heroes(readings)
    if len(readings) == 1 or not (others or matching(name, list(by_name))):
        assumed = tuple(note for note in only.assumed if not note.startswith("No name"))
        doubts = tuple(doubt for doubt in only.doubts if doubt.field != "name")
        hero = changed(renamed(only, usable_name(name)), named=True, assumed=assumed, doubts=doubts)
        return [hero, *(changed(each, master=name) for each in companions(only, readings))]
    hero = find(name, by_name, "The text has no")
    return [hero, *companions(hero, list(by_name.values()))]
