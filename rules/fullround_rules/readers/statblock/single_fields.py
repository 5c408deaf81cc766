"""Parsers for one typed field. Any part not understood is refused, and `none` clears the field."""

import re

from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.printed_abilities import KnownSpell, Skill, Special
from fullround_rules.readers.statblock.alignment import alignment_in
from fullround_rules.readers.statblock.cleanup.markup import cleaned
from fullround_rules.readers.statblock.layout.fields import without_brackets
from fullround_rules.readers.statblock.skills import skills_in
from fullround_rules.readers.statblock.special_abilities.entries import entries_in, specials_from
from fullround_rules.readers.statblock.special_abilities.paragraphs import find_paragraphs
from fullround_rules.readers.statblock.spells.lists import typed_spells
from fullround_rules.readers.statblock.spells.names import core_name

MAX_TYPED = 6000

_ALIGNMENT = "CE"
_SKILLS = "Perception +9, Knowledge (arcana) +7"
_SPELLS = "CL 7; 3rd-fireball (2, DC 17); 1st-magic missile (3); 1/day-darkness"
_SPECIALS = "breath weapon (30-ft. cone, DC 16, 6d6 acid), sneak attack +2d6"


def parse_alignment(text: str) -> str | None:
    """Parse `CE` or `chaotic evil`."""
    text = _tidy(text, "alignment", _ALIGNMENT)
    alignment = alignment_in(text)
    if text and not alignment:
        raise Refusal("Give an alignment: LG, NG, CG, LN, N, CN, LE, NE or CE.", _ALIGNMENT)
    return alignment


def parse_skills(text: str) -> tuple[Skill, ...]:
    text = _tidy(text, "skills", _SKILLS)
    unread: list[str] = []
    skills = skills_in(text, unread)
    _check(text, bool(skills), unread, "skills with their totals", _SKILLS)
    return skills


def parse_spells(text: str) -> tuple[KnownSpell, ...]:
    """Lists with their headings, or one list after an optional `CL 7`."""
    text = _tidy(text, "spells(?=:)", _SPELLS)
    unread: list[str] = []
    spells = typed_spells(text, unread)
    # With no level, uses or DC, only its name shows that something is a spell.
    unread += [
        spell.name
        for spell in spells
        if not (core_name(spell.name) or spell.spell_like)
        and (spell.level, spell.uses, spell.dc) == (None, None, None)
    ]
    _check(text, bool(spells), unread, "spells", _SPELLS)
    return spells


def parse_specials(text: str) -> tuple[Special, ...]:
    """A Special Attacks line, then any paragraphs, each headed as `Poison (Ex)`."""
    text = _tidy(text, "special attacks", _SPECIALS)
    unread: list[str] = []
    line, paragraphs = find_paragraphs(text, ())
    entries = list(entries_in(line.strip(" .;"), "attack", unread))
    specials = specials_from(entries, paragraphs, (), unread)
    # A number that was typed to be played must not be dropped.
    unread += [
        f"{each.name} ({each.detail})"
        for each in specials
        if (re.search(r"\dd\d", each.detail) and not _has_dice(each))
        or (re.search(r"(?i)\bdc\b", re.sub(r"\[.*]", "", each.detail)) and each.dc is None)
    ]
    _check(text, bool(specials), unread, "special abilities", _SPECIALS)
    return specials


def _has_dice(special: Special) -> bool:
    return bool(special.dice or special.duration or special.recharge or special.affliction)


def _tidy(text: str, label: str, example: str) -> str:
    if len(text) > MAX_TYPED:
        raise Refusal(f"That is over {MAX_TYPED:,} characters long.", example)
    text = re.sub(rf"(?i)^{label}\b:? ?", "", " ".join(cleaned(text).split()))
    if re.search(r"[()]", re.sub(r"\( *\)", "", without_brackets(text))):
        raise Refusal("A bracket is not closed, or holds too much.", example)
    return "" if text.lower() in ("none", "-") else text


def _check(text: str, found: bool, unread: list[str], what: str, example: str) -> None:
    if unread and "over the limit" in unread[0]:
        raise Refusal(f"That is {unread[0]}.", example)
    if unread or (text and not found):
        part = re.sub(r"^(?:Skills|Spells): ", "", unread[0]) if unread else text
        raise Refusal(f'I could not read "{part[:80]}" in a list of {what}.', example)
