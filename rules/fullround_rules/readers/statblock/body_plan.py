"""A guess at the body plan, which no stat block prints."""

import re

from fullround_rules.model.creatures.sheet import Body, Sheet
from fullround_rules.readers.statblock.layout.blocks import Block

_LIMBLESS = re.compile(
    r"\b(snake|serpent|viper|cobra|python|anaconda|naga|eel|\w*worm|slug|leech|shark|\w*fish"
    r"|whale|orca|dolphin|porpoise)\b"
)
_UPRIGHT = re.compile(r"\b(ape|gorilla|monkey|baboon|golem|elemental)\b")
_BEASTS = ("animal", "magical beast", "beast", "vermin", "dragon")
_PEOPLE = ("humanoid", "giant")


def infer_body(block: Block, sheet: Sheet) -> Body:
    name, cmd = sheet.name.lower(), block.first("cmd").lower()
    attacks = [attack for routine in sheet.routines for attack in routine if not attack.ranged]
    parts = {attack.name.lower() for attack in attacks if attack.natural}
    armed = any(not attack.natural for attack in attacks)
    flight = re.search(r"fly \d+ ?(?:ft\.?|feet)? ?(\(perfect)?", block.first("speed").lower())
    # Perfect flight is nearly always magic, and so is a humanoid's.
    on_wings = flight and not flight[1] and sheet.creature_type not in (*_PEOPLE, "undead", "ooze")
    if "wing" in parts or (on_wings and "incorporeal" not in sheet.subtypes):
        return "winged"
    if sheet.creature_type in _PEOPLE or _UPRIGHT.search(name):
        return "humanoid"
    if sheet.creature_type == "ooze" or (_LIMBLESS.search(name) and not armed):
        return "serpent"
    is_beast = sheet.creature_type in _BEASTS
    # Vermin that cannot be tripped have many legs; other such beasts have none.
    has_legs = sheet.creature_type == "vermin" or parts & {"claw", "hoof", "talon"}
    if is_beast and "be tripped" in cmd and not has_legs:
        return "serpent"
    if parts == {"bite"} and not armed and not flight:
        return "quadruped"
    many_legs = re.search(r"vs\.? trip", cmd) and not armed
    return "quadruped" if is_beast or many_legs or "hoof" in parts else "humanoid"
