"""The house-rule systems, and the settings that they add to a channel's rules."""

from collections.abc import Iterator
from dataclasses import Field, fields
from functools import lru_cache
from typing import Any

from fullround_rules.dice.source import Dice
from fullround_rules.engine.attack.system_stages import System
from fullround_rules.engine.encounter.endings import settle
from fullround_rules.engine.rulebook import Rulebook
from fullround_rules.engine.scene import Scene
from fullround_rules.model.settings import Rules, SystemSettings
from fullround_rules.model.state import Encounter
from fullround_rules.records import changed
from fullround_rules.systems.a20.system import A20
from fullround_rules.systems.single_roll import SingleRoll
from fullround_rules.systems.threshold import Threshold
from fullround_rules.systems.wounds.system import Wounds

SYSTEMS: dict[str, type[System]] = {}


def register(system: type[System]) -> type[System]:
    """Add a system. Call this before importing the commands, since `/rules set` lists them."""
    SYSTEMS[system.key] = system
    return system


for _system in (SingleRoll, Wounds, Threshold, A20):
    register(_system)


@lru_cache(maxsize=256)
def rulebook(rules: Rules) -> Rulebook:
    if unknown := set(rules.systems) - SYSTEMS.keys():
        raise LookupError(f"Not registered in this process: {', '.join(unknown)}")
    in_order = sorted(SYSTEMS.values(), key=lambda system: system.runs_last)
    return Rulebook(rules, tuple(system(rules) for system in in_order))


def open_scene(encounter: Encounter, dice: Dice, by_gm: bool = False) -> Scene:
    return Scene(encounter, rulebook(encounter.rules), dice, by_gm, settle)


def setting_fields() -> Iterator[tuple[type[Rules] | type[SystemSettings], Field[Any]]]:
    """Every setting except the systems' on/off switches, with the record class that holds it."""
    owners: list[type[Rules] | type[SystemSettings]] = [Rules]
    owners += [system.settings_type for system in SYSTEMS.values() if system.settings_type]
    return ((owner, field) for owner in owners for field in fields(owner) if field.metadata)


def settings_of(rules: Rules) -> dict[str, Any]:
    """Every setting's value, by its name in `/rules set`, with the systems' switches first."""
    found: dict[str, Any] = {key: rules.on(key) for key in SYSTEMS}
    for owner, field in setting_fields():
        holder = rules.of(owner) if issubclass(owner, SystemSettings) else rules
        found[field.name] = getattr(holder, field.name)
    return found


def with_settings(rules: Rules, **values: Any) -> Rules:
    switches = {key: values.pop(key, rules.on(key)) for key in SYSTEMS}
    for owner, field in setting_fields():
        if field.name in values and issubclass(owner, SystemSettings):
            own = changed(rules.of(owner), **{field.name: values.pop(field.name)})
            rules = rules.with_system_settings(own)
    return changed(rules, systems=tuple(key for key, on in switches.items() if on), **values)


def plain(rules: Rules) -> Rules:
    """The same rules with every system off."""
    return changed(rules, systems=())
