"""Attaching riders such as grab to attacks, and detecting rage: Hero Lab lists both separately."""

import re

from fullround_rules.model.creatures.attack import AttackProfile
from fullround_rules.readers.statblock.buffs import rage_of
from fullround_rules.readers.statblock.parser import ParsedSheet, with_notes
from fullround_rules.readers.statblock.special_abilities.entries import with_weapons
from fullround_rules.records import changed

_ON_A_HIT = ("grab", "trip", "poison", "disease", "paralysis")


def with_riders(reading: ParsedSheet, names: str) -> ParsedSheet:
    """Attach riders to attacks. `names` is the listed abilities: `Poison: Sting-injury (DC 25)`."""
    sheet, unread = reading.sheet, []
    attacks = [attack for routine in sheet.routines for attack in routine]
    natural = {attack.name for attack in attacks if attack.natural}
    carried = " ".join(rider.lower() for attack in attacks for rider in attack.riders)
    riders: dict[str, tuple[str, ...]] = {}
    for special in sheet.specials:
        if special.name not in _ON_A_HIT or special.name in carried:
            continue
        told = " ".join(re.findall(rf"{special.name}: ([^()]{{1,60}})", names.lower()))
        told = f"{told} {special.weapon or ''}"
        carriers = {name for name in natural if name in told}
        carriers = carriers or (natural if len(natural) == 1 else set())
        for name in carriers:
            riders[name] = (*riders.get(name, ()), special.name)
        if not carriers:
            unread.append(f"{special.name} (the file does not say which attack has it)")

    def armed(attack: AttackProfile) -> AttackProfile:
        return changed(attack, riders=(*attack.riders, *riders.get(attack.name, ())))

    routines = tuple(tuple(map(armed, routine)) for routine in sheet.routines)
    specials = tuple(with_weapons(special, routines) for special in sheet.specials)
    sheet = changed(sheet, routines=routines, specials=specials)
    return with_notes(changed(reading, sheet=sheet), unread)


def with_rage(reading: ParsedSheet, barbarian_level: int) -> ParsedSheet:
    """Mark the totals as including rage. The export does not say so, but rage's -2 AC shows."""
    sheet = reading.sheet
    if "rage" in sheet.printed_with:
        return reading
    if sheet.armour.other != -2 or not any(
        each.name.endswith(" rage") or each.name == "rage" for each in sheet.specials
    ):
        return reading
    sheet = changed(
        sheet,
        printed_with=(*sheet.printed_with, "rage"),
        buffs=(*sheet.buffs, rage_of(sheet, "", barbarian_level)),
    )
    note = "Its AC has a -2 penalty, so its totals are taken as those in a rage."
    return with_notes(changed(reading, sheet=sheet), (), [note])
