"""Feats, and bonuses against a kind of foe."""

import re
from typing import Literal

from fullround_rules.model.modifier import Modifier
from fullround_rules.readers.statblock.layout.blocks import Block
from fullround_rules.readers.statblock.layout.fields import without_brackets

_MAX_FEAT = 80
_MAX_TEXT = 4000
# Superscripts that mark a bonus feat or its book, glued on by copying.
_SUPERSCRIPT = re.compile(r"(?:(?<=[a-z)])| (?=[BM]\b))(?:B|M|APG|ACG|ARG|U[CMEI]|OA|ISWG)\b")
_DESCRIBED = re.compile(r"(?m)^ {0,4}([A-Z][\w' ()-]{2,60}?)(?::| -) (?=(?:\S+ ){5})")
_AGAINST = r"(?:vs\.?|versus|against) ([a-z][a-z ]{1,60})"
_ANY_BONUS = re.compile(rf"\+(\d\d?) (?:[a-z]+ ){{0,5}}?{_AGAINST}")
_AC_BONUS = re.compile(rf"\+(\d\d?) (?:(?:[a-z]+ ){{0,3}}ac|dodge(?: bonus)?) {_AGAINST}")
_ATTACK_BONUS = re.compile(rf"\+(\d\d?) (?:[a-z]+ ){{0,3}}attacks?(?: rolls)? {_AGAINST}")
_FORTIFICATION = {"25": "light", "50": "moderate", "75": "heavy", "medium": "moderate"}
_FORTIFICATION |= {grade: grade for grade in _FORTIFICATION.values()}
_FORTIFIED = re.compile(r"\b(?:(light|moderate|medium|heavy) )?fortification(?: \(?(\d+)%)?")
_NEGATES = re.compile(r"\b(\d\d)% chance to (?:negate|ignore) critical")
_FORTIFIED_ARMOUR = re.compile(
    r"\b(light|moderate|heavy) fortification\b|\bfortification(?: \(|, )(light|moderate|heavy)\b"
)
NOT_FOES = re.compile(r"trap|attack|ray|spell|ranged|melee|critical|charg|trip|target")


def read_feats(block: Block) -> tuple[str, ...]:
    lines = (_listed(block, name) for name in ("feats", "epic feats"))
    line = _SUPERSCRIPT.sub("", ", ".join(filter(None, lines)))
    line = re.sub(r"\bImp\. ", "Improved ", line)
    line = line[: len(re.split(r"\.(?: |$)| CR ?\d", without_brackets(line))[0])]
    if re.match(r"(?i)\(?same as\b", line):
        block.unread.append(f"Feats: {line}")
        line = ""
    # `Skills and Feats:` lists the skills first, each with its bonus.
    line = re.sub(r"^[^;]*[+-]\d+\)?; ", "", line)
    commas = [comma.start() for comma in re.finditer("[,;]", without_brackets(line))]
    feats = [
        re.sub(r"^and | ?\[\w{1,5}]$| [-+](?:/-)?\d.*", "", line[start + 1 : end].strip().lower())
        for start, end in zip([-1, *commas], [*commas, None], strict=True)
    ]
    # Older Hero Lab writes `Weapon Focus: Longsword`.
    feats = [re.sub(r"(?::| -) ([^()]+)$", r" (\1)", feat) for feat in feats]
    abilities = " ".join(block.all("saves", "defences", "qualities")).lower()
    for ability in ("evasion", "uncanny dodge"):
        if re.search(rf"\b{ability}\b", abilities):
            feats.append(ability)
        if f"improved {ability}" in abilities:
            feats.append(f"improved {ability}")
    feats += ["no reflex save"] * bool(re.search(r"\bref -(?! ?\d)", abilities))
    feats += _defensive_abilities(block, abilities)
    feats = [feat.replace("point blank", "point-blank") for feat in feats]
    return tuple(dict.fromkeys(f for f in feats if f[:1].isalpha() and len(f) <= _MAX_FEAT))


