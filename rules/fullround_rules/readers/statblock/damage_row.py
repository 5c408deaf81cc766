"""Damage in a row of its own, as 3.0 prints it: `Damage: Bite 2d6+4, claw 1d6+2 and grab`."""

import re

from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.attack import AttackProfile, Routine
from fullround_rules.model.creatures.weapons import weapon_named
from fullround_rules.readers.attack_line.damage import with_damage
from fullround_rules.readers.attack_line.tokens import plain
from fullround_rules.readers.statblock.layout.blocks import Block

_MAX_ROW = 600
_JOINER = r"(?:[,;] (?:and |or )?| and | or )"
_NAME = r"(?:\d\d? )?((?:\+\d )?[A-Za-z][A-Za-z' -]{0,40}?),? (?=\d)"
_NEXT_ENTRY = re.compile(rf"{_JOINER}(?=(?:\d\d? )?(?:\+\d )?[A-Za-z][A-Za-z' -]{{0,40}} \d)")
_ENTRY = re.compile(rf"(?:{_NAME})?(\d.*)")


def with_damage_row(routines: list[Routine], block: Block) -> list[Routine]:
    row = plain(block.first("damage")[:_MAX_ROW])
    if not row.strip("-"):
        return routines
    entries: dict[str, str] = {}
    for text in _NEXT_ENTRY.split(row):
        if entry := _ENTRY.fullmatch(text):
            entries.setdefault(_key(entry[1] or ""), entry[2])
        else:
            block.unread.append(f"damage: {text}")
    return [
        tuple(hand for attack in routine for hand in _armed(attack, entries, block))
        for routine in routines
    ]


def _key(name: str) -> str:
    return weapon_named(name).name.lower()


def _armed(attack: AttackProfile, entries: dict[str, str], block: Block) -> list[AttackProfile]:
    name = _key(attack.name)
    # The longest name fits best: `tail slap` before `tail`. Dice with no name fit any attack.
    fitting = max((key for key in entries if key in name), key=len, default=None)
    if attack.damage or fitting is None:
        return [attack]
    try:
        return with_damage(attack, entries[fitting], block.unread)
    except Refusal:
        block.unread.append(f"damage: {entries[fitting]}")
        return [attack]
