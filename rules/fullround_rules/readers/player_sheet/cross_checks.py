"""Checks a free-form sheet's totals against its labels and each other, to ask and not guess."""

import re
from collections.abc import Iterator, Mapping

from fullround_rules.model.creatures.printed_abilities import SAVES
from fullround_rules.model.creatures.sheet import SIZE_MODIFIERS, Sheet, modifier
from fullround_rules.readers.player_sheet.labelled_totals import Claim
from fullround_rules.readers.statblock.armour import missing_acs
from fullround_rules.readers.statblock.layout.blocks import Block
from fullround_rules.readers.statblock.parser import Doubt

Totals = Mapping[str, list[Claim]]

WORDS = {
    "ac": "AC",
    "touch": "touch AC",
    "flat_footed": "flat-footed AC",
    "hp": "hit points",
    "init": "initiative",
    "bab": "base attack bonus",
    "fortitude": "Fortitude",
    "reflex": "Reflex",
    "will": "Will",
    "cmb": "CMB",
    "cmd": "CMD",
}
_LESSER_ACS = {"touch": "touch", "flat_footed": "flat-footed"}
# Room for a rage, a curse or a slip in a player's sums.
_SLACK = 3


def add_scattered(block: Block, totals: Totals) -> list[Doubt]:
    """Give the block the totals that stood apart from their line, and a stand-in for AC or hp."""
    sure = {name: each[0].value for name, each in totals.items() if len(each) == 1}
    sure = {name: value for name, value in sure.items() if value is not None}
    doubts = []
    for name, stand_in in (("ac", 10), ("hp", 1)):
        in_hit_dice = name == "hp" and re.search(r"\( ?\d+(?: ?hp)?\)", block.first("hit dice"))
        if not (block.first(name) or in_hit_dice):
            block.fields.append((name, str(sure.get(name, stand_in))))
            if name not in sure:
                doubts.append(Doubt(name, f"I found no number that is clearly its {WORDS[name]}."))
    line = block.first("ac")
    # What the parts of AC imply gives way to a number that is printed.
    totals_only = Block("", [("ac", re.sub(r"\([^()]*[+-]\d[^()]*\)", "", line))], "")
    apart = [
        f"{label} {sure[name]}"
        for name, label in _LESSER_ACS.items()
        if name in sure and name in missing_acs(totals_only)
    ]
    if apart:
        block.fields.insert(0, ("ac", f"{line[:300]}; {', '.join(apart)}"))
    printed = block.first("saves")[:300].lower()
    if any(save in sure and save[:3] not in printed for save in SAVES):
        saves = ", ".join(f"{save} {sure[save]:+d}" for save in SAVES if save in sure)
        block.fields.insert(0, ("saves", saves))
    block.fields += [
        (name, str(sure[name]))
        for name in ("init", "bab", "cmb", "cmd")
        if name in sure and not block.first(name)
    ]
    return doubts


def disagreements(sheet: Sheet, totals: Totals) -> Iterator[Doubt]:
    for name, (claim, *others) in totals.items():
        read = getattr(sheet, name)
        if others:
            both = f"“{claim.words}” and “{others[0].words}”"
            yield Doubt(name, f"It gives its {WORDS[name]} twice: {both}.")
        elif claim.value is None:
            yield Doubt(name, f"“{claim.words}” is not one total.")
        elif read != claim.value and name not in _LESSER_ACS:
            yield Doubt(name, f"Its {WORDS[name]} could be {claim.value} or {read}.")


def impossibilities(sheet: Sheet) -> Iterator[Doubt]:
    ac, touch, flat = sheet.ac, sheet.touch, sheet.flat_footed
    dexterity = sheet.abilities.dexterity
    bare = 10 + SIZE_MODIFIERS[sheet.size] + min(0, modifier(dexterity))
    # Touch and flat-footed AC share out the bonuses, and both hold what a bare creature has.
    is_short = touch + flat - ac < bare - _SLACK and (dexterity or flat < ac)
    if max(touch, flat) > ac or (is_short and not {"touch", "flat_footed"} & set(sheet.assumed)):
        reason = f"AC {ac}, touch {touch} and flat-footed {flat} do not fit together."
        yield from (Doubt(name, reason) for name in ("ac", "touch", "flat_footed"))
    elif ac < bare - _SLACK and (dexterity or sheet.classes):
        yield Doubt("ac", f"AC {ac} is less than it would have with no armour.")
    level = sheet.hit_dice
    if level and sheet.hp < level:
        yield Doubt("hp", f"{sheet.hp} hit points are too few for level {level}.")
    if level and (sheet.bab or 0) > level:
        reason = f"A base attack bonus of {sheet.bab} is too high for level {level}."
        yield from (Doubt(name, reason) for name in ("bab", "hd"))
    if sheet.cmb is not None and sheet.cmd is not None and sheet.cmd < sheet.cmb:
        reason = f"CMD {sheet.cmd} is less than CMB {sheet.cmb}."
        yield from (Doubt(name, reason) for name in ("cmb", "cmd"))
