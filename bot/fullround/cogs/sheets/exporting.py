"""Saved sheets as files that fit in a message, and that import reads back."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from itertools import chain

from fullround.cogs.sheets.importing.json_files import MAX_BRACKETS
from fullround.cogs.sheets.importing.zip_files import MAX_UNPACKED_BYTES
from fullround.presentation.reply import Card, File, Reply
from fullround.presentation.text import counted
from fullround.storage.codec import export_line, export_lines, export_sheets
from fullround_rules.creatures.sheet import Sheet

# Under the smallest limit that Discord puts on an upload.
MAX_PLAIN_BYTES = 8 * 2**20
_WRAPPING = len(export_lines([]))


def export_reply(collection: str, sheets: Iterator[Sheet]) -> Reply:
    """Slow, and blocking. Each sheet is let go once it is written, or they would all go at once."""
    first = next(sheets)
    lines = list(map(export_line, chain([first], sheets)))
    if len(lines) == 1:
        stem = re.sub(r"[^A-Za-z0-9]+", "-", first.name).strip("-")
        files = _files(stem or collection, [export_sheets([first])])
    else:
        files = _files(collection, list(map(export_lines, _parts(lines))))
    which = "this file" if len(files) == 1 else "each of these files"
    told = f"{counted(len(lines), 'sheet')}. `/{collection} import` reads {which} back."
    return Reply(private=[Card(told, "gm", files=(file,)) for file in files])


def _files(stem: str, parts: list[bytes]) -> list[File]:
    if len(parts) == 1 and len(parts[0]) <= MAX_PLAIN_BYTES:
        return [File(f"{stem}.json", parts[0])]
    names = [f"{stem}-{n}" for n in range(1, len(parts) + 1)] if len(parts) > 1 else [stem]
    return [File(f"{n}.zip", _zipped(n, part)) for n, part in zip(names, parts, strict=True)]


def _parts(lines: Iterable[bytes]) -> Iterator[list[bytes]]:
    """Each within the limits of an import."""
    part: list[bytes] = []
    size = brackets = _WRAPPING
    for line in lines:
        own = line.count(b"{") + line.count(b"[")
        size, brackets = size + len(line) + 2, brackets + own
        if part and (size > MAX_UNPACKED_BYTES or brackets > MAX_BRACKETS):
            yield part
            part, size, brackets = [], _WRAPPING + len(line) + 2, _WRAPPING + own
        part.append(line)
    yield part


def _zipped(name: str, content: bytes) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(f"{name}.json", content)
    return file.getvalue()
