"""Which of a sheet's attacks someone means, and where they want the hits to go."""

import re

from fullround.core.names import find, matching
from fullround_rules.engine.attack.orders import Assignment
from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.attack import AttackProfile, Routine
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.state import Combatant
from fullround_rules.readers.attack_line import parse_attacks

_EXAMPLE = "weapon:longsword +12/+7 (1d8+4/19-20)"
_HITS_EXAMPLE = "hits:Orc crit, Chief, Chief tail slap"


def routine_name(routine: Routine) -> str:
    return " and ".join(dict.fromkeys(attack.name for attack in routine))


def routines_by_name(sheet: Sheet) -> dict[str, Routine]:
    """Routines that share a name, as a dagger held and thrown, are told apart."""
    named: dict[str, Routine] = {}
    for routine in sheet.routines:
        name = routine_name(routine)
        earlier = (attack for each in named.values() for attack in each if attack.name == name)
        if any(attack.ranged != routine[0].ranged for attack in earlier):
            name += " ranged" if routine[0].ranged else " melee"
        named[f"{name} #{len(named) + 1}" if name in named else name] = routine
    return named


def chosen_routine(sheet: Sheet, weapon: str | None, full: bool) -> Routine:
    if weapon is None:
        if not sheet.routines:
            raise Refusal(f"{sheet.name} has no saved attack, so type one.", _EXAMPLE)
        routine = sheet.routines[0]
        if full:
            return routine
        # One attack takes no two-weapon penalty, so prefer the same weapon listed alone.
        alike = (r for r in sheet.routines if r[0].ranged == routine[0].ranged)
        return next((r for r in alike if routine_name(r) == routine[0].name), routine)[:1]
    routines = routines_by_name(sheet)
    weapons: dict[str, tuple[Routine, AttackProfile]] = {}
    for routine in sheet.routines:
        for attack in routine:
            # As it is first listed, held or thrown, and then in its shortest routine.
            known, first = weapons.setdefault(attack.name, (routine, attack))
            if attack.ranged == first.ranged and len(routine) < len(known):
                weapons[attack.name] = routine, attack
    for typed in (weapon, re.sub(r"^[0-9]+ |s$", "", weapon.lower())):
        if typed and typed not in routines and matching(typed, list(weapons)):
            routine, attack = find(typed, weapons, "")
            return routine if full else (attack,)
        if typed and matching(typed, list(routines)):
            routine = find(typed, routines, "")
            return routine if full else routine[:1]
    if any(character.isdigit() for character in weapon):
        return parse_attacks(weapon)[0]
    return find(weapon, routines, f"{sheet.name} has no attack called", _EXAMPLE)


def _spellings(weapon: str) -> str:
    """A pattern for `tail slap` or just `tail`."""
    return "|".join(map(re.escape, (weapon.lower(), weapon.lower().split()[0])))


def read_hits(text: str, targets: list[Combatant], routine: Routine) -> tuple[Assignment, ...]:
    """One entry for each hit: a target, then `crit` or a natural weapon, or `x2` for two."""
    by_name = {target.name: target for target in targets}
    hits: list[Assignment] = []
    for entry in filter(None, map(str.strip, text.lower().split(","))):
        times = re.search(r" [x×]([1-9][0-9]?)\b", entry)
        rest, critical = re.subn(
            r"\bcrit(?:ical)?\b", "", entry.replace(times[0], "") if times else entry
        )
        weapon = None
        for attack in sorted(routine, key=lambda attack: -len(attack.name)):
            without, found = re.subn(rf"\b(?:{_spellings(attack.name)})s?\b", "", rest)
            if found and attack.natural and not matching(rest.strip(), list(by_name)):
                weapon, rest = attack.name, without
        name = " ".join(rest.split())
        target = targets[0]
        if name or len(targets) > 1:
            target = find(name, by_name, "The attack has no target called", _HITS_EXAMPLE)
        hits += [Assignment(target.id, bool(critical), weapon)] * (int(times[1]) if times else 1)
    return tuple(hits)
