"""The characters of Hero Lab's XML export. Nothing about the player is looked at."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.unplayed import is_a_note
from fullround_rules.model.against import MANEUVERS
from fullround_rules.model.creatures.printed_abilities import MAX_SPECIALS
from fullround_rules.model.creatures.sheet import CREATURE_TYPES
from fullround_rules.model.creatures.weapons import weapon_named
from fullround_rules.model.modifier import SCORES
from fullround_rules.readers.class_levels import read_classes, with_classes
from fullround_rules.readers.exports import labelled
from fullround_rules.readers.exports.herolab_powers import (
    defences_line,
    read_specials,
    read_spells,
    special_names,
)
from fullround_rules.readers.exports.herolab_riders import with_rage, with_riders
from fullround_rules.readers.exports.weapon_list import ListedWeapon, routines_of, spoken
from fullround_rules.readers.statblock.gear import is_worn_item
from fullround_rules.readers.statblock.items import items_in
from fullround_rules.readers.statblock.parser import ParsedSheet, read_block
from fullround_rules.readers.statblock.skills import skills_in
from fullround_rules.records import changed

BUFFS = "Its totals hold whatever spells and options were switched on in Hero Lab."
_ARMOUR_PARTS = {
    "armor": "fromarmor",
    "shield": "fromshield",
    "Dex": "fromdexterity",
    "natural": "fromnatural",
    "deflection": "fromdeflect",
    "dodge": "fromdodge",
    "Wis": "fromwisdom",
    "Cha": "fromcharisma",
    "misc": "frommisc",
}
_HANDS = {"mainhand": "main", "offhand": "off", "bothhands": "both", "double": "main"}


def _value(parent: Element, path: str, attribute: str) -> str:
    found = parent.find(path)
    return "" if found is None else found.get(attribute, "").strip()


def is_blank(character: Element) -> bool:
    """Whether the hero is an empty placeholder, which a portfolio can hold."""
    return _value(character, "health", "hitpoints") == "0"


def read_character(character: Element, statblock: str = "") -> ParsedSheet:
    """Read a character. Only `statblock`, its portfolio text, has spell-like abilities' numbers."""
    name = character.get("name", "")
    if character.find("armorclass[@touch]") is None:
        raise Refusal(f"{name[:60] or 'That'} is not a Pathfinder 1e or D&D 3.5 character.")
    block = labelled.labelled_block(name, _kind(character), _fields(character))
    block.routines = routines_of(_weapons(character), block.unread)
    block.assumed.append(BUFFS)
    skills = skills_in(_skills(character), block.unread)
    spells = read_spells(character, statblock, block.unread)
    specials = read_specials(character, block.unread)
    reading = read_block(block)
    checks = (
        labelled.number_in(c.get("concentrationcheck", ""))
        for c in character.iterfind("classes/class")
        if c.get("castersource")
    )
    sheet = changed(
        reading.sheet,
        skills=skills,
        spells=spells,
        gear=items_in(", ".join(_carried(character))),
        specials=(*specials, *filter(is_a_note, reading.sheet.specials))[:MAX_SPECIALS],
        concentration=max(
            (check for check in checks if check is not None),
            default=next((s.bonus for s in skills if s.name == "concentration"), None),
        ),
    )
    levels = (f"{c.get('name')} {c.get('level')}" for c in character.iterfind("classes/class"))
    sheet = with_classes(sheet, read_classes("/".join(levels)))
    names = "; ".join(special_names(character, "attack", "otherspecials"))
    level = labelled.number_in(_value(character, "classes/class[@name='Barbarian']", "level"))
    return with_rage(with_riders(changed(reading, sheet=sheet), names), level or 0)


def _carried(character: Element) -> Iterator[str]:
    """Each item with its quantity. A wand's charges are among the tracked resources."""
    tracked = character.iterfind("trackedresources/trackedresource")
    left = {each.get("name"): each.get("left", "") for each in tracked}
    seen = set()
    for path in ("magicitems/item", "gear/item", "ranged/weapon"):
        for item in character.iterfind(path):
            name, quantity = item.get("name", ""), item.get("quantity", "1")
            if name in seen:
                continue
            seen.add(name)
            if name.lower().startswith("wand"):
                yield f"({left[name]} charges) {name}" if left.get(name) else name
            else:
                yield f"({left.get(name) or quantity}) {name}"


def _kind(character: Element) -> str:
    # Hero Lab gives a familiar only its former type, in brackets: `(Animal)`.
    types = [each.get("name", "").lower() for each in character.iterfind("types/type")]
    types = [each.replace("(animal)", "magical beast").strip("()") for each in types]
    subtypes = (each.get("name", "") for each in character.iterfind("subtypes/subtype"))
    return labelled.kind_line(
        _value(character, "alignment", "name"),
        _value(character, "size", "name"),
        next((each for each in types if each in CREATURE_TYPES), ""),
        ", ".join(re.sub("[()]", "", each) for each in subtypes),
    )


