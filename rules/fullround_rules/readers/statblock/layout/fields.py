"""Find a text's labelled fields. Line breaks are no guide, since a paste may have none."""

import re
from itertools import takewhile
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

MAX_VALUE = 2500
_MAX_TACTICS = 4000
ATTACK_LINES = ("melee", "ranged", "attack", "full attack")

_NUMBER = r"[\s:=]{0,9}[+-]? ?\d"
_ANY = ""
_COLON = r"\s?[:\t]"
# Dexterity next, or all the rest in any order: `Str 22, Con 18` is only a note on rage.
_OTHER_SCORES = r"[^a-z]{0,24}dex|(?:[^a-z]{0,24}(?:dex|con|int|wis|cha)[a-z]{0,9}){5}"
# Each row: the field, its labels, and what must follow for the words to count as a label.
_LABELS = (
    ("init", "Init|Init.|Initiative", _NUMBER),
    ("ac", "AC|Armor Class|Armour Class", r"[\s:=]{0,9}(?:AC )?-?\d"),
    ("hp", "hp|Hit Points", r"[\s:=]{0,9}\d"),
    ("hit dice", "Hit Dice|HD", r"[\s:=]{0,9}\(?\d"),
    ("saves", "Saves|Saving Throws|SV", r"[\s:]{0,9}(?i:fort)"),
    ("saves", "Fort|Fortitude", _NUMBER),
    ("defences", "DR|Damage Reduction|Regeneration|Fast Healing", _NUMBER),
    ("defences", "Defensive Abilities|Immune|Immunities|Resist|Resistances", _ANY),
    ("defences", "Weakness|Weaknesses|Vulnerable|Vulnerability|Vulnerabilities", _ANY),
    ("qualities", "Special Qualities|Special Quality|Special Qualitiy|SQ", _ANY),
    ("speed", "Speed|Spd", r"[\s:]{0,9}(?i:\d|fly|swim|burrow|climb|walk)"),
    ("melee", "Melee", _ANY),
    ("ranged", "Ranged", _ANY),
    ("attack", "Attack|Attacks|Atk", _ANY),
    ("full attack", "Full Attack|Full Atk", _ANY),
    ("damage", "Damage", r"\s?:"),
    ("special attacks", "Special Attacks|Special Attack|SA|Atk Options|Attack Options", _ANY),
    ("spells", "Spell-Like Abilities|Spells Known|Spells Prepared", _ANY),
    # Without a caster level after it, this label is part of a feat's name.
    ("spells", "Spell-Like Ability", r"\s?\(CL"),
    ("spells", "Extracts Prepared|Extracts Known|Psychic Magic|Psi-Like Abilities", _ANY),
    ("spells", "Powers Known|Talents Known|Spells", r"\s?[:(]"),
    ("abilities", "Abilities|Ability Scores", r"[\s:]{0,9}(?i:str)"),
    ("abilities", "Str|Strength", rf"[\s:]{{0,9}}(?:\d|-|Ø)(?i:{_OTHER_SCORES})"),
    ("bab", "Base Atk|Base Atk.|Base Attack|Base Attack Bonus|BAB", _NUMBER),
    ("bab", "Base Attack/Grapple|Base Atk/Grapple|Base Atk/Grp|BAB/Grapple|BAB/Grp", _ANY),
    ("grapple", "Grp|Grapple", _NUMBER),
    ("cmb", "CMB", _ANY),
    ("cmd", "CMD", _ANY),
    ("feats", "Feats", _ANY),
    ("epic feats", "Epic Feats", _ANY),
    ("skills", "Skills", _ANY),
    ("senses", "Senses|Defense|Defenses|Defence|Languages", _ANY),
    ("aura", "Aura", _ANY),
    ("other", "Space|Reach|Face", r"[\s:]{0,9}\d"),
    ("other", "Space/Reach|Face/Reach|Face and Reach", r"[\s:]{0,9}\d|:"),
    ("special actions", "Special Actions|Offensive Abilities", _ANY),
    ("gear", "Combat Gear|Other Gear|Gear|Possessions|Equipment", _ANY),
    ("gear", "Offensive Gear|Defensive Gear", _ANY),
    ("alignment", "Alignment", _ANY),
    ("other", "Offense|Offence|Traits|Level Adjustment", _ANY),
    ("cr", "Challenge Rating", _ANY),
    ("tactics", "Tactics|Before Combat|During Combat|Morale|Base Statistics", _ANY),
    ("statistics", "Statistics", r"(?!\s+(?i:are|is)\b)"),
    ("prose", "Special Abilities|Ecology|Environment|Organization|Treasure|Advancement", _ANY),
    ("prose", "Description|Combat", _COLON),
)
_MEANINGS = {
    label.lower(): (name, re.compile(follows))
    for name, labels, follows in _LABELS
    for label in labels.split("|")
}
_LABEL = re.compile(
    "(?<![A-Za-z])(?:"
    + "|".join(
        re.escape(label).replace(r"\ ", r"\s{1,3}")
        for label in sorted(_MEANINGS, key=len, reverse=True)
    )
    + ")"
)
_LOWER_CASE = str.maketrans(ascii_uppercase, ascii_lowercase)
_BRACKETS = re.compile(r"\((?:[^()]|\([^()]{0,200}\)){0,400}+\)")
# These labels are the first word of their value.
_KEPT = ("fort", "fortitude", "str", "strength")
_TYPED_IN_LOWER_CASE = ("ac", "hp", "init", "bab", "hd", "fort", "str", "dr")
_OFTEN_GLUED = ("combat gear", "other gear", "special attacks", "defensive abilities")
_SECTIONS = ("defense", "offense", "statistics", "ecology", "special abilities")
# Labels that also occur in feats and qualities: Alignment Channel, Shatter Defenses.
_ALSO_IN_FEATS = ("alignment", "defense", "defenses", "aura", "senses", "tactics", "morale")
_NUMBERS_ONLY = ("init", "ac", "hp", "hit dice", "speed", "bab", "cmb", "cmd", "abilities")
_A_WEAPON = re.compile(r"\s(?!touch|attack)[\w +'-]{0,40}[a-z]\s[+-]\d[\d/+-]{0,30}\s\(?\d+d\d")
_AN_ATTACK = re.compile(r"[^.;]{0,80}?(?:[+-]\d[^.;()]{0,40}\(|\(\d+d\d)")
_ALL_SCORES = re.compile(r"(?:[^A-Za-z]{1,24}(?i:dex|con|int|wis|cha)){5}\D{1,3}\d+\s+Base At")
_ANOTHER_CREATURE = re.compile(r"CR ?\d[\s\S]{0,200}\bXP\b")


