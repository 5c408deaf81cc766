"""Every stored key and what it may hold, one fact to a line, by stored names alone.

    python -m tests.storage.formats.shape

records additions in the current format's list, and refuses any other change.
"""

import dataclasses
import sys
import types
import typing
from pathlib import Path

from fullround.storage.codec import FORMATS
from fullround.storage.models import CommandRecord
from fullround.storage.stored_names import KEYS, event_types
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.events import Event
from fullround_rules.model.settings import SystemSettings
from fullround_rules.model.state import Encounter, SystemState
from fullround_rules.systems import SYSTEMS

FORMAT = max(FORMATS.values())
FOLDER = Path(__file__).parent
RECORDED = FOLDER / f"format-{FORMAT}.fields.txt"
BREAKS_OLD_DATA = (
    "This changes what old data means. For a renamed field, add its old name to "
    "stored_names.KEYS. Otherwise raise its number in codec.FORMATS, add an upgrade to "
    "codec.UPGRADES and a migration (an empty one will do: it makes a backup, and keeps older "
    "versions out), then run `python -m tests.storage.formats.make`."
)


def roots():
    found = {"sheet": Sheet, "state": Encounter, "record": CommandRecord}
    for key, system in SYSTEMS.items():
        found |= {f"{key} state": system.state_type, f"{key} settings": system.settings_type}
    found |= {f"{kind.tag} event": kind for kind in event_types()}
    return {name: kind for name, kind in sorted(found.items()) if kind}


def _options(hint):
    """Each thing that a value may be, so that allowing one more only adds a line."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is typing.Literal:
        return [("", repr(value)) for value in arguments]
    if origin in (typing.Union, types.UnionType):
        return [option for argument in arguments for option in _options(argument)]
    if origin:
        inner = ((index, a) for index, a in enumerate(arguments) if a is not Ellipsis)
        return [(f"[{i}]{path}", option) for i, a in inner for path, option in _options(a)]
    return [("", hint if dataclasses.is_dataclass(hint) else hint.__name__)]


def _walk(name, kind, tops):
    hints = typing.get_type_hints(kind)
    for field in dataclasses.fields(kind):
        key = f"{name}.{KEYS.get(kind, {}).get(field.name, field.name)}"
        if field.default is field.default_factory is dataclasses.MISSING:
            yield kind, f"{key} is required"
        for path, option in _options(hints[field.name]):
            if isinstance(option, str):
                yield kind, f"{key}{path}: {option}"
            elif option not in (*tops, Event, SystemState, SystemSettings):
                yield from _walk(f"{key}{path}", option, tops)


def stored_records():
    tops = roots()
    walks = (_walk(name, kind, tops.values()) for name, kind in tops.items())
    return sorted({kind for walk in walks for kind, _ in walk}, key=lambda kind: kind.__name__)


def facts(tops=None):
    tops = tops or roots()
    return {fact for name, kind in tops.items() for _, fact in _walk(name, kind, tops.values())}


def breaking(then, now):
    """What old data could hold and is now refused, and what it could lack and is now required."""
    known = {fact.partition(".")[0] for fact in then}
    keys = {fact.partition(": ")[0] for fact in then}

    def in_old_data(fact):
        holder = fact.removesuffix(" is required").rpartition(".")[0]
        return holder in known or any(key.startswith(f"{holder}.") for key in keys)

    required = {fact for fact in now - then if fact.endswith(" is required") and in_old_data(fact)}
    return sorted({fact for fact in then - now if not fact.endswith(" is required")} | required)


def recorded():
    return set(RECORDED.read_text("utf-8").splitlines())


def record():
    RECORDED.write_text("".join(f"{line}\n" for line in sorted(facts())), "utf-8")


if __name__ == "__main__":
    if lost := breaking(recorded(), facts()):
        sys.exit("\n".join(["No longer true:", *lost, BREAKS_OLD_DATA]))
    record()
