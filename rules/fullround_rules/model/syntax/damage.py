"""Reading an amount of damage and its types, as someone types them."""

import difflib
import re
from functools import lru_cache

from fullround_rules.dice.notation import split_expression
from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.attack import ALIGNMENTS, ENERGIES, MATERIALS, PHYSICAL, Damage
from fullround_rules.model.modifier import SCORES

DAMAGE_KINDS = (*ENERGIES, *PHYSICAL, *MATERIALS, *ALIGNMENTS, "magic", "nonlethal", "precision")
_SYNONYMS = {
    "sneak": "precision",
    "electrical": "electricity",
    "lightning": "electricity",
    "shock": "electricity",
    "fireball": "fire",
    "flame": "fire",
    "flaming": "fire",
    "frost": "cold",
    "non-lethal": "nonlethal",
    "subdual": "nonlethal",
}
NEGATIVE_LEVEL = "negative level"
_SCORE_WORDS = {word: score for score in SCORES for word in (score, score[:3])}
_SCORE_DAMAGE = re.compile(
    rf"(?:points? (?:of )?)?(?:temporary |permanent )?({'|'.join(_SCORE_WORDS)})"
    r"(?: damage| dmg|( drain))?"
)
_FILLERS = ("attack", "damage", "dmg", "energy", "untyped")
_MAX_PARTS = 8
_EXAMPLE = "2d6 fire, 1d6 cold"


def is_hit_points(damage: Damage) -> bool:
    """Whether the damage is to hit points, and not ability damage, drain or a negative level."""
    return damage.kind != NEGATIVE_LEVEL and damage.kind.removesuffix(" drain") not in SCORES


@lru_cache(maxsize=1024)
def read_damage(text: str) -> tuple[Damage, ...]:
    """`6d6 fire`, or several kinds: `2d6 sneak, 1d6 fire` or `1d8 + 1d6[fire]`."""
    parts = [part for part in _parts(text.lower()) if part.strip()]
    if not 1 <= len(parts) <= _MAX_PARTS:
        raise Refusal(
            f"Give 1 to {_MAX_PARTS} amounts, each with its type if it has one.", _EXAMPLE
        )
    return tuple(map(_damage, parts))


def _parts(text: str) -> list[str]:
    breaks = [",", r"\bplus\b", r"\band\b(?= *[0-9])", r"(?<=[a-z]{3}) *\+"]
    if "[" in text:
        breaks.append(r"\+(?= *[0-9]*d[0-9%])")
    return re.split("|".join(breaks), text)


def _damage(part: str) -> Damage:
    labels = re.findall(r"\[([^\[\]]*)\]", part)
    part = re.sub(r"\[[^\[\]]*\]", "", part).strip().removeprefix("+")
    if word_first := re.fullmatch(r"([a-z][a-z -]{2,}?) +\+?([0-9]*d?[0-9].*)", part):
        part = f"{word_first[2]} {word_first[1]}"
    part, *against = re.split(r" (?:vs\.?|versus|against) ", part, maxsplit=1)
    expression, words = split_expression(part)
    if lost := _SCORE_DAMAGE.fullmatch(" ".join([*labels, words]).strip()):
        return Damage(expression.text, _SCORE_WORDS[lost[1]] + (lost[2] or ""))
    if re.fullmatch(r"(?:neg(?:ative)?\.? levels?|levels?|energy drain)", words.strip()):
        return Damage(expression.text, NEGATIVE_LEVEL)
    if len(labels) > 1 or any(character.isdigit() for character in words):
        raise Refusal("Put a comma between amounts of different types.", _EXAMPLE)
    kinds = (_kind(word) for word in " ".join([*labels, words]).split() if word not in _FILLERS)
    return Damage(expression.text, " ".join(kinds), against[0].strip() if against else None)


def _kind(word: str) -> str:
    """A word's damage type. An unknown word (`holy`) is a label; a misspelt type is refused."""
    if word in _SYNONYMS or word in DAMAGE_KINDS:
        return _SYNONYMS.get(word, word)
    begun = [kind for kind in DAMAGE_KINDS if len(word) >= 4 and kind.startswith(word)]
    if len(begun) == 1:
        return begun[0]
    if close := difflib.get_close_matches(word, (*ENERGIES, *PHYSICAL), 1, 0.75):
        raise Refusal(f"I don't know the damage type “{word}”. Did you mean {close[0]}?", _EXAMPLE)
    return word
