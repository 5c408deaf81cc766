"""Setting one field of a sheet from what someone typed."""

import re
from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import Any, get_args

from fullround.cogs.attacks.weapons import routine_name
from fullround.cogs.sheets.limits import MAX_ADDRESS, checked, is_portrait
from fullround.cogs.sheets.list_edits import edited
from fullround.core.names import find_name, usable_name
from fullround.core.request import MAX_NUMBER
from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.challenge import rating_named
from fullround_rules.model.creatures.derived_totals import rebuilt
from fullround_rules.model.creatures.printed_abilities import SAVES, KnownSpell
from fullround_rules.model.creatures.sheet import (
    CREATURE_TYPES,
    MAX_HP,
    SIZES,
    Abilities,
    Body,
    Sheet,
)
from fullround_rules.model.modifier import Modifier
from fullround_rules.model.settings import Rules
from fullround_rules.model.syntax.defences import parse_dr, parse_resistances
from fullround_rules.model.syntax.modifiers import read_modifier
from fullround_rules.readers.attack_line import parse_attacks
from fullround_rules.readers.class_levels import parse_classes, with_classes
from fullround_rules.readers.statblock import (
    parse_alignment,
    parse_skills,
    parse_specials,
    parse_spells,
)
from fullround_rules.records import changed
from fullround_rules.systems.threshold import converted_hp, keeps_full_hp, unconverted_hp

Setter = Callable[[Sheet, str], Sheet]

MAX_EPITHET = 40
CHOICES: dict[str, tuple[str, ...]] = {
    "size": SIZES,
    "body": get_args(Body),
    "type": CREATURE_TYPES,
}
ALIASES = {
    "str": "strength",
    "dex": "dexterity",
    "agility": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
    "level": "hd",
    "hit_dice": "hd",
    "armor": "armour",
    "natural": "natural_armour",
    "natural_armor": "natural_armour",
    "fort": "fortitude",
    "ref": "reflex",
    "vs": "versus",
    "class": "classes",
}
_NOTHING = ("none", "-", "—", "auto")


def whole(typed: str, least: int = -MAX_NUMBER, most: int = MAX_NUMBER) -> int:
    tidy = typed.replace("−", "-").replace("–", "-").replace(" ", "").removesuffix("ft")
    if not re.fullmatch(r"[+-]?[0-9]{1,7}", tidy) or not least <= int(tidy) <= most:
        raise Refusal(f"“{typed}” is not a whole number from {least:,} to {most:,}.", "value:12")
    return int(tidy)


def _optional(typed: str, least: int = -MAX_NUMBER) -> int | None:
    return None if typed.lower() in _NOTHING else whole(typed, least)


def hit_dice(typed: object) -> object:
    """A fraction of a Hit Die counts as 1."""
    return 1 if re.fullmatch(r"1/[2-9]|0?\.[0-9]*[1-9]|[½⅓¼]", str(typed).strip()) else typed


def _items(typed: str, old: tuple[str, ...]) -> tuple[str, ...]:
    """A list with commas; `+dodge` adds to the old list and `-dodge` takes from it."""
    spelt = typed.lower().replace("two weapon", "two-weapon").replace("isation", "ization")
    items = [item.strip() for item in re.split(r",(?![^(]*\))", spelt) if item.strip()]
    if typed.lower() in _NOTHING or not items:
        return ()
    if items[0][0] not in "+-":
        return tuple(dict.fromkeys(items))
    dropped = [item[1:].strip() for item in items if item[0] == "-"]
    added = [item.lstrip("+ ") for item in items if item[0] != "-"]
    return tuple(item for item in dict.fromkeys((*old, *added)) if item not in dropped)


def _set(record: Any, name: str, value: object) -> Any:
    return changed(record, **{name: value})


def _plain(name: str, read: Callable[[str], object]) -> Setter:
    return lambda sheet, typed: _set(sheet, name, read(typed))


def _within(group: str, name: str, read: Callable[[str], object]) -> Setter:
    return lambda sheet, typed: _set(sheet, group, _set(getattr(sheet, group), name, read(typed)))


def _listed(name: str) -> Setter:
    return lambda sheet, typed: _set(sheet, name, _items(typed, getattr(sheet, name)))


def _editable(
    name: str,
    read: Callable[[str], tuple[Any, ...]],
    key: Callable[[Any], str] = attrgetter("name"),
) -> Setter:
    return lambda sheet, typed: _set(sheet, name, edited(getattr(sheet, name), typed, read, key))


def _spells(sheet: Sheet, typed: str) -> Sheet:
    """A spell that is added with no caster level takes the list's."""
    level = max((spell.caster_level or 0 for spell in sheet.spells), default=0) or None

    def read(text: str) -> tuple[KnownSpell, ...]:
        spells = parse_spells(text)
        if text == typed:
            return spells
        return tuple(changed(each, caster_level=each.caster_level or level) for each in spells)

    return changed(sheet, spells=edited(sheet.spells, typed, read, attrgetter("name")))