def _defensive_abilities(block: Block, abilities: str) -> list[str]:
    """Defensive abilities that are simply present or absent, and so are stored as feats."""
    bare = without_brackets(abilities)
    senses = " ".join(block.all("init", "senses")).lower()
    attacks = without_brackets(" ".join(block.all("special attacks")).lower())
    found = re.findall(r"\b(?:negative energy affinity|all-around vision|blindsight)\b", bare)
    found += re.findall(r"\b(?:all-around vision|blindsight)\b", senses)
    found += re.findall(r"(?<!orc )\bferocity\b", f"{bare}; {attacks}")
    if re.search(r"natural cunning|never (?:\w+ ){0,2}flat-footed", f"{bare} {block.first('ac')}"):
        found.append("never flat-footed")
    grades = [
        _FORTIFICATION.get(percent or grade or "50")
        for grade, percent in _FORTIFIED.findall(abilities)
    ]
    grades += [_FORTIFICATION.get(percent) for percent in _NEGATES.findall(abilities)]
    gear = " ".join(block.all("gear")).lower()
    grades += [before or after for before, after in _FORTIFIED_ARMOUR.findall(gear)]
    best = next((grade for grade in ("heavy", "moderate", "light") if grade in grades), None)
    return [*found, f"{best} fortification"] if best else found


def _listed(block: Block, name: str) -> str:
    """The feats as a comma-separated list, even if a player gave each a line or a description."""
    value = next((value.strip() for field, value in block.fields if field == name), "")
    described = _DESCRIBED.findall(value)
    if len(described) > 1 and _DESCRIBED.match(value):
        return ", ".join(described)
    if value.count("\n") > 1 and not re.search("[,;]", without_brackets(value)):
        value = re.sub(r"\n(?=[A-Z])", ", ", value)
    return " ".join(value.split())


def read_versus(block: Block) -> tuple[Modifier, ...]:
    text = "; ".join(block.all("defences", "qualities", "special attacks")).lower()[:_MAX_TEXT]
    found = [
        *_bonuses("ac", _ANY_BONUS, block.first("ac").lower()[:400]),
        *_bonuses("ac", _AC_BONUS, text),
        *_bonuses("attack", _ATTACK_BONUS, text),
    ]
    if enemies := re.search(r"favou?red enem(?:y|ies) \(([^()]{1,300})\)", text):
        for foe, amount in re.findall(r"([a-z][a-z ]*) \+(\d\d?)", enemies[1]):
            found.append(Modifier("attack", int(amount), vs=_singular(foe)))
            found.append(Modifier("damage", int(amount), vs=_singular(foe)))
    # 3.5's, which gives nothing on attack rolls.
    for foe, amount in re.findall(r"favou?red enemy ([a-z][a-z ]{1,30}?) \(?\+(\d\d?)", text):
        found.append(Modifier("damage", int(amount), vs=_singular(foe)))
    return tuple(dict.fromkeys(found))


def _bonuses(stat: Literal["ac", "attack"], pattern: re.Pattern[str], text: str) -> list[Modifier]:
    return [
        Modifier(stat, int(found[1]), _type_in(found[0]), vs=_singular(foe))
        for found in pattern.finditer(text)
        for foe in re.split(" and | or ", found[2])
        if foe.strip() and not NOT_FOES.search(foe)
    ]


def _type_in(bonus: str) -> str:
    # A dwarf's or a gnome's hatred, which stacks with a favoured enemy of the same kind.
    if "racial attack" in bonus or re.match(r"\+1 (?:racial bonus )?on attack", bonus):
        return "racial"
    return "deflection" if "deflect" in bonus else "dodge" if "dodge" in bonus else "untyped"


def _singular(foe: str) -> str:
    foe = re.sub(r"(?<!monstrous) (humanoids?|opponents|creatures|foes|subtype)$", "", foe.strip())
    return re.sub(r"ve[sn]$", "f", foe).removesuffix("s")
