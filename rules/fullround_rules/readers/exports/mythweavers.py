"""A Myth-Weavers sheet. Every value is as its player typed it, so any may be words."""

import re
from collections.abc import Iterator, Mapping

from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.classes import ClassLevel
from fullround_rules.model.creatures.printed_abilities import MAX_SPELLS, KnownSpell
from fullround_rules.readers.class_levels import read_classes, with_classes
from fullround_rules.readers.exports import labelled
from fullround_rules.readers.exports.labelled import number_in
from fullround_rules.readers.exports.weapon_list import ListedWeapon, routines_of
from fullround_rules.readers.statblock.items import items_in
from fullround_rules.readers.statblock.parser import ParsedSheet, read_block
from fullround_rules.readers.statblock.spells.names import core_name
from fullround_rules.records import changed

MARKER = "_meta_sheet_data_version"
_ARMOUR_PARTS = {
    "armor": "ACArmor",
    "shield": "ACShield",
    "Dex": "ACDex",
    "natural": "ACNat",
    "deflection": "ACDeflect",
    "dodge": "ACDodge",
    "misc": "ACMisc",
}
# Players head their lists with a row of marks, and start an entry with the level it was gained at.
_DIVIDER = re.compile(r"[#=*~_-]{2}|^\W*$")
_GAINED_AT = re.compile(r"^(?:[^:.(]{0,20}\d[^:.(]{0,12}[:.)]|[^:(]{0,12}\d ?-) *")
_MAX_KEYS = 5000


class _Values(dict[str, str]):
    def __missing__(self, key: str) -> str:
        return ""

    def numbered(self, pattern: str) -> list[str]:
        """The keys that match `pattern` and have a value, in the sheet's order."""
        keys = [key for key, value in self.items() if value and re.fullmatch(pattern, key)]
        return sorted(keys, key=lambda key: (len(key), key))


def read_mythweavers(document: Mapping[str, object]) -> ParsedSheet:
    if "AC" not in document and "HP" not in document:
        if "armor_class" in document or "proficiency_bonus" in document:
            raise Refusal("That Myth-Weavers sheet is for D&D 5e. I read Pathfinder 1e and 3.5.")
        raise Refusal("That Myth-Weavers sheet has no AC or HP of Pathfinder 1e or D&D 3.5.")
    if len(document) > _MAX_KEYS:
        raise Refusal(f"That Myth-Weavers sheet has over {_MAX_KEYS:,} boxes, the most I read.")
    values = _Values(
        (key, text)
        for key, value in document.items()
        if isinstance(value, str | int | float)
        and (text := " ".join(str(value)[:300].removesuffix(".0").split())).lower()
        not in ("none", "n/a")
    )
    for key in ("AC", "HP"):
        if number_in(values[key]) is None:
            raise Refusal(
                f"That sheet's {key} box holds “{values[key][:40]}”. "
                "Put one number there, and export it again."
            )
    kind = labelled.kind_line(values["Alignment"], values["Size"], "")
    block = labelled.labelled_block(values["Name"], kind, _fields(values))
    block.routines = routines_of(_weapons(values, block.unread), block.unread)
    spells = _spells(values, block.assumed)
    reading = read_block(block)
    gear = items_in(", ".join(values[key] for key in values.numbered(r"Gear\d+")))
    sheet = with_classes(changed(reading.sheet, spells=spells, gear=gear), _classes(values))
    return changed(reading, sheet=sheet)


def _classes(values: _Values) -> tuple[ClassLevel, ...]:
    """The levels may be beside the classes, or in a box of their own and in the same order."""
    names, levels = values["Class"].split("/"), values["Level"].split("/")
    paired = (f"{name.strip()} {level.strip()}" for name, level in zip(names, levels, strict=False))
    in_step = len(names) == len(levels) and "|" not in values["Class"]
    return read_classes(values["Class"]) or read_classes("/".join(paired) * in_step)


def _fields(values: _Values) -> dict[str, str]:
    parts = {part: values[key] for part, key in _ARMOUR_PARTS.items()}
    bases = (values[key] for key in ("BAB", "MABBase", "RABBase"))
    reduction = values["DamageRed"].upper().removeprefix("DR").strip()
    speed = number_in(values["Speed"])
    return {
        "init": labelled.signed(values["Init"]),
        "ac": labelled.armour_line(values["AC"], values["ACTouch"], values["ACFlat"], parts),
        "hp": f"{values['HP']} ({_levels(values['Level'])} HD)",
        "saves": labelled.saves_line(values["Fort"], values["Reflex"], values["Will"]),
        "defences": labelled.listing(
            (("DR", "" if reduction in ("0", "-") else reduction), ("SR", values["SpellResist"])),
            "\n",
        ),
        "speed": "" if speed is None else f"{speed} ft.",
        "abilities": labelled.scores_line(values[score] for score in labelled.SCORES),
        "bab": labelled.signed(next((base for base in bases if number_in(base) is not None), "")),
        "cmb": labelled.signed(values["CMB"]),
        "cmd": labelled.signed(values["CMD"]),
        "grapple": labelled.signed(values["GBAB"]),
        "feats": ", ".join(_entries(values, r"Feat[a-z]*\d+")[:80]),
        "skills": ", ".join(
            f"{values[key]} {labelled.signed(values[key + 'Mod'])}"
            for key in values.numbered(r"Skill\d+")
            # A row with no ability is a note, such as a tally of ranks.
            if values[key + "Ab"] and values[key + "Mod"]
        ),
    }


def _levels(level: str) -> int | str:
    """The total level. `3/2` is two classes, but `20/MT10` is level 20."""
    if re.fullmatch(r"\d\d?(?: ?/ ?\d\d?)+", level):
        return sum(map(int, level.split("/")))
    return number_in(level) or ""


def _entries(values: _Values, pattern: str) -> list[str]:
    entries = (values[key] for key in values.numbered(pattern))
    plain = (_GAINED_AT.sub("", entry) for entry in entries if not _DIVIDER.search(entry))
    return [re.sub(r"[.,;](?![^()]*\)).*| - .*", "", entry)[:80] for entry in plain]


def _weapons(values: _Values, unread: list[str]) -> Iterator[ListedWeapon]:
    slots = {key.removesuffix("AB") for key in values.numbered(r"Weapon\d\d?(?:AB)?")}
    for slot in sorted(slots):
        name, bonus, damage = values[slot], values[slot + "AB"], values[slot + "Damage"]
        if damage == "1d0" or not (name or damage):
            continue
        notes = (values[slot + box] for box in ("Special", "Ammo"))
        unread += [f"{name}: {note}" for note in notes if re.search(r"\dd\d|\+\d", note)]
        # A dagger has a range too, so only a long one shows that a weapon is not for melee.
        is_ranged = (number_in(values[slot + "Range"]) or 0) > 30
        critical, types = values[slot + "Crit"], values[slot + "Type"]
        yield ListedWeapon(name, bonus, damage, critical, types, is_ranged or None)


def _spells(values: _Values, assumed: list[str]) -> tuple[KnownSpell, ...]:
    entries = _entries(values, r"Spell\d+")
    names = [core_name(re.sub(r" ?[(\[].*", "", entry).lower()) for entry in entries]
    if entries:
        assumed.append("Only Core Rulebook spells are read, with no DCs or uses a day.")
    level = number_in(values["CasterLevel"]) or None
    return tuple(KnownSpell(name, level) for name in dict.fromkeys(names) if name)[:MAX_SPELLS]
