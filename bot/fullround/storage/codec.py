"""States, entries and sheets as JSON, each with a format number of its own.

Every field is written, so a default can change. A key that this version does not know is refused.
"""

import json
import logging
import weakref
import zlib
from collections.abc import Callable
from functools import cache, partial, wraps
from typing import Any, Literal, TypeVar

from pydantic import AliasGenerator, ConfigDict, TypeAdapter, ValidationError, with_config
from pydantic_core import from_json, to_json

from fullround.storage import format_1
from fullround.storage.models import CommandRecord
from fullround.storage.stored_names import KEYS, event_types
from fullround_rules.combat.events import Event
from fullround_rules.combat.state import Combatant, Encounter
from fullround_rules.creatures.sheet import Sheet
from fullround_rules.errors import NotAllowed, Refusal
from fullround_rules.systems import SYSTEMS

log = logging.getLogger(__name__)

T = TypeVar("T")
Document = dict[str, Any]
Kind = Literal["state", "entry", "sheets"]

FORMATS: dict[Kind, int] = {"state": 2, "entry": 2, "sheets": 2}
UPGRADES: dict[tuple[Kind, int], Callable[[Document], Document]] = {
    ("state", 1): format_1.state,
    ("entry", 1): format_1.entry,
    ("sheets", 1): format_1.sheets,
}
"""From each old format to the next."""

_NEWER = "That was saved by a newer Fullround. Update the bot to read it."
DAMAGE = (zlib.error, ValueError, LookupError, TypeError)
"""What reading a damaged row can raise."""
_STRICT = ConfigDict(extra="forbid")
_ADAPTERS: dict[type, TypeAdapter[Any]] = {}

for _record, _keys in KEYS.items():
    _alias = partial(lambda keys, field: keys.get(field, field), _keys)
    with_config(ConfigDict(extra="forbid", alias_generator=AliasGenerator(_alias)))(_record)


class Damaged(NotAllowed):
    """Stored bytes that no version could read."""


def _checked(decode: Callable[[bytes], T]) -> Callable[[bytes], T]:
    @wraps(decode)
    def checked(body: bytes) -> T:
        try:
            return decode(body)
        except DAMAGE as error:
            faults = error.errors() if isinstance(error, ValidationError) else []
            if any(fault["type"] == "unexpected_keyword_argument" for fault in faults):
                raise Refusal(_NEWER) from error
            # Not the error's text, which may quote what was stored.
            log.error("%s met damaged data: %s", decode.__name__, type(error).__name__)
            raise Damaged("What I had saved of that is damaged.") from error

    return checked


def _adapter(kind: Any) -> TypeAdapter[Any]:
    if kind not in _ADAPTERS:
        # A dataclass takes a config only from what holds it, and hands it on to its own fields.
        _ADAPTERS[kind] = TypeAdapter(tuple[kind], config=_STRICT)
    return _ADAPTERS[kind]


def _dump(value: object, exclude: Any = None) -> Document:
    adapter = _adapter(type(value))
    # Even an empty filter is looked up for every field.
    dumped: Document = adapter.dump_python(
        (value,), by_alias=True, exclude=exclude and {0: exclude}
    )[0]
    return dumped


def _load(kind: type[T], document: Document) -> T:
    loaded: T = _adapter(kind).validate_python((document,))[0]
    return loaded


def packed(document: Document) -> bytes:
    return zlib.compress(to_json(document), 1)


def upgraded(kind: Kind, document: Document) -> Document:
    if document["format"] > FORMATS[kind]:
        raise Refusal(_NEWER)
    for version in range(document["format"], FORMATS[kind]):
        document = UPGRADES[kind, version](document) | {"format": version + 1}
    return document


def unpacked(kind: Kind, body: bytes) -> Document:
    return upgraded(kind, from_json(zlib.decompress(body)))


def _known(table: dict[str, T], name: str) -> T:
    if name not in table:
        raise Refusal(_NEWER)
    return table[name]


# States


_ENCODED: dict[int, tuple[bytes, object]] = {}
"""By the `id` of a combatant or a sheet, with the weak reference that removes it."""


def _keep(value: Combatant | Sheet, document: Document) -> bytes:
    key, encoded = id(value), to_json(document)
    _ENCODED[key] = encoded, weakref.ref(value, partial(_ENCODED.pop, key))
    return encoded


def _encoded(value: Combatant | Sheet) -> bytes:
    """A command changes few of them, and encoding all 100 would be most of its time."""
    if kept := _ENCODED.get(id(value)):
        return kept[0]
    if isinstance(value, Sheet):
        return _keep(value, _dump(value))
    systems = {key: _dump(state) for key, state in value.systems.items()}
    return _keep(value, _dump(value, {"sheet", "systems"}) | {"systems": systems})


