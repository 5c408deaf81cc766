"""The words after "vs.", as the kinds that rolls carry."""

import re

from fullround_rules.model.against import EFFECT_KINDS, MANEUVERS

_SYNONYMS = {
    **dict.fromkeys(("spell-like", "spell like", "sla", "magic"), "spell"),
    **dict.fromkeys(("grappling", "grappled", "start grapple"), "grapple"),
    **dict.fromkeys(("tripping", "tripped"), "trip"),
    **dict.fromkeys(("bull rushes", "bull rushed", "bullrush"), "bull rush"),
    **dict.fromkeys(("mind affecting", "mind-influencing"), "mind-affecting"),
    "disarmed": "disarm",
    "stun": "stunning",
    "chaos": "chaotic",
    "law": "lawful",
    "negative energy": "negative",
    "positive energy": "positive",
    "channeled energy": "channel",
}
_FILLER = re.compile(
    r"^(?:all|to|when|on|being) "
    r"| (?:effects?|abilit(?:y|ies)|attacks?|attempts?|checks?|maneuvers?|weapons?|only"
    r"|opponents|creatures|foes)\b"
)
_KNOWN = EFFECT_KINDS | set(MANEUVERS)


def read_kinds(words: str) -> tuple[str, ...]:
    """`poisons, spells and spell-like abilities` is `poison` and `spell`.

    A phrase that is no known kind, such as `undead spells`, is kept whole.
    """
    tidy = " ".join(words.lower().replace("–", "-").split())
    tidy = re.sub(r",? (?:and|or)$", "", tidy)
    # `enchantment spells and effects` is one kind.
    tidy = re.sub(r"(?<=[a-z]) spells (?:and|or) effects", "", tidy)
    tidy = re.sub(r"start (?:and|or) maintain (?:a )?grapple", "grapple", tidy)
    phrases = re.split(r",? (?:and|or) |, ?|/", tidy)
    kinds = [_kind(phrase.strip(" .,")) for phrase in phrases if phrase.strip(" .,")]
    # In `undead spells and spell-like abilities`, the first word limits both.
    if "spell-like" in tidy and any(kind.endswith(" spells") for kind in kinds):
        kinds = [kind for kind in kinds if kind != "spell"]
    return tuple(dict.fromkeys(kinds))


def _kind(phrase: str) -> str:
    bare = _FILLER.sub("", phrase)
    for form in (bare, bare.removesuffix("s")):
        if (kind := _SYNONYMS.get(form, form)) in _KNOWN or form in _SYNONYMS:
            return kind
    return bare
