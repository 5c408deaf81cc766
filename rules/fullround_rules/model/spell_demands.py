"""What casting a spell demands: its level, speech, gestures, time and aim."""

import tomllib
from importlib.resources import files
from typing import NamedTuple

from fullround_rules.model.creatures.printed_abilities import KnownSpell

_DATA = tomllib.loads((files("fullround_rules.data") / "spell_demands.toml").read_text("utf-8"))
_LEVELS = {name: int(level) for level, names in _DATA["levels"].items() for name in names}
PERSONAL = frozenset(_DATA["personal"])
PLACED = frozenset(_DATA["placed"])
PATHFINDER_ONLY = frozenset(_DATA["pathfinder_only"])
_MATERIALS = frozenset(_DATA["materials"])


class Demands(NamedTuple):
    level: int | None
    speech: bool
    gestures: bool
    materials: bool = False


def demands_of(spell: KnownSpell, metamagic: tuple[str, ...] = ()) -> Demands:
    """A spell-like ability has no components. A spell from another book is taken to have both."""
    words = {*spell.metamagic, *metamagic}
    speech = spell.name not in _DATA["no_speech"] and "silent" not in words
    gestures = spell.name not in _DATA["no_gestures"] and "still" not in words
    level = _LEVELS.get(spell.name) if spell.level is None else spell.level
    if spell.spell_like:
        return Demands(level, speech=False, gestures=False)
    return Demands(level, speech, gestures, spell.name in _MATERIALS)


def long_casting_time(name: str, edition: str) -> str | None:
    """A played spell's casting time, if that is more than a standard action."""
    times: dict[str, list[str]] = _DATA["casting_times"][edition]
    return next((time for time, names in times.items() if name in names), None)
