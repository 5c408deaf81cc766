"""The limits on a sheet, whichever way it arrives."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields, is_dataclass

from fullround.core.names import usable_name
from fullround.storage.codec import sheet_size
from fullround_rules.dice.notation import parse
from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.catalogue import EFFECTS
from fullround_rules.model.creatures.attack import AttackProfile
from fullround_rules.model.creatures.challenge import MAX_CR, RATINGS
from fullround_rules.model.creatures.classes import MAX_CLASSES
from fullround_rules.model.creatures.printed_abilities import (
    MAX_ACTIONS,
    MAX_SPECIAL_TEXT,
    MAX_SPECIALS,
    MAX_SPELLS,
    SAVES,
)
from fullround_rules.model.creatures.sheet import MAX_ADVICE, MAX_NAME, Sheet
from fullround_rules.model.syntax.damage import read_damage
from fullround_rules.readers.saved_action import read_action
from fullround_rules.records import changed

MAX_SHEET_BYTES = 100_000
MAX_VALUE = 999_999
MAX_TEXT = 500
MAX_ITEMS = 100
MAX_ROUTINES = 25
MAX_ROUTINE_BLOWS = 60
_MOST = {
    "spells": MAX_SPELLS,
    "specials": MAX_SPECIALS,
    "text": MAX_SPECIAL_TEXT,
    "actions": MAX_ACTIONS,
    "tactics": MAX_ADVICE,
    "morale": MAX_ADVICE,
}


MAX_ADDRESS = 500


# Strict, because Discord refuses a whole card for one address that it can't read.
_ADDRESS = re.compile(
    r"https://(?:[A-Za-z0-9](?:[A-Za-z0-9-]{0,61}[A-Za-z0-9])?\.)+[A-Za-z]{2,24}(?::[1-9][0-9]{0,3})?"
    r"(?:[/?](?:[A-Za-z0-9._~:/?#@!$&'()*+,;=-]|%[0-9A-Fa-f]{2})*)?"
)


def usable(sheet: Sheet) -> Sheet:
    """A sheet from a file, checked, and under a name that can be typed."""
    return checked(changed(sheet, name=spoken_name(sheet.name)))


def spoken_name(name: str) -> str:
    """A book's `Giant, Hill` is `Hill Giant`, since a comma separates targets."""
    parts = [part.strip() for part in name.split(",")]
    plain = len(parts) == 2 and re.fullmatch(r"[A-Za-z' -]+", parts[1])
    return " ".join(reversed(parts) if plain else parts)


def is_portrait(address: str) -> bool:
    """Discord fetches the picture, and the bot never does."""
    return len(address) <= MAX_ADDRESS and bool(_ADDRESS.fullmatch(address))


def checked(sheet: Sheet) -> Sheet:
    sheet = changed(sheet, name=usable_name(sheet.name))
    if fault := next(_faults(sheet), None):
        raise Refusal(f"{sheet.name} can't be used: {fault}.")
    return sheet


def _faults(sheet: Sheet) -> Iterator[str]:
    yield from oversized(sheet, "the sheet")
    if sheet_size(sheet) > MAX_SHEET_BYTES:
        yield f"it is over {MAX_SHEET_BYTES // 1_000} KB, the limit for one sheet"
    for name in ("hp", "hit_dice", "converted_hp"):
        if (value := getattr(sheet, name)) is not None and value < 1:
            yield f"{name} must be at least 1"
    if (sheet.pool or 0) < 0 or sheet.regeneration < 0 or sheet.fast_healing < 0:
        yield "its threshold, regeneration and fast healing can't be negative"
    if sheet.cr not in (None, *RATINGS):
        yield f"its CR must be a fraction such as 1/2, or from 1 to {MAX_CR}"
    if len(sheet.classes) > MAX_CLASSES:
        yield f"it has more than {MAX_CLASSES} classes"
    if any(not 1 <= each.level <= 99 for each in sheet.classes):
        yield "a class's level must be from 1 to 99"
    if len(sheet.routines) > MAX_ROUTINES:
        yield f"it has more than {MAX_ROUTINES} attack routines"
    for routine in (*sheet.routines, *((weapon.base,) for weapon in sheet.weapons)):
        if not 1 <= sum(a.blows for a in routine) <= MAX_ROUTINE_BLOWS:
            yield f"a routine must have 1 to {MAX_ROUTINE_BLOWS} attacks"
        for attack in routine:
            yield from _attack_faults(attack)
    if sheet.portrait is not None and not is_portrait(sheet.portrait):
        yield "its portrait is not an https address"
    for item in sheet.gear:
        numbers = (item.caster_level, item.dc)
        if not 0 <= item.spent <= item.count or any(
            n is not None and not 0 < n < 100 for n in numbers
        ):
            yield f"its {item.name} has impossible numbers"
    for action in sheet.actions:
        read_action(action.name, action.does)
    for special in sheet.specials:
        for damage in filter(None, (special.damage, special.dice, special.recharge)):
            read_damage(damage)
    if any(bonus.dice or bonus.when or not bonus.vs for bonus in sheet.versus):
        yield "each bonus in versus needs a kind of foe, and no dice or conditions"
    if any(bonus.dice for bonus in sheet.situational):
        yield "a situational bonus can't have dice"
    if any(name not in ("touch", "flat_footed", *SAVES) for name in sheet.assumed):
        yield "only its saves and its touch and flat-footed ACs can be assumed"
    for buff in sheet.buffs:
        effect = EFFECTS.get(buff.effect or "")
        if effect and not (effect.dice is None and buff.choice in (effect.choices or [None])):
            yield f"its {buff.name} is no buff"
        if buff.hp < 0 or not 0 <= (buff.size or 0) <= 999 or any(m.dice for m in buff.gives):
            yield f"its {buff.name} has an impossible size"
        if buff.rounds is not None and buff.rounds < 1:
            yield f"its {buff.name} has an impossible duration"
    for manoeuvre in sheet.a20_techniques:
        if manoeuvre.damage:
            read_damage(manoeuvre.damage)


def _attack_faults(attack: AttackProfile) -> Iterator[str]:
    if not (attack.name and attack.count >= 1):
        yield "each attack needs a name and a count of at least 1"
    if not (2 <= attack.threat <= 20 and 1 <= attack.multiplier <= 10):
        yield f"{attack.name} has an impossible critical"
    for dice in (attack.damage, *(extra.dice for extra in attack.extras)):
        if dice is not None:
            parse(dice)


def oversized(value: object, name: str) -> Iterator[str]:
    if isinstance(value, int) and abs(value) > MAX_VALUE:
        yield f"{name} is over {MAX_VALUE:,}"
    elif isinstance(value, str):
        if len(value) > (most := _MOST.get(name, MAX_TEXT)) or "\x00" in value:
            yield f"{name} is not text of up to {most} characters"
    elif isinstance(value, tuple):
        if len(value) > (most := _MOST.get(name, MAX_ITEMS)):
            yield f"{name} has more than {most} items"
        for item in value:
            yield from oversized(item, name)
    elif is_dataclass(value):
        for field in fields(value):
            yield from oversized(getattr(value, field.name), field.name)


def numbered_repeats(names: Sequence[str], fold: Callable[[str], str]) -> list[str]:
    given = set(map(fold, names))
    counts: dict[str, int] = {}
    distinct = []
    for name in names:
        stem, key = name[: MAX_NAME - 8], fold(name)
        while key in counts and fold(name) in given:
            counts[key] += 1
            name = f"{stem} ({counts[key]})"
        counts.setdefault(key, 1)
        given.add(fold(name))
        distinct.append(name)
    return distinct
