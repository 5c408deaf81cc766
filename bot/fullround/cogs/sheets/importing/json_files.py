"""JSON: the bot's own exports, and Myth-Weavers sheets."""

import json
from typing import Any

from pydantic import ValidationError

from fullround.cogs.sheets.importing import unsupported
from fullround.cogs.sheets.importing.zip_files import MAX_SHEETS, MAX_UNPACKED_BYTES
from fullround.core.text_files import check_size
from fullround.storage.codec import sheets_in
from fullround_rules.errors import Refusal
from fullround_rules.readers.exports.mythweavers import MARKER, read_mythweavers
from fullround_rules.readers.statblock import ParsedSheet

# Each list or object costs far more memory than the two bytes that it can be written in.
MAX_BRACKETS = 1_500_000


def read_json(text: str) -> tuple[ParsedSheet, ...]:
    check_size(len(text), MAX_UNPACKED_BYTES)
    document = parsed(text)
    if isinstance(document, list) and document:
        document = document[0] if len(document) == 1 else {}
    if not isinstance(document, dict):
        raise unsupported.json({})
    if sheet := _mythweavers_sheet(document):
        return (read_mythweavers(sheet),)
    if "encounters" in document:
        raise Refusal("That holds prepared encounters. Attach it to /bestiary import.")
    if "sheets" in document or "format" in document:
        return _exported(document)
    raise unsupported.json(document)


def parsed(text: str) -> Any:
    if text.count("{") + text.count("[") > MAX_BRACKETS:
        raise Refusal("That JSON holds more than I read at once. Split it into smaller files.")
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        cause = f"the JSON is broken at line {error.lineno}"
    except (RecursionError, ValueError):
        cause = "it is nested too deep, or holds a number that is too long"
    if MARKER in text:
        raise Refusal(f"I can't read that Myth-Weavers sheet ({cause}). Attach the whole file.")
    raise _no_export(cause)


def _mythweavers_sheet(document: dict[str, Any]) -> dict[str, Any] | None:
    """The site's download and its API each wrap the sheet, and may hold it as a string."""
    found: Any = document
    for wrapper in ("sheetdata", "sheet_data", "jsondata"):
        if isinstance(found, dict) and wrapper in found:
            found = found[wrapper]
            found = parsed(found) if isinstance(found, str) else found
    is_a_sheet = isinstance(found, dict) and (
        found is not document or {MARKER, "ACTouch"} & set(found)
    )
    return found if is_a_sheet else None


def _exported(document: dict[str, Any]) -> tuple[ParsedSheet, ...]:
    try:
        if len(document["sheets"]) > MAX_SHEETS:
            raise Refusal(f"That holds over {MAX_SHEETS:,} sheets. Split it into smaller files.")
        if sheets := sheets_in(document):
            return tuple(map(ParsedSheet, sheets))
        cause = "it holds no sheets"
    except ValidationError as error:
        cause = field_at_fault(error)
    except (AttributeError, KeyError, TypeError, ValueError, RecursionError):
        cause = "it needs a format number and a list of sheets"
    raise _no_export(cause)


def field_at_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    return f"{'.'.join(map(str, fault['loc'][1:]))}: {fault['msg'].lower()}"


def _no_export(cause: str) -> Refusal:
    return Refusal(f"That is not a sheet exported by Fullround ({cause}).", "/character export")
