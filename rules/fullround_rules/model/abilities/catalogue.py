"""The built-in abilities, from `data/abilities/`. A file's name begins with its entries' kind."""

import tomllib
from collections.abc import Iterator, Mapping
from importlib.resources import files
from typing import Any, get_args

from fullround_rules.model.abilities.ability import Ability, Kind
from fullround_rules.model.abilities.steps import (
    Apply,
    DealDamage,
    End,
    Heal,
    Kill,
    Negate,
    NewSave,
    PastResistance,
    Repeat,
    Restore,
    Roll,
    SavingThrow,
    Say,
    Shrink,
    Spend,
    Stabilise,
    Step,
)
from fullround_rules.records import changed

_FOLDER = files("fullround_rules.data") / "abilities"
_FILE_35 = "edition_35.toml"
_STEPS: dict[str, type[Step]] = {
    "save": SavingThrow,
    "damage": DealDamage,
    "heal": Heal,
    "restore": Restore,
    "stabilise": Stabilise,
    "effect": Apply,
    "end": End,
    "kill": Kill,
    "negate": Negate,
    "say": Say,
    "roll": Roll,
    "shrink": Shrink,
    "spend": Spend,
    "new_save": NewSave,
    "past_resistance": PastResistance,
    "repeat": Repeat,
}
"""A step's class is given by the first of these keys that its TOML table has."""


def _step(table: dict[str, Any]) -> Step:
    return next(kind for key, kind in _STEPS.items() if key in table)(**_fields(table))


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


def read_abilities(text: str, kind: Kind, known: Mapping[str, Ability]) -> Iterator[Ability]:
    """Parse a TOML file. An entry with `like` inherits its missing fields from an earlier entry."""
    for name, table in tomllib.loads(text).items():
        on = _triggers(table)
        for choice, variant in table.get("variants", {}).items():
            table["variants"][choice] = {"on": _triggers(variant) or on, **_fields(variant)}
        if like := table.pop("like", None):
            base = known[like]
            own = {"aliases": (), **_fields(table)}
            own["values"] = {**base.values, **table.get("values", {})}
            yield changed(base, id=name, on=on or base.on, **own)
        else:
            yield Ability(name, kind, on=on, **_fields(table))


def _load() -> dict[Kind, dict[str, Ability]]:
    found: dict[Kind, dict[str, Ability]] = {kind: {} for kind in get_args(Kind)}
    for file in sorted(_FOLDER.iterdir(), key=lambda f: f.name):
        if file.name == _FILE_35:
            continue
        kind = next(kind for kind in found if file.name.startswith(kind))
        for ability in read_abilities(file.read_text("utf-8"), kind, found[kind]):
            if found[kind].setdefault(ability.id, ability) is not ability:
                raise ValueError(f"{file.name} repeats {ability.id}")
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
    return changed(ability, **{**own, "on": on})


def as_chosen(ability: Ability, choice: str) -> Ability:
    return changed(ability, **own) if (own := ability.variants.get(choice)) else ability


def effect_id_in(edition: str, name: str | None) -> str | None:
    """The id of the edition's own version of an effect."""
    return _IDS_IN_35.get(name or "", name) if edition == "3.5" else name


CATALOGUE = _load()
EFFECTS = CATALOGUE["effect"]
DIFFERENCES_IN_35 = _differences_in_35()
# An effect in play stores only an id, so each 3.5 version needs its own.
_IDS_IN_35 = {name: f"{name} (3.5)" for kind, name in DIFFERENCES_IN_35 if kind == "effect"}
EFFECTS |= {
    own: changed(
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