def _classes(sheet: Sheet, typed: str) -> Sheet:
    classes = edited(sheet.classes, typed, _or_none(parse_classes), attrgetter("name"))
    return with_classes(sheet, classes)


def _bonus_name(bonus: Modifier) -> str:
    return f"{bonus.stat} vs {bonus.vs or bonus.of}"


def _choice(field: str) -> Callable[[str], str]:
    return lambda typed: find_name(typed, CHOICES[field], f"There is no {field} called")


def _or_none(read: Callable[[str], tuple[Any, ...]]) -> Callable[[str], tuple[Any, ...]]:
    return lambda typed: () if typed.lower() in _NOTHING else read(typed)


def _outright(total: str, setter: Setter) -> Setter:
    """A total that is given no longer follows its parts; `auto` makes it follow them again."""

    def given(sheet: Sheet, typed: str) -> Sheet:
        others = tuple(name for name in sheet.from_parts if name != total)
        if typed.lower() == "auto":
            return changed(sheet, from_parts=(*others, total))
        return changed(setter(sheet, typed), from_parts=others)

    return given


def _ac(sheet: Sheet, typed: str) -> Sheet:
    """Flat-footed moves with it, and touch does if the two were alike."""
    ac = whole(typed, -99, 999)
    touch = ac if sheet.touch == sheet.ac else min(ac, sheet.touch)
    return changed(sheet, ac=ac, touch=touch, flat_footed=sheet.flat_footed + ac - sheet.ac)


def _lesser_ac(name: str) -> Setter:
    """`auto` is the normal AC, or what the parts give if AC follows them."""
    given = _outright("ac", _plain(name, whole))

    def setter(sheet: Sheet, typed: str) -> Sheet:
        if typed.lower() != "auto":
            return given(sheet, typed)
        return sheet if "ac" in sheet.from_parts else given(sheet, str(sheet.ac))

    return setter


def _hp(sheet: Sheet, typed: str) -> Sheet:
    return changed(sheet, hp=whole(typed, 1, MAX_HP), converted_hp=None)


def _rolled_hp(sheet: Sheet, typed: str) -> Sheet:
    parts = tuple(dict.fromkeys((*sheet.from_parts, "hp")))
    return changed(sheet, rolled_hp=whole(typed, 1), from_parts=parts)


def read_threshold(typed: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,6}) ?/ ?([0-9]{1,3})", typed.strip())
    if not match:
        raise Refusal(f"“{typed}” is not a threshold and an innate AC.", "threshold:38/7")
    return int(match[1]), int(match[2])


def _threshold(sheet: Sheet, typed: str) -> Sheet:
    pool, innate = (None, None) if typed.lower() in _NOTHING else read_threshold(typed)
    return changed(sheet, pool=pool, innate_ac=innate)


def with_max_hp(sheet: Sheet, hp: int, rules: Rules) -> Sheet:
    """So that it plays with exactly these hit points under the threshold."""
    own = with_field(sheet, "hp", str(hp))
    if keeps_full_hp(rules) and converted_hp(own, hp) <= hp:
        return own
    return with_converted_hp(sheet, hp)


def with_converted_hp(sheet: Sheet, hp: int) -> Sheet:
    others = tuple(name for name in sheet.from_parts if name != "hp")
    return changed(sheet, converted_hp=hp, hp=unconverted_hp(hp, sheet.hit_dice), from_parts=others)


def _versus(typed: str) -> tuple[Modifier, ...]:
    bonuses = []
    for part in filter(str.strip, typed.split(",")):
        found = read_modifier(part) or ()
        if not found or not all(each.vs and not each.when and not each.dice for each in found):
            raise Refusal(
                f"I can't read “{part.strip()}” as a bonus against a kind of foe.",
                "+4 AC vs giant, +1 attack vs orc",
            )
        # A race's bonus is kept when flat-footed, whatever type it is given.
        kinds = (re.sub(r"[- ]types?$", "", each.vs or "") for each in found)
        bonuses += [changed(b, kind="untyped", vs=vs) for b, vs in zip(found, kinds, strict=True)]
    return tuple(bonuses)


def _saves(sheet: Sheet, typed: str) -> Sheet:
    """`+5/+2/+1`, or with their names in that order."""
    numbers = re.findall(r"[-−–]?[0-9]+", typed)
    initials = "".join(word[0] for word in re.findall(r"[a-z]+", typed.lower()))
    if len(numbers) != 3 or initials not in ("", "frw"):
        raise Refusal("Give Fortitude, Reflex and Will, in that order.", "saves:+5/+2/+1")
    fortitude, reflex, will = map(whole, numbers)
    return changed(sheet, fortitude=fortitude, reflex=reflex, will=will)


