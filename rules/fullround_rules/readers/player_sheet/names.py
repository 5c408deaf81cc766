"""Telling a character's name from the headings and descriptions around it."""

import re

from fullround_rules.model.creatures.sheet import MAX_NAME
from fullround_rules.readers.statblock.layout.heading import KIND, tidy_name

# A name ends with its line or cell, or at the next label.
_NAME = r"([^\n\t:;]{1,80}?)(?=$|[\t;]|,? \w+:)"
_LABELLED = (
    re.compile(rf"(?im)^ ?(?:full|character'?s?|char|pc) name\b[:\s]{{1,9}}{_NAME}"),
    re.compile(rf"(?im)^ ?(?:name|character) ?[:\t][ \t]{{0,9}}{_NAME}"),
    re.compile(r"(?m)^ ?About ([^\n\t:.]{1,60})$"),
)
_HEADING_WORDS = """
abilities ability about and appearance armor armour attack attacks attributes background backstory
base basic basics bio block build char character characters class classes combat core crunch
current d&d defence defences defense defenses defensive description details equipment features
feats full gear general hit identity info information level levels main me mechanics my name notes
offence offense offensive other overview pathfinder pc personal personality pf player points
profile race racial saves saving score scores senses sheet show skills special spells spoiler stat
statblock statistics stats status summary tactics the throws traits vital vitals weapons
"""
_DESCRIBING_WORDS = """
male female man woman lawful neutral chaotic true good evil lg ng cg ln n cn le ne ce small medium
large humanoid level lvl st nd rd th of the unchained human dwarf dwarven elf elven gnome halfling
half orc hill mountain high wood aasimar tiefling catfolk dhampir drow goblin hobgoblin ifrit
kitsune kobold oread ratfolk sylph tengu undine vanara warforged
"""
_CLASS_WORDS = """
alchemist antipaladin arcanist barbarian bard bloodrager brawler cavalier cleric druid fighter
gunslinger hunter inquisitor investigator kineticist magus mesmerist monk ninja occultist oracle
paladin psion psychic ranger rogue samurai shaman skald slayer sorcerer spiritualist summoner
swashbuckler vigilante warlock warpriest witch wizard
"""
CLASSES = tuple(_CLASS_WORDS.split())
_HEADINGS = frozenset(_HEADING_WORDS.split())
_DESCRIPTIONS = frozenset((*_DESCRIBING_WORDS.split(), *CLASSES))


def _words(line: str) -> set[str]:
    return set(re.findall(r"(?:[^\W\d_]|&)+", line.lower())) - {"&"}


def is_heading(line: str) -> bool:
    return _words(line) <= _HEADINGS | {"e"}


def is_description(line: str) -> bool:
    """`Half-orc Barbarian`, or `Male dwarf cleric of Torag 2`."""
    words = _words(line)
    has_level = re.search(r" \d\d?$", line.strip()) and len(words & _DESCRIPTIONS) > 1
    return words <= _DESCRIPTIONS | _HEADINGS or bool(has_level or words & {"male", "female"})


def labelled_name(text: str) -> str | None:
    for pattern in _LABELLED:
        if (found := pattern.search(text)) and not is_heading(found[1]):
            return tidy_name(found[1])
    return None


def opening_name(text: str) -> str | None:
    """The first line that is neither a heading nor a description, if it could be a name."""
    for line in list(filter(None, map(str.strip, text[:1000].splitlines())))[:4]:
        # `Brakka, dwarf fighter 5`.
        first, *rest = re.split(r", | - | \(", line, maxsplit=1)
        line = first if rest and is_description(rest[0].rstrip(")")) else line
        if is_description(line) or KIND.search(line):
            continue
        is_name = len(line) <= MAX_NAME and not re.search(r"[:;\t]|[ +]\d|\d |[.!?]$", line)
        return tidy_name(line) if is_name else None
    return None