def sheet_size(sheet: Sheet) -> int:
    return len(_encoded(sheet))


def state_size(encounter: Encounter) -> int:
    """Of its combatants and their sheets, before compression."""
    sheets = {_encoded(c.sheet) for c in encounter.combatants}
    return sum(map(len, sheets)) + sum(len(_encoded(c)) for c in encounter.combatants)


def encode_encounter(encounter: Encounter) -> bytes:
    """A sheet is written once, however many combatants share it."""
    sheets: dict[bytes, int] = {}
    combatants = [
        b'{"sheet":%d,%s' % (sheets.setdefault(_encoded(c.sheet), len(sheets)), _encoded(c)[1:])
        for c in encounter.combatants
    ]
    rest = _dump(encounter, {"combatants": True, "rules": {"settings"}})
    rest["rules"]["settings"] = {each.system: _dump(each) for each in encounter.rules.settings}
    stored = b'{"format":%d,"sheets":[%s]}' % (FORMATS["sheets"], b",".join(sheets))
    parts = FORMATS["state"], to_json(rest), b",".join(combatants), stored
    return zlib.compress(b'{"format":%d,"encounter":%s,"combatants":[%s],"sheets":%s}' % parts, 1)


@_checked
def decode_encounter(body: bytes) -> Encounter:
    as_stored = from_json(zlib.decompress(body))
    current = as_stored["format"] == FORMATS["state"]
    document = upgraded("state", as_stored)
    sheets, rest = sheets_in(document["sheets"]), document["encounter"]
    states = {key: s.state_type for key, s in SYSTEMS.items() if s.state_type}
    settings = {key: s.settings_type for key, s in SYSTEMS.items() if s.settings_type}
    combatants = []
    for stored in document["combatants"]:
        systems = {key: _load(_known(states, key), own) for key, own in stored["systems"].items()}
        sheet = sheets[stored.pop("sheet")]
        combatants.append(_load(Combatant, stored | {"sheet": sheet, "systems": systems}))
    if current and document["sheets"]["format"] == FORMATS["sheets"]:
        # The next change writes most of them back as they are.
        for sheet, stored in zip(sheets, document["sheets"]["sheets"], strict=True):
            _keep(sheet, stored)
        for combatant, stored in zip(combatants, document["combatants"], strict=True):
            _keep(combatant, stored)
    rules = rest["rules"]
    for key in rules["systems"]:
        _known(SYSTEMS, key)
    rules["settings"] = [_load(_known(settings, key), s) for key, s in rules["settings"].items()]
    return _load(Encounter, rest | {"combatants": combatants})


# Entries


@cache
def _events() -> dict[str, type[Event]]:
    return {kind.tag: kind for kind in event_types()}


def encode_record(record: CommandRecord) -> bytes:
    events = [(event.tag, _dump(event)) for event in record.events]
    return packed(
        {"format": FORMATS["entry"], "record": _dump(record, {"events"}), "events": events}
    )


@_checked
def decode_record(body: bytes) -> CommandRecord:
    document = unpacked("entry", body)
    events = [_load(_known(_events(), tag), event) for tag, event in document["events"]]
    return _load(CommandRecord, document["record"] | {"events": events})


def may_hold(body: bytes, text: bytes) -> bool:
    """False only if an entry's JSON certainly lacks this, which is far quicker than decoding it."""
    try:
        document = zlib.decompress(body)
    except zlib.error:
        return True
    return text in document or not document.startswith(b'{"format":%d,' % FORMATS["entry"])


# Sheets


def _sheets_document(sheets: list[Sheet]) -> Document:
    return {"format": FORMATS["sheets"], "sheets": list(map(_dump, sheets))}


def encode_sheet(sheet: Sheet) -> bytes:
    return packed(_sheets_document([sheet]))


@_checked
def decode_sheet(body: bytes) -> Sheet:
    return sheets_in(from_json(zlib.decompress(body)))[0]


def export_sheets(sheets: list[Sheet]) -> bytes:
    """One sheet is laid out for editing. Several take a line each, to keep the file small."""
    if len(sheets) == 1:
        return json.dumps(_sheets_document(sheets), ensure_ascii=False, indent=1).encode()
    return export_lines(list(map(export_line, sheets)))


def export_line(sheet: Sheet) -> bytes:
    return to_json(_dump(sheet))


def export_lines(lines: list[bytes]) -> bytes:
    # One join, which lets other threads run while it copies.
    parted = [part for line in lines for part in (b",\n", line)][1:]
    return b"".join([b'{"format": %d, "sheets": [\n' % FORMATS["sheets"], *parted, b"\n]}"])


def sheets_in(document: Document) -> list[Sheet]:
    return [_load(Sheet, sheet) for sheet in upgraded("sheets", document)["sheets"]]
