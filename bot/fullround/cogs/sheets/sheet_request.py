"""Requests that bring sheets as a pasted text or an attached file."""

import asyncio
from collections.abc import Callable, Sequence
from time import perf_counter
from typing import Annotated, Self

from fullround.application.importing.apart import is_large, read_apart
from fullround.application.pacing import long_job
from fullround.cogs.sheets.importing.any_file import read_file, read_pasted
from fullround.cogs.sheets.limits import spoken_name, usable
from fullround.core.names import find, matching, usable_name
from fullround.core.request import Request, Upload, flag, text
from fullround.core.text_files import MAX_FILE_BYTES
from fullround.presentation import controls
from fullround.presentation.reply import Card, Form, Reply
from fullround_rules.creatures.sheet import MAX_NAME
from fullround_rules.errors import Refusal
from fullround_rules.readers.statblock import ParsedSheet
from fullround_rules.records import changed

_SLICE = 0.01
"""Seconds of freeing sheets, after which it rests for as long."""

Statblock = Annotated[str | None, text("A pasted Pathfinder 1e or 3.5 stat block", MAX_FILE_BYTES)]
Attached = Annotated[
    Upload | None, flag("Stat blocks, a Hero Lab or Myth-Weavers file, a spreadsheet, or an export")
]


class Pasting(Request):
    """Subclasses declare `statblock` and `file` themselves, to choose their place in the list."""

    _readings: tuple[ParsedSheet, ...] = ()

    @property
    def _pasted(self) -> tuple[str | None, Upload | None]:
        return getattr(self, "statblock", None), getattr(self, "file", None)

    @property
    def has_files_to_read(self) -> bool:
        return bool(self._readings) or any(self._pasted)

    async def read_files(self, so_far: Callable[[int], None]) -> None:
        pasted, file = self._pasted
        large = file is not None and is_large(file.content)

        def read() -> tuple[ParsedSheet, ...]:
            readings = read_pasted(pasted, so_far) if pasted else ()
            if file:
                readings += (read_apart if large else read_file)(file.content, so_far)
            return tuple(map(_usable, readings))

        self._readings = await (long_job(read) if large else asyncio.to_thread(read))

    async def drop_files(self) -> None:
        """One by one, since freeing thousands of sheets at once would stall every channel."""
        left, self._readings = list(self._readings), ()
        began = perf_counter()
        while left:
            left.pop()
            if (worked := perf_counter() - began) > _SLICE:
                await asyncio.sleep(min(worked, 5 * _SLICE))
                began = perf_counter()

    @property
    def readings(self) -> tuple[ParsedSheet, ...]:
        return self._readings

    def narrowed_to(self, readings: Sequence[ParsedSheet]) -> Self:
        """The same request, as if its file had held only these."""
        narrowed = self.model_copy(update={"statblock": None, "file": None})
        narrowed._readings = tuple(readings)
        return narrowed


def _usable(reading: ParsedSheet) -> ParsedSheet:
    master = reading.master and spoken_name(reading.master)
    return changed(reading, sheet=usable(reading.sheet), master=master)


def told_apart(readings: Sequence[ParsedSheet]) -> list[ParsedSheet]:
    """Two creatures of one name in a file are both kept."""
    names = numbered_repeats([reading.sheet.name for reading in readings], str.casefold)
    return [renamed(reading, name) for reading, name in zip(readings, names, strict=True)]


def numbered_repeats(names: Sequence[str], fold: Callable[[str], str]) -> list[str]:
    given = set(map(fold, names))
    counts: dict[str, int] = {}
    distinct = []
    for name in names:
        stem, key = name[: MAX_NAME - 8], fold(name)
        while key in counts and fold(name) in given:
            counts[key] += 1
            name = f"{stem} ({counts[key]})"
        counts.setdefault(key, 1)
        given.add(fold(name))
        distinct.append(name)
    return distinct


def renamed(reading: ParsedSheet, name: str) -> ParsedSheet:
    if name == reading.sheet.name:
        return reading
    return changed(reading, sheet=changed(reading.sheet, name=name))


def heroes(readings: Sequence[ParsedSheet]) -> list[ParsedSheet]:
    """Those that are nobody's companion."""
    return [reading for reading in readings if reading.master is None] or list(readings)


def companions(hero: ParsedSheet, readings: Sequence[ParsedSheet]) -> list[ParsedSheet]:
    return [each for each in readings if each.master == hero.sheet.name and each is not hero]


def meant_by(name: str, readings: Sequence[ParsedSheet]) -> list[ParsedSheet]:
    """The one that is named, then its companions. A file's only hero takes any other name."""
    by_name = {reading.sheet.name: reading for reading in told_apart(readings)}
    only, *others = heroes(readings)
    if len(readings) == 1 or not (others or matching(name, list(by_name))):
        assumed = tuple(note for note in only.assumed if not note.startswith("No name"))
        hero = changed(renamed(only, usable_name(name)), named=True, assumed=assumed)
        return [hero, *(changed(each, master=name) for each in companions(only, readings))]
    hero = find(name, by_name, "The text has no")
    return [hero, *companions(hero, list(by_name.values()))]


def require_name(reading: ParsedSheet) -> None:
    if not reading.named:
        raise Refusal(
            "That sheet has no name. Give one with name:, or start the sheet with a line such as "
            "“Name: Brakka”.",
            "name:Brakka",
        )


def ask_for_paste(request: Request, title: str, carried: tuple[tuple[str, str], ...] = ()) -> Reply:
    """A form in Discord. Elsewhere it is a refusal that says what is missing."""
    advice = f"Give a stat block or a file, or a name with its numbers.\nTry `{request.example}`"
    form = Form(title, controls.Paste(request.command, carried))
    return Reply(private=[Card(advice, "warning")], ok=False, form=form)
