"""Zip files from strangers. Only the members asked for are unpacked, and only so far."""

import io
import zipfile
import zlib

from fullround.core.text_files import decode_text
from fullround_rules.errors import Refusal

ZIP_MARK = b"PK\x03\x04"
MAX_MEMBERS = 20_000
"""A vault has a file for each creature, besides its pictures and other notes."""
MAX_SHEETS = 5_000
MAX_UNPACKED_BYTES = 30 * 2**20

_DIRECTORY_ENTRY = b"PK\x01\x02"
_DAMAGED = "That zip file or portfolio is damaged or locked. Save it again, and attach that."
_FAULTS = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
    OverflowError,
)


def _opened(content: bytes) -> zipfile.ZipFile:
    """macOS writes its names in UTF-8 without saying so, and Windows in a code page."""
    try:
        return zipfile.ZipFile(io.BytesIO(content), metadata_encoding="utf-8")
    except UnicodeDecodeError:
        return zipfile.ZipFile(io.BytesIO(content))


class Archive:
    def __init__(self, content: bytes) -> None:
        # Counted first, because opening a zip file lists all that it holds.
        if content.count(_DIRECTORY_ENTRY) > MAX_MEMBERS:
            raise Refusal(f"That archive holds over {MAX_MEMBERS:,} files, the most I read.")
        try:
            self._zip = _opened(content)
        except _FAULTS:
            raise Refusal(_DAMAGED) from None
        self.names = self._zip.namelist()
        self.unpacked_size = sum(member.file_size for member in self._zip.infolist())
        self._left = MAX_UNPACKED_BYTES

    def text(self, name: str) -> str:
        return decode_text(self.content(name), MAX_UNPACKED_BYTES)

    def content(self, name: str) -> bytes:
        try:
            member = self._zip.getinfo(name)
        except KeyError:
            raise Refusal(_DAMAGED) from None
        # The other methods can't be stopped part of the way through a block.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Refusal(_DAMAGED)
        self._left -= member.file_size
        if self._left < 0:
            raise Refusal(
                f"That unpacks to over {MAX_UNPACKED_BYTES // 2**20} MB without its pictures, "
                "the most I read. Put fewer characters or notes in it."
            )
        try:
            with self._zip.open(member) as file:
                return file.read(member.file_size)
        except _FAULTS:
            raise Refusal(_DAMAGED) from None
