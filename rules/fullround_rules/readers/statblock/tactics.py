"""Which buffs a block was printed with, from its AC line, constant spells and tactics."""

import re
from typing import NamedTuple

from fullround_rules.data.core_spells import CORE_SPELLS
from fullround_rules.model.abilities.catalogue import named
from fullround_rules.model.abilities.specials.played import INVISIBILITIES
from fullround_rules.model.abilities.steps import Apply
from fullround_rules.model.creatures.printed_abilities import Special
from fullround_rules.model.creatures.senses import played_as
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.readers.statblock.gear import ARMOUR, gear_text
from fullround_rules.readers.statblock.layout.blocks import Block
from fullround_rules.readers.statblock.spells.names import core_name

_MOST = 20
_MAX_PARAGRAPH = 1500
_NEXT = re.compile(r"\b(?:During Combat|Morale|Base Statistic|STATISTICS|Statistics\s+Str)")
_BASE = re.compile(r"(?i)base\sstatistics?:?\s+")
_BEFORE = re.compile(r"(?i)before\scombat:?\s+")
_SPELL = re.compile(rf"\b(?:{'|'.join(sorted(CORE_SPELLS, key=len, reverse=True))})(?=\b|the\b)")
_NUMBERS = re.compile(r"\b(?:statistics|stats|ac|hp|init|senses|ha(?:s|ve)(?! not| cast))\b")
# In an AC line these words are bonus types, not the spells of the same name.
_BONUS_TYPES = ("shield", "resistance")
_STAYS_INVISIBLE = re.compile(r"\b(?:constant|remains invisible|always invisible)\b")
_NEED_AN_ENERGY = ("resist energy", "protection from energy")


class Tactics(NamedTuple):
    inside: tuple[str, ...]
    """The buffs that the totals hold."""
    offered: tuple[str, ...]
    """The other buffs that Before Combat names."""
    words: str
    """The sentences that name the buffs, which may say which energy one is against."""
    base: str
    """The numbers of Base Statistics, in lower case."""


def read_tactics(block: Block, sheet: Sheet) -> Tactics:
    base, before = (_paragraph(pattern, block.text) for pattern in (_BASE, _BEFORE))
    if not re.match(r"(?:without|when|while|if|before|out)\b", base):
        base = ""
    opening = _NUMBERS.split(base)[0]
    parts = re.findall(r"[+-]\d\d? ([a-z' ]{3,30})", block.first("ac")[:400].lower())
    shown = [
        core_name(part.removesuffix(" spell")) for part in parts if part.strip() not in _BONUS_TYPES
    ]
    prepared = [name for name in _SPELL.findall(before) if _is_buff(name)]
    inside = ["rage"] * bool(re.search(r"\b(?:not|n't) (?:in a |blood)?rag(?:e|ing)\b", opening))
    inside += _SPELL.findall(opening)
    inside += ["mutagen"] * ("mutagen" in opening)
    prepared += ["mutagen"] * ("mutagen" in before)
    if base and not inside:
        inside = prepared
    inside += [name for name in prepared if _shows(name, sheet, gear_text(block))]
    inside += [each.name for each in sheet.spells if each.constant and _is_an_effect(each.name)]
    inside += ["greater invisibility"] * any(map(_is_always_invisible, sheet.specials))
    held = tuple(dict.fromkeys(name for name in (*shown, *inside) if name))[:_MOST]
    offered = tuple(dict.fromkeys(n for n in prepared if n not in (*held, "mutagen")))[:_MOST]
    return Tactics(held, offered, f"{opening} {before}", base[len(opening) :])


def _paragraph(pattern: re.Pattern[str], text: str) -> str:
    found = pattern.search(text)
    paragraph = _NEXT.split(text[found.end() :][:_MAX_PARAGRAPH])[0] if found else ""
    return " ".join(paragraph.lower().replace("armour", "armor").split())


def _is_buff(name: str) -> bool:
    spell = named("spell", name)
    return spell is not None and spell.helpful


def _is_an_effect(name: str) -> bool:
    """Whether a constant spell arrives as an effect. A constant ward is a feat instead."""
    spell = named("spell", name)
    is_ward = named("feat", name) and not played_as(name)
    if spell is None or not spell.helpful or is_ward or name in _NEED_AN_ENERGY:
        return False
    return any(isinstance(step, Apply) for step in spell.on.get("use", ()))


def _is_always_invisible(special: Special) -> bool:
    if special.name not in INVISIBILITIES or special.section == "attack" or special.uses:
        return False
    return special.name == "greater invisibility" or bool(_STAYS_INVISIBLE.search(special.text))


def _shows(name: str, sheet: Sheet, gear: str) -> bool:
    """Whether the block prints a number that only this spell can explain."""
    match name:
        case "mage armor":
            return sheet.armour.armour == 4 and not re.search(f"{ARMOUR}|of armor [+]4", gear)
        case "shield":
            return sheet.armour.shield == 4 and not re.search("shield|buckler", gear)
        case "mutagen":
            amulet = re.search(r"natural armou?r \+(\d)", gear)
            natural = sheet.armour.natural - (int(amulet[1]) if amulet else 0)
            return (
                sheet.creature_type == "humanoid"
                and natural >= 2
                and all(s.name != "barkskin" for s in sheet.spells)
            )
        case "stoneskin":
            return sheet.creature_type == "humanoid" and "10/adamantine" in map(str, sheet.dr)
        case "protection from arrows":
            return any(reduction.vs == "ranged" for reduction in sheet.dr)
    return False
