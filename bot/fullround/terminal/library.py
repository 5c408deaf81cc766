"""`fullround library`: the operator's bestiary."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

from fullround.cogs.sheets.importing.library_files import Loaded, load_file, with_distinct_names
from fullround.presentation.text import counted
from fullround.storage.database import Database
from fullround.storage.library import LibraryEntry
from fullround.storage.models import NO_CHANNEL
from fullround.terminal.read import file_content
from fullround_rules.errors import Refusal

# Few enough that a running bot's commands never wait long for the database.
_SAVED_AT_ONCE = 200
_PAUSE = 0.02
"""Seconds between saves, in which a running bot can take the lock."""
_LINE_EVERY = 1_000


class _Steps:
    """Bars in a terminal, and a line now and then in a log."""

    def __init__(self, bars: Progress, label: str) -> None:
        self._bars, self._label = bars, label
        self._task = bars.add_task(label, total=None)
        self._told = 0

    def __call__(self, done: int, total: int) -> None:
        self._bars.update(self._task, completed=done, total=total)
        if self._bars.disable and (done == total or done - self._told >= _LINE_EVERY):
            self._told = done
            self._bars.console.out(f"{self._label}: {done:,} of {total:,}", highlight=False)


async def import_files(url: str, paths: Sequence[Path]) -> None:
    """Every file is read before anything is saved, so a refusal changes nothing."""
    console = Console(stderr=True)
    columns = (TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn())
    async with Database(url) as database:
        with Progress(*columns, console=console, disable=not console.is_terminal) as bars:
            files = [await _load(path, _Steps(bars, f"Reading {path.name}")) for path in paths]
            entries = with_distinct_names([entry for file in files for entry in file.entries])
            before = len(await _names(database))
            await _save(database, entries, _Steps(bars, "Saving"))
        held = len(await _names(database))
    for path, file in zip(paths, files, strict=True):
        for reason in file.skipped:
            print(_printable(f"Skipped in {path.name}: {reason}"))
        if file.warning:
            print(f"Note on {path.name}: {file.warning}.")
    skipped = sum(len(file.skipped) for file in files)
    print(
        f"Imported {counted(len(entries), 'creature')}, {held - before:,} of them new, "
        f"and skipped {skipped:,}. The library holds {held:,}."
    )


def _printable(text: str) -> str:
    return "".join(filter(str.isprintable, text))


async def _load(path: Path, steps: _Steps) -> Loaded:
    try:
        return await load_file(file_content(path), steps, path.name)
    except Refusal as refusal:
        raise Refusal(_printable(f"{path}: {refusal.reason} Nothing was imported.")) from None


async def _save(database: Database, entries: list[LibraryEntry], steps: _Steps) -> None:
    for start in range(0, len(entries), _SAVED_AT_ONCE):
        async with database.writing(NO_CHANNEL) as journal:
            await journal.library.save(entries[start : start + _SAVED_AT_ONCE])
        steps(min(start + _SAVED_AT_ONCE, len(entries)), len(entries))
        await asyncio.sleep(_PAUSE)


async def _names(database: Database) -> list[str]:
    async with database.reading(NO_CHANNEL) as journal:
        return await journal.library.names()


async def list_names(url: str) -> None:
    async with Database(url) as database:
        names = await _names(database)
    for name in names:
        print(name)
    Console(stderr=True).out(f"The library holds {len(names):,}.", highlight=False)


async def clear(url: str) -> None:
    async with Database(url) as database, database.writing(NO_CHANNEL) as journal:
        held = len(await journal.library.names())
        await journal.library.clear()
    print(f"Removed {counted(held, 'creature')}. Saved sheets and fights are untouched.")
