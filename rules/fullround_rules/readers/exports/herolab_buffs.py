"""The spells that were switched on in Hero Lab, which only a portfolio's own hero files record."""

import re
from collections.abc import Sequence
from xml.etree.ElementTree import Element

from fullround_rules.model.abilities.catalogue import CATALOGUE
from fullround_rules.readers.exports.herolab import BUFFS
from fullround_rules.readers.statblock.buffs import with_active_spells
from fullround_rules.readers.statblock.parser import ParsedSheet, with_notes
from fullround_rules.records import changed

_MOST = 20
_MAX_SIZE = 40


def with_adjustments(reading: ParsedSheet, hero: Element) -> ParsedSheet:
    """`hero` is the root of the hero's file. A companion's picks lie deeper, and are not read."""
    picks = hero.findall("hero/container/pick[@source='adjSplTbl']")
    active = [pick for pick in picks if _number(pick, "pIsOn")][:_MOST]
    sizes, unknown = {}, []
    for pick in active:
        if spell := _spell_for(thing := pick.get("thing", "")[:40]):
            sizes[spell] = min(_MAX_SIZE, _number(pick, "pAdjust"))
        else:
            unknown.append(f"Hero Lab's spell {thing} is in the totals, and can't be ended")
    if not sizes:
        return with_notes(reading, unknown)
    notes = tuple(note for note in reading.assumed if note != BUFFS)
    reading = changed(reading, sheet=with_active_spells(reading.sheet, sizes), assumed=notes)
    told = f"Its totals hold {', '.join(sizes)}, and any options that were switched on in Hero Lab."
    return with_notes(reading, unknown, [told])


def _number(pick: Element, field: str) -> int:
    found = pick.find(f"field[@id='{field}']")
    digits = re.match(r"[0-9]{1,3}", "" if found is None else found.get("user", ""))
    return int(digits[0]) if digits else 0


def _spell_for(thing: str) -> str | None:
    """The one buff that an id such as `pShieldFai` spells out, or else abbreviates."""
    parts = [part.lower() for part in re.findall(r"[A-Z][a-z]*", thing)]
    buffs = {name: _words(name) for name, spell in CATALOGUE["spell"].items() if spell.helpful}
    fitting = [name for name, words in buffs.items() if words == parts]
    fitting = fitting or [name for name, words in buffs.items() if _abbreviates(parts, words)]
    return fitting[0] if len(fitting) == 1 else None


def _words(name: str) -> list[str]:
    return [word for word in name.replace("'", "").split() if word not in ("of", "from")]


def _abbreviates(parts: Sequence[str], words: Sequence[str]) -> bool:
    return len(parts) == len(words) and all(map(str.startswith, words, parts))