def _pronouns(typed: str) -> str | None:
    if typed.lower() in _NOTHING:
        return None
    if not re.fullmatch(r"[^\W\d_]{1,12}(?: ?/ ?[^\W\d_]{1,12}){0,4}", typed):
        raise Refusal(f"I can't read “{typed}” as pronouns.", "she/her")
    return typed.lower().replace(" ", "")


def _portrait(typed: str) -> str | None:
    if typed.lower() == "none":
        return None
    # Angle brackets are how Discord's users stop a link from unfolding.
    address = typed.removeprefix("<").removesuffix(">")
    if not is_portrait(address):
        raise Refusal(
            f"A portrait is a picture's https address, with no spaces and at most {MAX_ADDRESS} "
            "characters, or none.",
            "field:portrait value:https://example.com/pip.png",
        )
    return address


def read_cr(typed: str) -> str:
    if not (cr := rating_named(typed.lower().removeprefix("cr"))):
        raise Refusal(f"“{typed}” is not a CR, such as 1/3, 1/2 or 5.", "cr:5")
    return cr


def _cr(typed: str) -> str | None:
    return None if typed.lower() in _NOTHING else read_cr(typed)


def _advice(typed: str) -> str:
    return "" if typed.lower() in _NOTHING else " ".join(typed.split())


def _epithet(typed: str) -> str | None:
    if len(typed) > MAX_EPITHET:
        raise Refusal(f"An epithet has at most {MAX_EPITHET} characters.", "value:the old soldier")
    return None if typed.lower() in _NOTHING else " ".join(typed.split()) or None


_count = partial(whole, least=0)

SHEET_FIELDS: dict[str, Setter] = {
    "hp": _outright("hp", _hp),
    "ac": _outright("ac", _ac),
    "threshold": _threshold,
    "touch": _lesser_ac("touch"),
    "flat_footed": _lesser_ac("flat_footed"),
    "attacks": _editable("routines", _or_none(parse_attacks), routine_name),
    "hd": _plain("hit_dice", lambda typed: whole(str(hit_dice(typed)), 1, 999)),
    "bab": _plain("bab", partial(_optional, least=0)),
    "init": _outright("init", _plain("init", whole)),
    "dr": _editable("dr", _or_none(parse_dr), str),
    "name": _plain("name", usable_name),
    "pronouns": _plain("pronouns", _pronouns),
    "portrait": _plain("portrait", _portrait),
    "size": _plain("size", _choice("size")),
    "body": _plain("body", _choice("body")),
    "type": _plain("creature_type", _choice("type")),
    "resistances": _editable("resistances", _or_none(parse_resistances), attrgetter("energy")),
    "versus": _editable("versus", _or_none(_versus), _bonus_name),
    "situational": _editable("situational", _or_none(_versus), _bonus_name),
    "saves": _saves,
    "rolled_hp": _rolled_hp,
    "natural_armour": _within("armour", "natural", whole),
    "other_ac": _within("armour", "other", whole),
    "max_dex": _within("armour", "max_dex", partial(_optional, least=0)),
    **{
        part: _within("armour", part, whole) for part in ("armour", "shield", "deflection", "dodge")
    },
    **{name: _within("abilities", name, partial(_optional, least=0)) for name in vars(Abilities())},
    **{name: _plain(name, whole) for name in ("fortitude", "reflex", "will")},
    **{name: _plain(name, _count) for name in ("speed", "regeneration", "fast_healing")},
    **{name: _plain(name, _optional) for name in ("bdb", "cmb", "cmd", "grapple", "concentration")},
    **{name: _listed(name) for name in ("feats", "subtypes", "immunities", "vulnerabilities")},
    "regeneration_stopped_by": _listed("regeneration_stopped_by"),
    "alignment": _plain("alignment", parse_alignment),
    "sr": _plain("sr", partial(_optional, least=0)),
    "skills": _editable("skills", parse_skills),
    "spells": _spells,
    "specials": _editable("specials", parse_specials),
    "epithet": _plain("epithet", _epithet),
    "classes": _classes,
    "cr": _plain("cr", _cr),
    **{name: _plain(name, _advice) for name in ("tactics", "morale")},
}


_AC_PARTS = ("armour", "shield", "natural_armour", "deflection", "dodge", "other_ac", "max_dex")


def leaves_ac_alone(sheet: Sheet, field: str) -> bool:
    return field in (*_AC_PARTS, "dexterity", "size") and "ac" not in sheet.from_parts


def field_named(typed: str, names: list[str]) -> str:
    key = re.sub(r"[ -]", "_", typed.lower())
    key = ALIASES.get(key, key)
    return find_name(key, names, "There is no field called", "field:ac value:18")


def with_field(sheet: Sheet, field: str, typed: str) -> Sheet:
    given = SAVES if field == "saves" else (field,)
    sheet = changed(sheet, assumed=tuple(name for name in sheet.assumed if name not in given))
    return checked(rebuilt(SHEET_FIELDS[field](sheet, typed.strip())))
