"""The spells after one marker of a list, each with its bracket."""

import re

from fullround_rules.model.creatures.printed_abilities import MAX_DETAIL, KnownSpell
from fullround_rules.model.creatures.sheet import MAX_NAME
from fullround_rules.readers.statblock.layout.lists import items
from fullround_rules.readers.statblock.spells.names import (
    GRADES,
    MARK_ALONE,
    core_name,
    spell_named,
)
from fullround_rules.records import changed

CASTER_LEVEL = re.compile(
    r"(?i:\b(?:CL|ML|(?:caster|manifester)\slevel):?\s?(\d\d?)(?:st|nd|rd|th)?\b)"
)
# A comma is sometimes lost after a bracket.
_GAP = r"[,;]|(?<=\))\s(?=[a-z]{3})"
_ENTRY = re.compile(r"(?:([^():]{1,40}): )?([^()]{2,80}?) ?(?:\((.*)\))? ?([A-Z]{1,4})?")
_NAME = re.compile(r"[a-z][a-z'/ -]+(?: \d{1,2}(?: ft)?)?")
_MAX_WORDS = 7


def spells_listed(text: str, shared: KnownSpell, unread: list[str]) -> list[KnownSpell]:
    """Parse a list of spells. `shared` holds what the heading and the marker say of them all."""
    spells: list[KnownSpell] = []
    for item in _rejoined(items(text, _GAP)):
        if spell := _spell(item, shared):
            spells.append(spell)
        else:
            unread.append(f"Spells: {item}")
    return spells


def _rejoined(listed: list[str]) -> list[str]:
    """Mend `invisibility, greater`, and a bracket that a stray comma parted from its spell."""
    joined: list[str] = []
    for item in listed:
        item = re.sub(r"^(?:and|or) ", "", item.strip(". "))
        word, _, bracket = item.partition("(")
        word = word.strip()
        if not item or MARK_ALONE.fullmatch(item):
            continue
        if joined and word.lower() in GRADES:
            joined[-1] = f"{word} {joined[-1]}" + (f" ({bracket}" if bracket else "")
        elif joined and (not word or MARK_ALONE.fullmatch(word)):
            joined[-1] += f" ({bracket}"
        else:
            joined.append(item)
    return joined


def _spell(item: str, shared: KnownSpell) -> KnownSpell | None:
    item = re.sub(r" [x×](\d\d?)\b", r" (\1)", item[: MAX_DETAIL + MAX_NAME])
    entry = _ENTRY.fullmatch(re.sub(r"\) ?\(", ", ", item))
    if not entry:
        return None
    # Capitals at the end are a superscript after a bracket, and may be a numeral without one.
    printed = entry[2] if entry[3] is not None else item[entry.start(2) :]
    name, metamagic = spell_named(printed, shared.level)
    is_a_name = _NAME.fullmatch(name) and len(name.split()) <= _MAX_WORDS and len(name) <= MAX_NAME
    # `one more ability by type` points to a table.
    if (not is_a_name or "abilit" in name) and not core_name(name):
        return None
    spell = changed(shared, name=name, metamagic=metamagic)
    notes = [shared.note, entry[1]]
    for part in items(entry[3] or ""):
        if dc := re.fullmatch(r"(?i)(.*?) ?\bDC:? ?(\d\d?)", part):
            spell = changed(spell, dc=int(dc[2]))
            notes.append(dc[1])
        elif level := CASTER_LEVEL.fullmatch(part):
            spell = changed(spell, caster_level=int(level[1]))
        elif (count := re.fullmatch(r"x?(\d\d?)(/day)?", part)) and not shared.slots:
            is_cantrip = shared.level == 0 and not count[2]
            spell = spell if is_cantrip else changed(spell, uses=int(count[1]))
        elif part.lower() in GRADES:
            spell = changed(spell, name=f"{part.lower()} {spell.name}")
        else:
            notes.append(part)
    return changed(spell, note=", ".join(filter(None, notes))[:MAX_DETAIL])
