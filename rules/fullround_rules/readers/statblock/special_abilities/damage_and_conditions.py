"""Amounts of damage, conditions and durations, as the text of an ability words them."""

import re

from fullround_rules.model.creatures.attack import PHYSICAL
from fullround_rules.model.creatures.printed_abilities import Harm
from fullround_rules.model.modifier import SCORES
from fullround_rules.model.syntax.defences import ENERGY_WORDS

DICE = r"[1-9]\d?d(?:100|[1-9]\d?)(?!\d)(?: ?[+-] ?\d{1,3}(?![\dd]))?"
AMOUNT = rf"(?:{DICE}|\d{{1,3}})"
DURATION = rf"(?:{AMOUNT}|one) (?:round|minute|hour|day|week)s?\b"
_KINDS = {
    **ENERGY_WORDS,
    **{word: word for word in (*PHYSICAL, "nonlethal", "bleed")},
    **{score: score[:3] for score in SCORES},
    **{score[:3]: score[:3] for score in SCORES},
    "energy": "",
    "elect.": "electricity",
    "elect": "electricity",
    "elec.": "electricity",
    "neg. energy": "negative",
}
KIND = "|".join(map(re.escape, sorted(_KINDS, key=len, reverse=True)))
_DAMAGE = re.compile(
    rf"\+?({AMOUNT})( points?(?: of)?)?(?: (permanent|temporary))?"
    rf"(?: ({KIND}))?(?: (damage|drain))?"
)
_LEVELS = re.compile(rf"({AMOUNT}|one|two) (?:negative )?levels?")
_CONDITIONS = {
    "asleep": "",
    "blinded": "blind|blindness",
    "confused": "confusion",
    "cowering": "cower|cowers",
    "dazed": "daze",
    "dazzled": "",
    "deafened": "deaf|deafness",
    "entangled": "",
    "exhausted": "exhaustion",
    "fascinated": "",
    "fatigued": "fatigue",
    "frightened": "",
    "nauseated": "nausea",
    "panicked": "",
    "paralysed": "paralyzed|paralysis",
    "petrified": "petrification|turn to stone|turned to stone|turns to stone",
    "prone": "knocked prone",
    "shaken": "",
    "sickened": "",
    "slow": "slowed",
    "staggered": "",
    "stunned": "stun",
    "unconscious": "unconsciousness|sleep",
}
_CONDITION_WORDS = {
    word: name for name, words in _CONDITIONS.items() for word in (name, *words.split("|")) if word
}
CONDITION = "|".join(sorted(_CONDITION_WORDS, key=len, reverse=True))
_IMPOSED = re.compile(
    rf"(?:(?:target is|fall) )?(permanent(?:ly)? )?({CONDITION})( permanently)?"
    rf"(?: (?:for )?({DURATION}))?"
)
_NUMBERS = {"one": "1", "two": "2"}


def amount_of_damage(text: str) -> str | None:
    """One whole amount in lower case, such as `1d4 points of wisdom drain`, as it is typed."""
    if levels := _LEVELS.fullmatch(text):
        count = _NUMBERS.get(levels[1], levels[1].replace(" ", ""))
        return f"{count} negative level{'s' * (count != '1')}"
    found = _DAMAGE.fullmatch(text)
    # A bare number could be anything.
    if not found or not ("d" in found[1] or found[4] or found[5]):
        return None
    kind = _KINDS.get(found[4], "")
    if found[5] == "drain" or found[3] == "permanent":
        if not any(score[:3] == kind for score in SCORES):
            return None
        kind += " drain"
    return f"{found[1].replace(' ', '')} {kind}".strip()


def condition_imposed(text: str) -> tuple[str, str | None] | None:
    """A condition and its duration, if the lower-case text is no more than that."""
    found = _IMPOSED.fullmatch(text)
    if not found:
        return None
    lasting = "permanent" if found[1] or found[3] else found[4] and duration_of(found[4])
    return _CONDITION_WORDS[found[2]], lasting


def duration_of(text: str) -> str:
    return re.sub(r" ?([+-]) ?", r"\1", text).replace("one ", "1 ")


def read_harm(text: str) -> Harm | None:
    """An affliction's effect. None unless all of it is understood."""
    text = re.sub(r" ?\([^()]*\)", "", text).strip(" .,")
    if text in ("none", "0"):
        return Harm()
    amounts, conditions = [], []
    for part in re.split(r",? (?:and|plus) |, ", text):
        if amount := amount_of_damage(part):
            amounts.append(amount)
        elif condition := condition_imposed(part):
            conditions.append(condition)
        else:
            return None
    if len(conditions) > 1:
        return None
    return Harm(", ".join(amounts) or None, *(conditions[0] if conditions else (None, None)))


def first_dice(damage: str | None) -> str | None:
    found = re.match(DICE, damage or "")
    return found[0] if found else None
