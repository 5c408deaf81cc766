"""The built-in abilities, from `data/abilities/`.

A file whose name begins with a kind holds only that kind. In any other, each table gives its own.
"""

import tomllib
from collections.abc import Iterator, Mapping
from importlib.resources import files
from typing import Any, get_args

from fullround_rules.model.abilities.ability import Ability, Kind, amended
from fullround_rules.model.abilities.steps import (
    Apply,
    Attack,
    CastSpell,
    Check,
    DealDamage,
    Dispel,
    End,
    Group,
    Heal,
    Kill,
    Maneuver,
    Negate,
    NewSave,
    PastResistance,
    Prolong,
    Regain,
    Remember,
    Repeat,
    Restore,
    Revive,
    Roll,
    SavingThrow,
    Say,
    Shrink,
    Spend,
    Stabilise,
    Step,
    Summon,
    TakeShape,
)
from fullround_rules.model.creatures.classes import class_of_file

_FOLDER = files("fullround_rules.data") / "abilities"
_FILE_35 = "edition_35.toml"
_STEPS: dict[str, type[Step]] = {
    "attack": Attack,
    "maneuver": Maneuver,
    "check": Check,
    "cast": CastSpell,
    "shape": TakeShape,
    "summon": Summon,
    "save": SavingThrow,
    "damage": DealDamage,
    "heal": Heal,
    "revive": Revive,
    "restore": Restore,
    "stabilise": Stabilise,
    "effect": Apply,
    "end": End,
    "prolong": Prolong,
    "dispel": Dispel,
    "kill": Kill,
    "negate": Negate,
    "say": Say,
    "roll": Roll,
    "shrink": Shrink,
    "remember": Remember,
    "spend": Spend,
    "regain": Regain,
    "new_save": NewSave,
    "past_resistance": PastResistance,
    "repeat": Repeat,
    "steps": Group,
}
"""A step's class is given by the first of these keys that its TOML table has."""


def _step(table: dict[str, Any]) -> Step:
    if kind := next((kind for key, kind in _STEPS.items() if key in table), None):
        return kind(**_fields(table))
    raise TypeError(f"no kind of step has the keys {', '.join(table)}")


def _fields(table: dict[str, Any]) -> dict[str, Any]:
    return {
        key: tuple(_step(item) if isinstance(item, dict) else item for item in value)
        if isinstance(value, list)
        else value
        for key, value in table.items()
    }


def _triggers(table: dict[str, Any]) -> Any:
    """Take `steps` and `on` out of an entry's table."""
    triggers = {"use": table.pop("steps")} if "steps" in table else {}
    return _fields(triggers | table.pop("on", {}))


def _entry(name: str, kind: Kind, table: dict[str, Any], known: Mapping[str, Ability]) -> Ability:
    """An entry with `like` inherits its missing fields from an earlier one."""
    on = _triggers(table)
    for choice, variant in table.get("variants", {}).items():
        table["variants"][choice] = {"on": _triggers(variant) or on, **_fields(variant)}
    if "unlocked_by" in table:
        table["unlocked_by"] = _fields(table["unlocked_by"])
    base = known[table.pop("like")] if "like" in table else Ability(name, kind)
    values = {**base.values, **table.get("values", {})}
    own = {"aliases": (), "called": (), **_fields(table), "values": values}
    return amended(base, id=name, on=on or base.on, **own)


def _kind_of_file(name: str) -> Kind | None:
    return next((kind for kind in get_args(Kind) if name.startswith(kind)), None)


def read_file(name: str, text: str, found: dict[Kind, dict[str, Ability]]) -> None:
    """Add a file's entries to `found`. Those of `class_witch.toml` belong to the witch."""
    tables: Any = tomllib.loads(text)
    only, owner = _kind_of_file(name), class_of_file(name)
    for kind, entries in ({only: tables} if only else tables).items():
        for key, table in entries.items():
            own = {"classes": [owner]} if owner and kind == "special" else {}
            try:
                entry = _entry(key, kind, own | table, found[kind])
            except (TypeError, KeyError) as error:
                raise ValueError(f"{name}, {kind} {key}: {error!r}") from error
            if found[kind].setdefault(key, entry) is not entry:
                raise ValueError(f"{name} repeats {key}")


def _load() -> dict[Kind, dict[str, Ability]]:
    found: dict[Kind, dict[str, Ability]] = {kind: {} for kind in get_args(Kind)}
    # Files of one kind come first, so that a class's entry can be `like` any of theirs.
    for file in sorted(_FOLDER.iterdir(), key=lambda f: (not _kind_of_file(f.name), f.name)):
        if file.name != _FILE_35:
            read_file(file.name, file.read_text("utf-8"), found)
    return found


def _differences_in_35() -> dict[tuple[str, str], dict[str, Any]]:
    """The fields that 3.5 changes, by an entry's kind and id."""
    return {
        (kind, name): {"on": _triggers(table), **_fields(table)}
        for kind, entries in tomllib.loads((_FOLDER / _FILE_35).read_text("utf-8")).items()
        for name, table in entries.items()
    }


def as_in_35(ability: Ability) -> Ability:
    """The ability with 3.5's fields. A trigger that is given no steps is dropped."""
    if not (own := DIFFERENCES_IN_35.get((ability.kind, ability.id))):
        return ability
    on = {trigger: steps for trigger, steps in {**ability.on, **own["on"]}.items() if steps}
    return amended(ability, **{**own, "on": on})


def as_chosen(ability: Ability, choice: str) -> Ability:
    if not (own := ability.variants.get(choice)):
        return ability
    return amended(ability, **{**own, "values": {**ability.values, **own.get("values", {})}})


def effect_id_in(edition: str, name: str | None) -> str | None:
    """The id of the edition's own version of an effect."""
    return _IDS_IN_35.get(name or "", name) if edition == "3.5" else name


CATALOGUE = _load()
EFFECTS = CATALOGUE["effect"]
DIFFERENCES_IN_35 = _differences_in_35()
# An effect in play stores only an id, so each 3.5 version needs its own.
_IDS_IN_35 = {name: f"{name} (3.5)" for kind, name in DIFFERENCES_IN_35 if kind == "effect"}
EFFECTS |= {
    own: amended(
        as_in_35(EFFECTS[name]), id=own, name=EFFECTS[name].shown, aliases=(), use_as="internal"
    )
    for name, own in _IDS_IN_35.items()
}
_NAMED = {
    kind: {name: a for a in abilities.values() for name in (a.id, *a.aliases)}
    for kind, abilities in CATALOGUE.items()
}


def named(kind: Kind, name: str) -> Ability | None:
    """The ability with this id or alias, given in lower case."""
    return _NAMED[kind].get(name)


def with_included(ability: Ability) -> Iterator[Ability]:
    yield ability
    for name in ability.includes:
        yield from with_included(CATALOGUE[ability.kind][name])