class Field(NamedTuple):
    name: str
    start: int
    """Where the field's label starts."""
    value_start: int
    end: int


def without_brackets(text: str) -> str:
    """The text with brackets' contents blanked, at the same length, so that searches skip them."""
    return _BRACKETS.sub(lambda aside: "(" + " " * (len(aside[0]) - 2) + ")", text)


def find_fields(text: str) -> list[Field]:
    labels: list[tuple[str, int, int]] = []
    current, opened = "", 0
    for match in _LABEL.finditer(without_brackets(text).translate(_LOWER_CASE)):
        start, end = match.span()
        key = " ".join(match[0].split())
        name = _label_at(text, start, end, key, current)
        if name is None:
            continue
        if current == "tactics" and not _ends_tactics(text, name, opened, start, end):
            continue
        current, opened = name, start
        labels.append((name, start, start if key in _KEPT or name == "defences" else end))
    labels = [label for at, label in enumerate(labels) if not _is_stray(text, labels, at)]
    ends = [start for _, start, _ in labels[1:]] + [len(text)]
    return [Field(*label, end) for label, end in zip(labels, ends, strict=False)]


def _is_stray(text: str, labels: list[tuple[str, int, int]], at: int) -> bool:
    """A label in the middle of an attack line is a slip, if the creature has that label again."""
    name, start, _ = labels[at]
    if not at or labels[at - 1][0] not in ATTACK_LINES or name not in (*_NUMBERS_ONLY, "saves"):
        return False
    if text[max(0, start - 5) : start].endswith((" or ", " and ")):
        return True
    later = takewhile(lambda each: each != "ac", (each[0] for each in labels[at + 1 : at + 20]))
    return name in ("bab", "cmb", "cmd") and text[start - 1] != "\n" and name in later


