"""States, entries and sheets as JSON, each with a format number of its own.

Every field is written, so a default can change. A key that this version does not know is refused.
"""

import logging
import zlib
from collections.abc import Callable, Iterable
from functools import cache, partial, wraps
from typing import Any, Literal, NamedTuple, TypeVar

from pydantic import AliasGenerator, ConfigDict, TypeAdapter, ValidationError, with_config
from pydantic_core import from_json, to_json

from fullround.storage import format_1
from fullround.storage.models import CommandRecord, Prepared
from fullround.storage.stored_names import KEYS, event_types
from fullround_rules.errors import NotAllowed, Refusal
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.events import Event
from fullround_rules.model.state import Combatant, Encounter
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


def sheet_size(sheet: Sheet) -> int:
    """In bytes, before compression."""
    return len(to_json(_dump(sheet)))


def encode_encounter(encounter: Encounter) -> bytes:
    return packed(_encounter_document(encounter))


def _encounter_document(encounter: Encounter) -> Document:
    """A sheet is written once, however many combatants share it."""
    sheets: dict[Sheet, int] = {}
    combatants = [
        _dump(c, {"sheet", "systems"})
        | {
            "sheet": sheets.setdefault(c.sheet, len(sheets)),
            "systems": {key: _dump(state) for key, state in c.systems.items()},
        }
        for c in encounter.combatants
    ]
    rest = _dump(encounter, {"combatants": True, "rules": {"settings"}})
    rest["rules"]["settings"] = {each.system: _dump(each) for each in encounter.rules.settings}
    parts = {"encounter": rest, "combatants": combatants, "sheets": sheets_document(sheets)}
    return {"format": FORMATS["state"], **parts}


@_checked
def decode_encounter(body: bytes) -> Encounter:
    return _encounter_in(unpacked("state", body))


def _encounter_in(document: Document) -> Encounter:
    sheets, rest = sheets_in(document["sheets"]), document["encounter"]
    states = {key: s.state_type for key, s in SYSTEMS.items() if s.state_type}
    settings = {key: s.settings_type for key, s in SYSTEMS.items() if s.settings_type}
    combatants = []
    for stored in document["combatants"]:
        systems = {key: _load(_known(states, key), own) for key, own in stored["systems"].items()}
        sheet = sheets[stored.pop("sheet")]
        combatants.append(_load(Combatant, stored | {"sheet": sheet, "systems": systems}))
    rules = rest["rules"]
    for key in rules["systems"]:
        _known(SYSTEMS, key)
    rules["settings"] = [_load(_known(settings, key), s) for key, s in rules["settings"].items()]
    return _load(Encounter, rest | {"combatants": combatants})


# Prepared encounters, which are states with a name, and so are upgraded as states are


def prepared_document(prepared: Prepared) -> Document:
    state = _encounter_document(Encounter(combatants=prepared.foes))
    return {"name": prepared.name, "scene": prepared.scene, **state}


def prepared_in(document: Document) -> Prepared:
    foes = _encounter_in(upgraded("state", document)).combatants
    return _load(Prepared, {"name": document["name"], "scene": document["scene"], "foes": foes})


@_checked
def decode_prepared(body: bytes) -> Prepared:
    return prepared_in(from_json(zlib.decompress(body)))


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


# Sheets


def sheets_document(sheets: Iterable[Sheet]) -> Document:
    return {"format": FORMATS["sheets"], "sheets": list(map(_dump, sheets))}


def encode_sheet(sheet: Sheet) -> bytes:
    return packed(sheets_document([sheet]))


@_checked
def decode_sheet(body: bytes) -> Sheet:
    return sheets_in(from_json(zlib.decompress(body)))[0]


class StoredSheet(NamedTuple):
    name: str
    body: bytes

    def decoded(self) -> Sheet:
        try:
            return decode_sheet(self.body)
        except Damaged:
            raise Damaged(
                f"My copy of {self.name} is damaged. Import it again to replace it."
            ) from None


def sheets_in(document: Document) -> list[Sheet]:
    return [_load(Sheet, sheet) for sheet in upgraded("sheets", document)["sheets"]]
