"""The text of an attached or named file, however it was saved."""

import codecs
import re

from fullround_rules.errors import Refusal

MAX_FILE_BYTES = 2 * 2**20
"""Of stat blocks or commands."""
MAX_ATTACHMENT_BYTES = 100 * 2**20
"""Of a portfolio with its pictures, or a spreadsheet."""

_SAVE_AS_TEXT = "Copy the text out of it and paste that, or save it as a .txt file."
_MAY_BE_LARGE = ("por", "xml", "csv", "tsv", "json", "zip", "xlsx")
_BY_SUFFIX = {"pdf": "a PDF", "png": "a picture", "jpg": "a picture", "docx": "a Word file"}
_NOT_TEXT = {
    b"%PDF-": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF87a": "a picture",
    b"GIF89a": "a picture",
    b"PK\x03\x04": "a Word or Excel file, or another zip archive",
    b"\xd0\xcf\x11\xe0": "an Office file",
    b"\x1f\x8b": "a compressed file",
    b"{\\rtf": "a rich text file",
}
# UTF-32 comes first, because its little-endian mark starts with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f]")
_COLOUR_CODE = re.compile("\x1b\\[[0-9;]{0,20}m")
_NEWLINE = re.compile("\r{1,2}\n|[\r\x0b\x0c\x85\u2028\u2029]")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_WINDOWS = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}


def check_size(size: int, most: int) -> None:
    if size > most:
        raise Refusal(
            f"That file is over {most // 2**20} MB, the most I read. Split it into smaller files."
        )


def check_attachment(name: str, size: int) -> None:
    """Before it is downloaded, when its name is all there is to go by."""
    suffix = name.rpartition(".")[2].lower()
    if size > MAX_FILE_BYTES and suffix not in _MAY_BE_LARGE:
        if kind := _BY_SUFFIX.get(suffix):
            raise Refusal(f"That is {kind}, not plain text. {_SAVE_AS_TEXT}")
        raise Refusal(
            f"That file is over {MAX_FILE_BYTES // 2**20} MB. Split it into smaller files. Only "
            "Hero Lab files, exports, and spreadsheets named .csv or .tsv can be larger."
        )
    check_size(size, MAX_ATTACHMENT_BYTES)


def decode_text(content: bytes, most: int = MAX_FILE_BYTES) -> str:
    """Decode UTF-8, UTF-16 or Windows-1252, and end every line with a line feed."""
    for signature, kind in _NOT_TEXT.items():
        if content.startswith(signature):
            raise Refusal(f"That is {kind}, not plain text. {_SAVE_AS_TEXT}")
    check_size(len(content), most)
    text = _COLOUR_CODE.sub("", decoded(content)).rstrip("\x00\x1a")
    if len(_CONTROL.findall(text, 0, 10_000)) * 100 > min(len(text), 10_000):
        raise Refusal(f"That file is not plain text. {_SAVE_AS_TEXT}")
    text = _CONTROL.sub("", text).replace("\ufeff", "")
    return _NEWLINE.sub("\n", text)


def decoded(content: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            return content.decode(encoding, "replace")
    # Without a mark, UTF-16 shows as a zero in every other byte of mostly Latin text.
    sample = content[:4096]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) * 4 > len(sample) > min(even, odd) * 20:
        return content.decode("utf-16-be" if even > odd else "utf-16-le", "replace")
    # Byte by byte, because a file pasted together from two sources can hold both encodings.
    text = content.decode("utf-8", "surrogateescape")
    return _STRAY_BYTE.sub(lambda stray: _WINDOWS[ord(stray[0])], text)