def _label_at(text: str, start: int, end: int, key: str, current: str) -> str | None:
    name, follows = _MEANINGS[key]
    written, after = " ".join(text[start:end].split()), text[end : end + 1]
    at_line_start = text[start - 1 : start] in ("", "\n")
    has_colon = ":" in text[end : end + 2] or (at_line_start and after == "\t")
    stands_out = has_colon or (key in _SECTIONS and at_line_start and after == "\n")
    if written[0].islower() and not stands_out and not _is_typed(text, end, key, current):
        return None
    if name == "damage" and current not in ("attack", "full attack"):
        return None
    # Copying from a page can glue a value to its label: `Meleebite +3`, `Combat Gearpotion`.
    glued = name in ("melee", "ranged") or key in _OFTEN_GLUED
    new_word = after.isupper() and (written[-1].islower() or text[end + 1 : end + 2].islower())
    if after.isalpha() and not glued and not new_word:
        return None
    if after in (",", ";", "'") or not follows.match(text, end):
        return None
    if not has_colon and key in _ALSO_IN_FEATS and current in ("feats", "qualities"):
        return None
    if key == "aura" and not at_line_start and current in ("special attacks", "aura"):
        return None
    if key == "traits" and current not in ("feats", "skills"):
        return None
    # `Saves: Fort: +3` is one field.
    if name == current and key in _KEPT:
        return None
    return name if has_colon and name != "defences" else _in_context(text, end, name, current)


def _is_typed(text: str, end: int, key: str, current: str) -> bool:
    """Whether a label in lower case was typed by hand, and is not a word of a sentence."""
    if key in _TYPED_IN_LOWER_CASE:
        return True
    name = _MEANINGS[key][0]
    if name in ("melee", "ranged", "attack"):
        names_weapon = _A_WEAPON.match(text, end)
        return bool(names_weapon) and current in (*_NUMBERS_ONLY, "saves", "melee")
    return name != current and name in _NUMBERS_ONLY and current in (*_NUMBERS_ONLY, "saves")


def _in_context(text: str, end: int, name: str, current: str) -> str | None:
    """Tell a label from the same word in a value, such as the feat Spring Attack."""
    if name == current and name in ("saves", "abilities", "ac"):
        return None
    if name == "defences":
        return None if current in ("qualities", "feats", "skills", "spells", "prose") else name
    if name == "attack":
        return name if current in ("bab", "grapple", "ac", "hp", "speed") else None
    if name in ("melee", "ranged"):
        if current in ("attack", "full attack") or re.match(
            r"\s*(\(|[Tt]ouch \()", text[end : end + 9]
        ):
            return None
        if current in ("feats", "skills", "prose", "qualities") and not _AN_ATTACK.match(text, end):
            return None
    if name in ("hp", "hit dice") and re.search(r"\d ?(hp|HD)$", text[max(0, end - 4) : end]):
        # `25 hp 30 hp` counts things, but `AC 15 hp 30` is two fields.
        return name if current in ("ac", "init", "hit dice", "hp", "") else None
    return name


def _ends_tactics(text: str, name: str, opened: int, start: int, end: int) -> bool:
    """Tactics quote a second set of numbers, so labels count again only after them."""
    return (
        name in ("statistics", "prose", "hit dice")
        or start - opened > _MAX_TACTICS
        or (name == "abilities" and bool(_ALL_SCORES.match(text, end)))
        or (
            name == "init" and bool(_ANOTHER_CREATURE.search(text, max(opened, start - 400), start))
        )
    )
