"""The one way from a file or a paste to its creatures."""

import re
from collections.abc import Callable
from functools import partial

from fullround.cogs.sheets.importing import herolab, unsupported, vaults
from fullround.cogs.sheets.importing.json_files import read_json
from fullround.cogs.sheets.importing.lost_lines import read_one_line
from fullround.cogs.sheets.importing.monster_tables import MonsterTable, find_table, read_table
from fullround.cogs.sheets.importing.notes import read_note
from fullround.cogs.sheets.importing.xml_files import parse_xml
from fullround.cogs.sheets.importing.zip_files import ZIP_MARK, Archive
from fullround.cogs.sheets.limits import spoken_name, usable
from fullround.core.text_files import MAX_ATTACHMENT_BYTES, MAX_FILE_BYTES, check_size, decode_text
from fullround.core.workers import report_count
from fullround_rules.readers.statblock import ParsedSheet
from fullround_rules.records import changed

Readings = tuple[ParsedSheet, ...]
SoFar = Callable[[int], None] | None

_BYTES_READ_A_SECOND = 25_000
"""Half the pace of the slowest kind of file, a spreadsheet of short rows."""
_OPENING = 100_000
_OPENING_FENCE = re.compile(
    r"\s*+`{1,3}+(?:(?:json|xml|csv|tsv|te?xt|md|markdown|ya?ml)\b)?\s*+", re.I
)
_A_NOTE = re.compile(r"\A---|statblock\s|\[\[")


def read_usable(pasted: str | None, content: bytes | None, name: str = "") -> Readings:
    """For a command, with each sheet checked against the limits. A worker may run this."""
    readings = _read_typed(pasted) if pasted else ()
    readings += () if content is None else read_file(content, report_count, name)
    return tuple(
        changed(each, sheet=usable(each.sheet), master=each.master and spoken_name(each.master))
        for each in readings
    )


def _read_typed(text: str) -> Readings:
    read = partial(read_pasted, so_far=report_count)
    is_whole = "\n" in text.strip() or unfenced(text).startswith(("{", "[{", "<"))
    return read(text) if is_whole else read_one_line(text, read)


def seconds_to_read(pasted: str | None, content: bytes | None) -> float:
    """An estimate. A zip file counts by what it unpacks to."""
    content = content or b""
    check_size(len(content), MAX_ATTACHMENT_BYTES)
    size = Archive(content).unpacked_size if content.startswith(ZIP_MARK) else len(content)
    return (len(pasted or "") + size) / _BYTES_READ_A_SECOND


def read_file(content: bytes, so_far: SoFar = None, name: str = "") -> Readings:
    """`name` is the file's, which is a note's title."""
    check_size(len(content), MAX_ATTACHMENT_BYTES)
    if not content.startswith(ZIP_MARK):
        if len(content) > MAX_FILE_BYTES and not _may_be_large(content):
            check_size(len(content), MAX_FILE_BYTES)
        return read_pasted(decode_text(content, MAX_ATTACHMENT_BYTES), so_far, name)
    archive = Archive(content)
    if herolab.INDEX in archive.names:
        return herolab.read_portfolio(archive)
    if len(archive.names) == 1 and archive.names[0].endswith(".json"):
        return read_json(archive.text(archive.names[0]))
    if vaults.notes_in(archive):
        return vaults.read_vault(archive, so_far)
    raise unsupported.archive(archive.names)


def _may_be_large(content: bytes) -> bool:
    opening = unfenced(decode_text(content[:_OPENING]))
    return opening.startswith(("<", "{", "[", "PCG")) or find_table(opening) is not None


def read_pasted(text: str, so_far: SoFar = None, name: str = "") -> Readings:
    bare = unfenced(text)
    if re.match(r'\{\s*"|\[\s*\{', bare):
        return read_json(bare)
    unsupported.check_text(bare)
    if re.match(r"<\?xml|<(?:!DOCTYPE )?document\b", bare) and "<html" not in bare[:1000].lower():
        return herolab.read_document(parse_xml(bare))
    if table := lone_table(bare):
        return read_table(table, so_far)
    check_size(len(text), MAX_FILE_BYTES)
    is_wrapped = bare.startswith("---") or re.match(r"\s*```ya?ml\s", text)
    return read_note(bare if is_wrapped else text, name, so_far)


def lone_table(text: str) -> MonsterTable | None:
    """A table of monsters that is not part of a note."""
    return None if _A_NOTE.search(text[:_OPENING]) else find_table(text)


def unfenced(text: str) -> str:
    """Without the code fence that a chat puts round it."""
    if fence := _OPENING_FENCE.match(text):
        return text[fence.end() :].rstrip().rstrip("`")
    return text.lstrip("\n ")
