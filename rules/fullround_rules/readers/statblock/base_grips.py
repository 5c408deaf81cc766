"""The grip that Base Statistics shows, by how much damage goes with a change of Strength."""

import re

from fullround_rules.dice.notation import parse
from fullround_rules.dice.rolling import flat_part
from fullround_rules.model.creatures.attack import AttackProfile, Routine
from fullround_rules.model.creatures.sheet import Sheet, modifier
from fullround_rules.records import changed


def with_base_grips(sheet: Sheet, base: str) -> tuple[Routine, ...]:
    """The routines, with a one-handed weapon in two hands if it loses 1½ times the Strength."""
    score = re.search(r"\bstr (\d\d?)\b", base)
    if not score:
        return sheet.routines
    now, without = modifier(sheet.abilities.strength), modifier(int(score[1]))
    in_two_hands = now * 3 // 2 - without * 3 // 2

    def gripped(attack: AttackProfile) -> AttackProfile:
        if attack.natural or attack.ranged or attack.grip != "one-handed" or not attack.damage:
            return attack
        line = re.search(rf"{re.escape(attack.name.lower())} [^()]*\(\dd\d+(\+\d\d?)", base)
        lost = line and flat_part(parse(attack.damage)) - int(line[1])
        is_shown = lost == in_two_hands != now - without
        return changed(attack, grip="two-handed") if is_shown else attack

    return tuple((gripped(each[0]),) if len(each) == 1 else each for each in sheet.routines)
