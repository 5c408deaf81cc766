"""The stat block that a portfolio from Hero Lab 4 or earlier keeps for each hero."""

import re

from fullround_rules.model.creatures.attack import AttackProfile
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.creatures.weapons import weapon_named
from fullround_rules.readers.exports.herolab import BUFFS
from fullround_rules.readers.exports.herolab_riders import with_rage, with_riders
from fullround_rules.readers.exports.weapon_list import ListedWeapon, routines_of, spoken
from fullround_rules.readers.statblock.layout.blocks import MAX_PROSE, Block, whole_block
from fullround_rules.readers.statblock.layout.heading import tidy_name
from fullround_rules.readers.statblock.parser import ParsedSheet, prepared, read_block, with_notes
from fullround_rules.records import changed

_NO_CRITICALS = (
    "This file has no criticals, so each weapon's usual one is used. "
    "Hero Lab's XML export has them."
)
_ATTACKS = re.compile(r"(?m)^(Melee|Ranged) (?:weapon )?(.*(?:\n {2,9}\S.*)*)")
_WEAPON = re.compile(r"(.{1,120}) ([+-]\d[\d/+-]{0,60}(?: x\d\d?)?) \((.*)\)(?: and| or|,)?")
_AFFLICTION = re.compile(r"\b(Poison|Disease): [A-Za-z -]{1,40}(?= \(DC)")
_CRITICAL = re.compile(r"/((?:\d\d-)?20/x\d|\d\d-20|x\d)")
_RULE = re.compile(r"(?m)^-{10,}$")
_CHOICE = re.compile(r"(?<=: )[A-Z][a-z]+(?: [A-Z][a-z]+)?, ([A-Z][a-z]+)(?=,| \(|$)", re.M)
_QUALIFIERS = (
    "Elven",
    "Dwarven",
    "Orc",
    "Gnome",
    "Light",
    "Heavy",
    "Hand",
    "Bastard",
    "Short",
    "Composite",
)


def is_blank(statblock: str) -> bool:
    return not statblock.strip() or bool(re.search(r"(?m)^hp 0\b", statblock))


def read_hero(name: str, statblock: str) -> ParsedSheet:
    text = prepared(_without_notes(statblock[:MAX_PROSE]))
    text = _CHOICE.sub(
        lambda found: spoken(found[0]) if found[1] in _QUALIFIERS else found[0], text
    )
    text = re.sub(r"Damage Reduction \(([^()]{1,60})\)", r"DR \1", text)
    text = re.sub(r"\b\w+ (?=Channel \w+ Energy)|Bardic Performance: ", "", text)
    afflictions = "; ".join(found[0] for found in _AFFLICTION.finditer(text))
    text = _AFFLICTION.sub(r"\1", text)
    unread: list[str] = []
    weapons = _weapons(text, unread)
    block = whole_block(_ATTACKS.sub("Offense", text))
    block.name = tidy_name(name)
    block.routines = routines_of(weapons, unread)
    level = re.search(r"\bBarbarian (\d\d?)\b", block.heading)
    reading = with_rage(
        with_riders(_read_listed(block), afflictions), int(level[1]) if level else 0
    )
    reading = with_notes(reading, unread, [BUFFS])
    if any(weapon.critical for weapon in weapons) or "CMB" in text or not weapons:
        return reading
    sheet = reading.sheet
    routines = tuple(tuple(_usual_critical(a, sheet) for a in each) for each in sheet.routines)
    return with_notes(
        changed(reading, sheet=changed(sheet, routines=routines)), (), [_NO_CRITICALS]
    )


def _read_listed(block: Block) -> ParsedSheet:
    """Read the block. Special Abilities is read separately, as its prose can mimic a spell list."""
    lists = block.text.partition("SPECIAL ABILITIES")[0]
    described = read_block(changed(block, unread=[], assumed=[])).sheet.specials
    reading = read_block(changed(block, text=lists))
    names = {special.name for special in reading.sheet.specials} - set(reading.sheet.feats)
    specials = tuple(special for special in described if special.name in names)
    return changed(reading, sheet=changed(reading.sheet, specials=specials))


def _without_notes(statblock: str) -> str:
    """The block without the character's background, which follows the last section's rule."""
    parts = _RULE.split(statblock.replace("\r", ""))
    last = next((at for at, part in enumerate(parts) if re.search(r"\bStr \S+ +Dex\b", part)), None)
    if last is None:
        return statblock
    kept = parts[: last + 1]
    for heading, section in zip(parts[last + 1 :: 2], parts[last + 2 :: 2], strict=False):
        if heading.strip().lower() == "special abilities":
            kept += [heading, section]
    return "\n".join(part.strip("\n") for part in kept)


def _weapons(text: str, unread: list[str]) -> list[ListedWeapon]:
    """The weapons, split by line, since names can hold commas and `and`."""
    weapons = []
    for label, lines in _ATTACKS.findall(text):
        for line in map(str.strip, lines.splitlines()):
            found = _WEAPON.fullmatch(line[:500])
            if not found:
                unread.append(line)
                continue
            name, critical = found[1], _CRITICAL.search(found[3])
            bare = re.sub(r"(?: x\d+)? \(.*", "", name)
            weapons.append(
                ListedWeapon(
                    bare if weapon_named(bare).natural else name,
                    found[2],
                    _CRITICAL.sub("", found[3]),
                    critical[1] if critical else "",
                    ranged=label == "Ranged",
                )
            )
    return list(dict.fromkeys(weapons))


def _usual_critical(attack: AttackProfile, sheet: Sheet) -> AttackProfile:
    usual = weapon_named(attack.name)
    doubled = "keen" in attack.name or sheet.has_weapon_feat("improved critical", attack.name)
    threat = 2 * usual.threat - 21 if doubled else usual.threat
    return changed(attack, threat=threat, multiplier=usual.multiplier)
