"""The forms of `shapes.toml`, and the one that fits a creature."""

import re
import tomllib
from importlib.resources import files
from typing import Any, NamedTuple

from fullround_rules.model.creatures.attack import ENERGIES
from fullround_rules.model.creatures.sheet import Sheet, Size
from fullround_rules.model.modifier import Modifier
from fullround_rules.model.syntax.modifiers import read_modifiers
from fullround_rules.records import changed, record

_RESISTANCE = 20
_KEEP_GEAR = ("humanoid", "monstrous humanoid", "giant", "fey")
_MUTE = ("animal", "magical beast", "ooze", "plant", "vermin")


@record
class Form:
    kind: str
    """What the creature must be: `large animal`."""
    modifiers: tuple[Modifier, ...]
    lends: tuple[str, ...] = ()
    copies: bool = False
    """The creature's own physical scores and natural armour are taken, as in 3.5."""
    own_kind: bool = False
    """The creature must be of the bearer's type and near its size, and lends no scores."""
    rend: str | None = None
    """The dice of a rend, where the spell sets them."""


@record
class SpellBody:
    """A body that a spell describes, where no creature is chosen."""

    size: Size
    attacks: str
    breath: str
    uses: int | None = None
    recharge: str | None = None
    is_immune: bool = False
    """The body is immune to its own energy, where a lesser one resists it."""


class Colour(NamedTuple):
    """A kind of dragon."""

    energy: str
    resists: int
    weakness: str = ""

    def defences(self, body: SpellBody) -> tuple[Modifier, ...]:
        ward = f"immune {self.energy}" if body.is_immune else f"resist {self.energy} {self.resists}"
        return read_modifiers(f"{ward}, vulnerable {self.weakness}" if self.weakness else ward)


_TABLES: dict[str, dict[str, Any]] = tomllib.loads(
    (files("fullround_rules.data") / "shapes.toml").read_text("utf-8")
)


def _forms(name: str) -> list[Form]:
    """A table's own forms take all that its included ones lend and give."""
    table = _TABLES[name]
    included = [form for other in table.get("includes", ()) for form in _forms(other)]
    lends = included[0].lends if included else ()
    copies = table.get("copies", any(form.copies for form in included))
    below = (_TABLES[other].get("gives", "") for other in table.get("includes", ()))
    shared = read_modifiers(", ".join(below))
    own = [
        Form(kind, read_modifiers(text) + shared, lends, copies, table.get("own_kind", False))
        for kind, text in table.get("forms", {}).items()
    ]
    gives, more = read_modifiers(table.get("gives", "")), tuple(table.get("lends", ()))
    return [
        changed(
            form, modifiers=form.modifiers + gives, lends=form.lends + more, rend=table.get("rend")
        )
        for form in (*included, *own)
        if not form.kind.endswith(tuple(table.get("without", ())))
    ]


FORMS = {name: tuple(_forms(name)) for name in _TABLES}
SPELL_BODIES = {name: SpellBody(**t["body"]) for name, t in _TABLES.items() if "body" in t}
COLOURS = {name: Colour(*row) for name, row in _TABLES["form of the dragon i"]["colours"].items()}


def table_for(table: str, creature: Sheet) -> str:
    """A spell that allows a dragon leaves it to another table, which describes the body."""
    other: str | None = _TABLES[table].get("dragons")
    return other if other and creature.creature_type == "dragon" and colour_of(creature) else table


def colour_of(creature: Sheet) -> str | None:
    return next(
        (word for word in re.findall(r"\w+", creature.name.lower()) if word in COLOURS), None
    )


def form_for(table: str, creature: Sheet) -> Form | None:
    words = set(creature.kinds.split())
    if "swarm" in words or "incorporeal" in words:
        return None
    fitting = (form for form in FORMS[table] if words.issuperset(form.kind.split()))
    # Pathfinder's humanoid forms leave out the monstrous ones.
    return next((form for form in fitting if form.copies or "monstrous" not in words), None)


def keeps_gear(creature: Sheet) -> bool:
    return creature.creature_type in _KEEP_GEAR


def is_mute(creature: Sheet) -> bool:
    return creature.creature_type in _MUTE


def lent_defences(form: Form, creature: Sheet) -> tuple[Modifier, ...]:
    found: list[Modifier] = []
    if "own resistance" in form.lends:
        found += (Modifier("resist", each.amount, of=each.energy) for each in creature.resistances)
        found += (Modifier("immune", of=name) for name in creature.immunities if name in ENERGIES)
    elif "resistance" in form.lends:
        amounts = {each.energy: min(each.amount, _RESISTANCE) for each in creature.resistances}
        amounts |= {name: _RESISTANCE for name in creature.immunities if name in ENERGIES}
        found += (Modifier("resist", amount, of=energy) for energy, amount in amounts.items())
    if "vulnerability" in form.lends:
        found += (Modifier("vulnerable", of=v) for v in creature.vulnerabilities if v in ENERGIES)
    if "dr" in form.lends:
        found += (Modifier("dr", each.amount, of=each.bypass) for each in creature.dr)
    if "ferocity" in form.lends and creature.has_feat("ferocity"):
        found.append(Modifier("fights on"))
    return tuple(found)
