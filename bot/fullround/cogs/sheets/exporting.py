"""Saved sheets as files that fit in a message, and that import reads back."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence

from pydantic_core import to_json

from fullround.cogs.sheets.importing.json_files import MAX_BRACKETS
from fullround.cogs.sheets.importing.zip_files import MAX_UNPACKED_BYTES
from fullround.presentation.reply import Card, File, Reply
from fullround.presentation.text import counted
from fullround.storage.codec import StoredSheet, sheets_document
from fullround_rules.model.creatures.sheet import Sheet

# Under the smallest limit that Discord puts on an upload.
MAX_PLAIN_BYTES = 8 * 2**20


def export_sheets(sheets: Sequence[Sheet]) -> bytes:
    """One sheet is laid out for editing, and several are kept small."""
    return to_json(sheets_document(sheets), indent=1 if len(sheets) == 1 else None)


def export_reply(collection: str, stored: Sequence[StoredSheet]) -> Reply:
    sheets = [each.decoded() for each in stored]
    stem = re.sub(r"[^A-Za-z0-9]+", "-", sheets[0].name).strip("-") if len(sheets) == 1 else ""
    files = _files(stem or collection, list(map(export_sheets, _parts(sheets))))
    which = "this file" if len(files) == 1 else "each of these files"
    told = f"{counted(len(sheets), 'sheet')}. `/{collection} import` reads {which} back."
    return Reply(private=[Card(told, "gm", files=(file,)) for file in files])


def _files(stem: str, parts: list[bytes]) -> list[File]:
    if len(parts) == 1 and len(parts[0]) <= MAX_PLAIN_BYTES:
        return [File(f"{stem}.json", parts[0])]
    names = [f"{stem}-{n}" for n in range(1, len(parts) + 1)] if len(parts) > 1 else [stem]
    return [File(f"{n}.zip", _zipped(n, part)) for n, part in zip(names, parts, strict=True)]


def _parts(sheets: Iterable[Sheet]) -> Iterator[list[Sheet]]:
    """Each part is within the limits of an import."""
    part: list[Sheet] = []
    size = brackets = 0
    for sheet in sheets:
        text = to_json(sheets_document([sheet]))
        own = text.count(b"{") + text.count(b"[")
        if part and (size + len(text) > MAX_UNPACKED_BYTES or brackets + own > MAX_BRACKETS):
            yield part
            part, size, brackets = [], 0, 0
        part.append(sheet)
        size, brackets = size + len(text), brackets + own
    yield part


def _zipped(name: str, content: bytes) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(f"{name}.json", content)
    return file.getvalue()
