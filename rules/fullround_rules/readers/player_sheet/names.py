"""Telling a character's name from the headings and descriptions around it."""

import re
from typing import NamedTuple

from fullround_rules.model.creatures.sheet import MAX_NAME
from fullround_rules.readers.statblock.layout.heading import KIND, read_heading, tidy_name

# A name ends with its line or cell, or at the next label.
_NAME = r"([^\n\t:;]{1,80}?)(?=$|[\t;]|,? \w+:)"
_LABELLED = (
    re.compile(rf"(?im)^ ?(?:full|character'?s?|char|pc) name\b[:\s]{{1,9}}{_NAME}"),
    re.compile(rf"(?im)^ ?(?:name|character) ?[:\t][ \t]{{0,9}}{_NAME}"),
    re.compile(r"(?m)^ ?About ([^\n\t:.]{1,60})$"),
)
_OF_GEAR = re.compile(r"(?i)(?:^|\n)(?:armou?r|shield|weapon|gear|equipment|item|spell)s?:?\s*$")
_HEADING_WORDS = """
abilities ability about and appearance armor armour attack attacks attributes background backstory
base basic basics bio block build char character characters class classes combat core crunch
current d&d defence defences defense defenses defensive description details equipment features
feats full gear general hit identity info information level levels main me mechanics my name notes
offence offense offensive other overview pathfinder pc personal personality pf player points
profile race racial saves saving score scores senses sheet show skills special spells spoiler stat
statblock statistics stats status summary tactics the throws traits vital vitals weapons
ac block card cheat creature ecology encounter health hp infobox loot lore max monster morale
normal note npc numbers primary quick reference secondary source standard statblocks total treasure
untitled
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
_PRONOUNS = re.compile(r"(?i)(?:s?he|they|it)(?: ?/ ?[a-z]{2,6}){0,2}")
CLASSES = tuple(_CLASS_WORDS.split())
_HEADINGS = frozenset(_HEADING_WORDS.split())
_DESCRIPTIONS = frozenset((*_DESCRIBING_WORDS.split(), *CLASSES))


class Name(NamedTuple):
    text: str
    is_real: bool = True
    """`Half-orc Barbarian` may stand in for a name, but never a heading."""
    rival: str | None = None
    """Another line that is as likely to be the name."""


def _words(line: str) -> set[str]:
    return set(re.findall(r"(?:[^\W\d_]|&)+", line.lower())) - {"&"}


def is_heading(line: str) -> bool:
    return _words(line) <= _HEADINGS | {"e"}


def is_description(line: str) -> bool:
    """`Half-orc Barbarian`, or `Male dwarf cleric of Torag 2`."""
    words = _words(line)
    has_level = re.search(r" \d\d?$", line.strip()) and len(words & _DESCRIPTIONS) > 1
    return words <= _DESCRIPTIONS | _HEADINGS or bool(has_level or words & {"male", "female"})


def is_prose(line: str) -> bool:
    plain = [word for word in line.split() if word.islower() and word not in ("of", "the", "de")]
    return len(plain) > 2 or line.endswith((" has", " had", " is", " with"))


def is_class_line(line: str) -> bool:
    """`Sailor, Human, Rogue 2`. A bare `Goblin Rogue` may be all the name that a foe has."""
    return bool(re.search(rf"(?i)\b(?:{'|'.join(CLASSES)}) \d|\b(?:level|lvl) \d", line))


def without_remarks(line: str) -> str:
    """A title without what follows the name: pronouns, `dwarf fighter 5` or `Character Sheet`."""
    line = re.sub(r"(?i)^(?:character sheet|character|npc|pc|monster)(?::| -) ", "", line.strip())
    line = re.sub(r"(?i)'s (?:character )?(?:sheet|stats)$| character sheet$", "", line)
    first, *rest = re.split(r", | - | \(|: ", line, maxsplit=1)
    remark = rest[0].strip("() ") if rest else ""
    is_a_remark = _PRONOUNS.fullmatch(remark) or is_class_line(remark) or is_description(remark)
    is_a_sheet = re.search(r"(?i)\b(?:sheet|reference|stats|stat ?block)$", remark)
    is_a_kind = not _words(remark) - {"small", "medium", "large", "hill", "mountain", "wood"}
    return first.strip(" -") if rest and (is_a_remark or is_a_sheet) and not is_a_kind else line


def labelled_name(text: str) -> str | None:
    for pattern in _LABELLED:
        found = pattern.search(text)
        if found and not (is_heading(found[1]) or _OF_GEAR.search(text[: found.start()][-40:])):
            return tidy_name(without_remarks(found[1]))
    return None


def opening_name(text: str) -> str | None:
    """The first line that is neither a heading nor a description, if it could be a name."""
    for line in list(filter(None, map(str.strip, text[:1000].splitlines())))[:4]:
        line = without_remarks(line)
        if is_description(line) or KIND.search(line):
            continue
        is_name = len(line) <= MAX_NAME and not re.search(r"[:;\t]|[ +]\d|\d |[.!?]$", line)
        return tidy_name(line) if is_name and not is_prose(line) else None
    return None


def name_of(text: str, heading: str, is_titled: bool) -> Name:
    """`heading` is what comes just before the numbers, and a title is a Markdown one."""
    if labelled := labelled_name(text):
        return Name(labelled)
    if (rated := read_heading(heading).name) and re.search(rf"{re.escape(rated)}\W+CR\b", heading):
        return Name(rated)
    printed, opening = _name_above(heading), opening_name(text)
    if not printed or is_description(printed):
        return Name(opening) if opening else Name("" if is_heading(printed) else printed, False)
    leads_the_numbers = heading.rstrip(" :,-").endswith(printed)
    if not opening or leads_the_numbers or printed in opening:
        return Name(printed)
    # Of the lines just above the numbers, the first is the name and the rest say more of it.
    is_above = text.lstrip().startswith(heading.strip()[:200])
    if is_titled or printed[-1].isdigit() or (is_above and len(heading.strip().splitlines()) <= 4):
        return Name(opening)
    return Name(printed, rival=None if KIND.search(heading) else opening)


def _name_above(heading: str) -> str:
    """A label with its value, a table's row and a sentence are no names."""
    name = read_heading(heading).name or ""
    rows = (" ".join(line.split()) for line in heading.split("\n") if "\t" in line.strip())
    is_a_name = ":" not in without_remarks(name) and name not in rows and not is_prose(name)
    return without_remarks(name) if is_a_name else ""