def _fields(character: Element) -> dict[str, str]:
    def armour(attribute: str) -> str:
        return _value(character, "armorclass", attribute)

    def save(name: str) -> str:
        return _value(character, f"saves/save[@abbr='{name}']", "save")

    def score(name: str) -> str:
        path = f"attributes/attribute[@name='{name}']/attrvalue"
        lacks = _value(character, path, "text") in ("-", "—", "–")
        return "" if lacks else _value(character, path, "modified")

    parts = {part: armour(attribute) for part, attribute in _ARMOUR_PARTS.items()}
    hp, dice = (_value(character, "health", each) for each in ("hitpoints", "hitdice"))
    return {
        "cr": _value(character, "challengerating", "text"),
        "init": _value(character, "initiative", "total"),
        "ac": labelled.armour_line(armour("ac"), armour("touch"), armour("flatfooted"), parts),
        "hp": f"{hp} ({dice}); {', '.join(special_names(character, 'health'))}",
        "saves": "; ".join(
            [
                labelled.saves_line(save("Fort"), save("Ref"), save("Will")),
                *_situational(character, "saves/allsaves"),
            ]
        ),
        "defences": defences_line(character),
        "speed": _speed(character),
        "abilities": labelled.scores_line(score(name.title()) for name in SCORES),
        "bab": labelled.signed(_value(character, "attack", "baseattack")),
        "cmb": _maneuvers(character, "cmb"),
        "cmd": _maneuvers(character, "cmd"),
        "feats": ", ".join(_feats(character)),
        "qualities": _qualities(character),
        "gear": ", ".join(
            each.get("name", "")
            for path in ("defenses/armor[@equipped='yes']", "magicitems/item")
            for each in character.iterfind(path)
            if path.startswith("defenses") or is_worn_item(each.get("name", ""))
        ),
    }


def _situational(character: Element, path: str) -> list[str]:
    found = character.iterfind(f"{path}/situationalmodifiers/situationalmodifier")
    return [each.get("text", "") for each in found]


def _maneuvers(character: Element, total: str) -> str:
    """The CMB or CMD, with each maneuver that differs in a bracket, as a stat block has it."""
    usual, others = _value(character, "maneuvers", total), []
    for each in character.iterfind("maneuvers/maneuvertype"):
        name, number = each.get("name", "").lower(), each.get(total, usual)
        if name == "trip" and total == "cmd" and labelled.number_in(number) is None:
            others.append("can't be tripped")
        elif name in MANEUVERS and number != usual:
            others.append(f"{number} vs. {name}")
    return f"{usual} ({'; '.join(others)})" if usual and others else usual


def _qualities(character: Element) -> str:
    """The qualities that a sheet stores as feats or bonuses, without special abilities."""
    names = ", ".join(special_names(character, "otherspecials", "senses", "defensive", "attack"))
    enemies = re.findall(r"(?i)favou?red enemy:? \(?([a-z ()]{1,40}?) ?\(?\+(\d\d?)", names)
    foes = ", ".join(f"{re.sub('[()]', '', foe)} +{bonus}" for foe, bonus in enemies)
    feats = re.findall(
        r"(?i)(?:^|, )((?:improved )?(?:evasion|uncanny dodge)|ferocity|blindsight"
        r"|see invisibility|true seeing|all-around vision|negative energy affinity|amorphous)\b",
        names,
    )
    return ", ".join([*feats, *([f"favored enemy ({foes})"] if foes else [])])


def _speed(character: Element) -> str:
    speeds = [f"{feet} ft."] if (feet := _value(character, "movement/speed", "value")) else []
    for name in special_names(character, "movement"):
        if found := re.match(r"(Fl|Swim|Climb|Burrow)\w* \((\d+) feet(?:, (\w+))?", name):
            speeds.append(f"{found[1].replace('Fl', 'fly')} {found[2]} ft. ({found[3] or ''})")
    return ", ".join(speeds)


def _feats(character: Element) -> Iterator[str]:
    for feat in character.iterfind("feats/feat"):
        if feat.get("profgroup") == "yes":
            continue
        name = re.sub(r" (?:[-+]\S*\d.*|\((?:DC )?\d.*)", "", feat.get("name", "")[:200])
        chosen = re.fullmatch(r"([^:(]+)(?:: | - | \()(.+?)\)?", name)
        yield f"{chosen[1]} ({spoken(chosen[2])})" if chosen else name


def _skills(character: Element) -> str:
    return ", ".join(
        f"{skill.get('name', '')[:80]} {labelled.signed(skill.get('value', ''))}"
        for skill in character.findall("skills/skill")[:200]
        if skill.get("usable") != "no"
    )


def _weapons(character: Element) -> Iterator[ListedWeapon]:
    for section in ("melee", "ranged"):
        for weapon in character.iterfind(f"{section}/weapon"):
            yield from _uses(weapon, section == "ranged")


def _uses(weapon: Element, ranged: bool) -> Iterator[ListedWeapon]:
    """The weapon, then its flurry and thrown variants."""
    name = weapon.get("name", "")
    # Gear has a quantity. A natural attack has none, and ends with its race in brackets.
    natural = weapon.get("useradded") == "no" and "quantity" not in weapon.attrib
    natural = natural and "unarmed" not in name.lower() and "(from" not in name
    listed = ListedWeapon(
        name.partition(" (")[0] if natural else name,
        weapon.get("attack", ""),
        weapon.get("damage", ""),
        weapon.get("crit", ""),
        weapon.get("typetext", ""),
        ranged,
        _HANDS.get(weapon.get("equipped", ""), ""),
        natural,
    )
    yield listed
    name = spoken(listed.name)
    if flurry := weapon.get("flurryattack"):
        yield listed._replace(name=f"{name} flurry", bonus=flurry, hand="")
    thrown = "" if ranged else _value(weapon, "rangedattack", "attack")
    # The damage of a weapon in two hands is not what it deals when thrown.
    if thrown and listed.hand != "both" and weapon_named(name).grip != "two-handed":
        yield listed._replace(name=f"thrown {name}", bonus=thrown, ranged=True, hand="")
