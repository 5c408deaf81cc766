"""A Hero Lab character's defences, special abilities and spells."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from fullround_rules.model.creatures.printed_abilities import (
    MAX_SPECIAL_TEXT,
    MAX_SPELLS,
    KnownSpell,
    Section,
    Special,
)
from fullround_rules.model.syntax.defences import ENERGY_WORDS
from fullround_rules.readers.exports.labelled import listing, number_in
from fullround_rules.readers.statblock.cleanup.markup import cleaned
from fullround_rules.readers.statblock.layout.lists import capped
from fullround_rules.readers.statblock.special_abilities.entries import entries_in, specials_from
from fullround_rules.readers.statblock.special_abilities.paragraphs import Paragraph
from fullround_rules.readers.statblock.spells.entries import spells_listed
from fullround_rules.readers.statblock.spells.lists import spells_in
from fullround_rules.readers.statblock.spells.names import core_name

_MAX_LISTED = 400
_SECTIONS: dict[str, Section] = {
    "attack": "attack",
    "auras": "aura",
    "defensive": "defence",
    "weaknesses": "defence",
    "otherspecials": "quality",
}
_TAG = re.compile(r" \((?:Ex|Su|Sp|Ps)\)")
# The general rule for an ability comes with another creature's numbers as its example.
_GENERAL_RULE = re.compile(r"(?i)\b(?:format|location):|for example|creature's description")
_RENAMED = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"^\w+ (?=Channel )|^Bardic Performance: ", ""),
        (r"^(Poison|Disease): ([^()]{1,80}?)(?= \(|$)", r"\1"),
        (r"^(Channel \w+ Energy) (\d+d\d+\S*) \(", r"\1 (\2, "),
        (r"\) \(", ", "),
        (r"(?<=\d) rds\b", " rounds"),
        # What follows a colon can hold a comma, which would part the entry in two.
        (r"^([^():]{1,60}): ([^()]{1,60}, [^()]{1,60}?)(?= \(|$).*", r"\1 (\2)"),
    )
)


def _specials(character: Element, section: str) -> list[Element]:
    return character.findall(f"{section}/special")[:_MAX_LISTED]


def _name(special: Element) -> str:
    return _TAG.sub("", special.get("name", "")[:300]).strip()


def special_names(character: Element, *sections: str) -> list[str]:
    """The specials' names, without `(Ex)`, and with `Fast Healing (5)` as `Fast Healing 5`."""
    return [
        re.sub(r"^(Fast Healing|Regeneration) \((\d+)\)", r"\1 \2", _name(special))
        for section in sections
        for special in _specials(character, section)
    ]


def defences_line(character: Element) -> str:
    def names(section: str) -> str:
        return "; ".join(special_names(character, section)).lower()

    resisted = names("resistances")
    energies = "|".join(ENERGY_WORDS)
    immunities = (
        each.get("shortname") or re.sub(r"(?i)^.*?(?:immun\w+ (?:to|-) )", "", _name(each))
        for each in _specials(character, "immunities")
    )
    resistances = re.findall(rf"\b({energies})(?: resistance)?:? \(?(\d+)", resisted)
    return listing(
        (
            ("DR", ", ".join(re.findall(r"\d+/[^();]+", names("damagereduction")))),
            ("Immune", ", ".join(immunities)),
            ("Resist", listing(resistances)),
            ("SR", "".join(re.findall(r"spell resistance:? \(?(\d+)", resisted)[:1])),
            ("Vulnerable", ", ".join(re.findall(r"vulnerab\w+ to (\w+)", names("weaknesses")))),
            ("Fortification", "".join(re.findall(r"fortification \(?(\d+%)", names("defensive")))),
        ),
        "\n",
    )


def read_specials(character: Element, unread: list[str]) -> tuple[Special, ...]:
    entries: list[Special] = []
    paragraphs: list[Paragraph] = []
    gear = {item.get("name") for item in character.iterfind("*/item")}
    listed = [(s, each) for part, s in _SECTIONS.items() for each in _specials(character, part)]
    listed += [
        ("attack", each) for each in _specials(character, "spelllike") if not _is_spell(each)
    ]
    for section, special in listed[:_MAX_LISTED]:
        if special.get("name") in gear:
            continue
        name = cleaned(_name(special))
        for pattern, replacement in _RENAMED:
            name = pattern.sub(replacement, name)
        entry = next(entries_in(name, section, unread), None)
        if entry is None or any(entry.name == other.name for other in entries if not entry.detail):
            continue
        if "DC" in name and (text := _own_description(special)):
            paragraphs.append(Paragraph(entry.name, "", text))
        entries.append(entry)
    return specials_from(entries, list(dict.fromkeys(paragraphs)), (), unread)


def _own_description(special: Element) -> str:
    text = special.findtext("description", "")[: 2 * MAX_SPECIAL_TEXT]
    return "" if _GENERAL_RULE.search(text) else " ".join(cleaned(text).split())


def _is_spell(special: Element) -> bool:
    """Whether a spell-like entry is a spell, since domain and bloodline powers are listed too."""
    name = _name(special).partition(" (")[0].lower()
    return "(Sp)" not in special.get("name", "") or bool(core_name(name))


def read_spells(character: Element, statblock: str, unread: list[str]) -> tuple[KnownSpell, ...]:
    # The lists end where the statistics start, and the player's own notes come later still.
    offence = re.split(r"(?im)^(?:tactics|statistics|abilities str)\b", statblock[:20_000])[0]
    notes: list[str] = []
    if printed := spells_in(cleaned(offence), notes):
        unread += notes
        return printed
    spells = [*_spell_like(character, unread), *_class_spells(character, unread)]
    return capped(list(dict.fromkeys(spells)), MAX_SPELLS, "spells", unread)


def _spell_like(character: Element, unread: list[str]) -> Iterator[KnownSpell]:
    for special in filter(_is_spell, _specials(character, "spelllike")):
        name = cleaned(_name(special))
        often = re.search(r"(?i),? ?\b(?:at will|(constant))", name)
        if often:
            name = name.replace(often[0], "").replace(" ()", "")
        shared = KnownSpell("", spell_like=True, constant=bool(often and often[1]))
        yield from spells_listed(name, shared, unread)


def _class_spells(character: Element, unread: list[str]) -> Iterator[KnownSpell]:
    slots = {
        (caster.get("name", "").partition(" (")[0], level.get("level")): level.get("maxcasts", "")
        for caster in character.iterfind("spellclasses/spellclass")
        for level in caster.iterfind("spelllevel")
    }
    for section in ("spellsknown", "spellsmemorized"):
        for spell in character.findall(f"{section}/spell")[:_MAX_LISTED]:
            caster, level = spell.get("class", ""), number_in(spell.get("level", ""))
            known = section == "spellsknown"
            if not level or spell.get("unlimited") == "yes":
                uses = None
            else:
                uses = (number_in(slots.get((caster, str(level)), "")) or None) if known else 1
            has_save = spell.get("save", "none").lower() not in ("none", "no", "")
            shared = KnownSpell(
                "",
                caster_level=number_in(spell.get("casterlevel", "")) or None,
                dc=number_in(spell.get("dc", "")) if has_save else None,
                level=level,
                uses=uses,
                slots=f"{caster[:40].lower()} {level}" if known and uses else None,
            )
            yield from spells_listed(cleaned(spell.get("name", "")[:200]), shared, unread)
