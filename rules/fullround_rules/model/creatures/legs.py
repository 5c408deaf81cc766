"""Whether a creature stands on more than two legs, which no stat block prints."""

import re

from fullround_rules.model.creatures.sheet import Sheet

_MANY = re.compile(
    r"\b(?:achaierai|barghest|bebilith|bee|centaur|chimera|chuul|dragon|dragonne|drider|formian"
    r"|griffon|hellcat|hippogriff|lammasu|manticore|mantis|nightmare|otyugh|pegasus|pseudodragon"
    r"|retriever|rust monster|\w*sphinx"
    r"|spider|wasp|xorn|yeth|zelekhut|(?:bear|boar|rat|tiger|wolf) form)\b"
)
_FEW = re.compile(
    r"\b(?:deinonychus|digester|elasmosaurus|ethereal|gray render|hag|kraken|manta|mouther|octopus"
    r"|owlbear|\w*raptor|roper|sea cat|squid|tarrasque|tyrannosaurus)\b"
)


def is_two_legged_by_type(sheet: Sheet) -> bool:
    is_person = sheet.creature_type in ("humanoid", "giant") and sheet.body == "humanoid"
    return is_person and "shapechanger" not in sheet.subtypes


def has_many_legs(sheet: Sheet) -> bool:
    name = sheet.name.lower()
    if is_two_legged_by_type(sheet) or _FEW.search(name):
        return False
    return sheet.body == "quadruped" or bool(_MANY.search(name))
