"""The text of an attached or named file, however it was saved."""

import csv
import re

from bs4.dammit import UnicodeDammit

from fullround_rules.errors import Refusal

MAX_FILE_BYTES = 2 * 2**20
"""For a text file of stat blocks or commands."""
MAX_ATTACHMENT_BYTES = 100 * 2**20
"""For a portfolio with its pictures, or a spreadsheet."""

TITLE_ROWS = 20
"""A spreadsheet's heading is looked for in this many rows."""

_LONGEST_HEADING = 2_000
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
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f]")
_COLOUR_CODE = re.compile("\x1b\\[[0-9;]{0,20}m")
_NEWLINE = re.compile("\r{1,2}\n|[\r\x0b\x0c\x85\u2028\u2029]")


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
    """The file's text, with line feeds for line ends and no control characters."""
    for signature, kind in _NOT_TEXT.items():
        if content.startswith(signature):
            raise Refusal(f"That is {kind}, not plain text. {_SAVE_AS_TEXT}")
    check_size(len(content), most)
    text = _COLOUR_CODE.sub("", detected(content).unicode_markup or "").rstrip("\x00\x1a")
    if len(_CONTROL.findall(text, 0, 10_000)) * 100 > min(len(text), 10_000):
        raise Refusal(f"That file is not plain text. {_SAVE_AS_TEXT}")
    text = _CONTROL.sub("", text).replace("\ufeff", "")
    return _NEWLINE.sub("\n", text)


def detected(content: bytes) -> UnicodeDammit:
    """Goes by a byte order mark, and without one tries UTF-8 and then Windows-1252.

    A statistical detector takes some UTF-8 stat blocks for Windows-1252, and loses minus signs.
    """
    # Empty bytes would be logged as undecodable.
    return UnicodeDammit(content or b"\n", user_encodings=["utf-8", "windows-1252"])


def separator_of(heading: str) -> str:
    """A spreadsheet's separator, by its heading. Other rows hold prose, full of commas."""
    try:
        return csv.Sniffer().sniff(heading[:_LONGEST_HEADING], ",;\t|").delimiter
    except csv.Error:
        return ","
