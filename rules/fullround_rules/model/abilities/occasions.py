"""The occasions that a special's paragraph speaks of. A doubtful word counts, since a needless line
on a card costs less than a wrong result."""

import re
from collections.abc import Iterator

from fullround_rules.model.abilities.ability import Occasion
from fullround_rules.model.creatures.attack import ENERGIES
from fullround_rules.model.creatures.printed_abilities import Special
from fullround_rules.model.creatures.sheet import Sheet

_IF = r"\b(?:when|whenever|if|each time|any time|once|upon)\b[^.,]{0,50}"
_ITS_OWN_HARM = r"(?:this\b|the [a-z ]{1,25}'s)"
"""`Constructs are immune to this effect` is about its victims, and is no defence."""
_SAID: dict[Occasion, str] = {
    "struck": r"\b(?:creature|anyone|weapon|opponent|foe|those)s? (?:that |who )?(?:\w+ly )?"
    r"(?:strik|hit(?!s? by)|attack(?!ed)|touch(?!ed)|damag(?!ed)|contact)\w* (?:an?|the|it)\b"
    r"|\bstriking it\b|\bany strike on\b|\bwho deals damage to\b"
    rf"|(?:{_IF}is|every time[^.,]{{0,30}}is|when) (?:struck|hit|damaged) (?:by|with) "
    r"an? (?:\w+ ){0,3}(?:weapon|melee|attack)",
    "shot": r"\branged (?:attacks|weapons)[^.]{0,40}penalty",
    "charge": rf"{_IF}(?<!has )\bcharges\b",
    "cast": r"\b(?:save dc of|caster level checks to penetrate|touch spell|abilities and spells)",
    "initiative": r"\binitiative[^.]{0,60}\b(?:twice|two|natural 20)\b|\btwice[^.]{0,30}initiative"
    r"|\bacts? (?:in|during) (?:the|a) surprise round|(?:never|cannot be|can't be) surprised",
    "first turn": r"\bsurprise round",
    "hurt turn": r"\b(?:gains|has|having) fast healing",
    "damaged": rf"{_IF}(?:(?:takes|suffers|is dealt) [^.]{{0,30}}damage|is damaged)"
    r"|takes? (?:no|half|only half|double|minimum) damage from",
    "falls": rf"{_IF}(?:is (?:slain|killed|destroyed)(?! by)|dies|reduced (?:to|below) 0)"
    r"|when (?:slain|killed|destroyed)",
    "hit": r"\b(?:(?:hits|strikes) (?:a|an|the|with|in)"
    r"|(?:struck|hit|damaged|wounded|injured) by|bitten"
    r"|it (?:hits|strikes|damages)|successful (?:\w+ )?(?:attack|hit|bite)|damage (?:dealt|caused)"
    r"|(?:attacks?|bite|claws?|weapons?|touch|slams?) (?:also )?(?:deals?|inflicts?|ignores?)"
    r"|(?:overcom|bypass|penetrat)\w* (?:\w+ ){0,3}damage reduction|vorpal|adamantine)\b",
    "critical": r"(?:confirms?|scores?|on|with) an? (?:successful |confirmed )?critical",
    "hold": r"\b(?:grappl(?:es|ed|ing)|grapple check|pins|constricts?)\b",
    "attack": r"(?:bonus|penalty) (?:on|to) (?:all |its )?(?:melee |ranged )?attack"
    r"|(?:bonus|penalty) (?:on|to) [^.]{0,40}\battack (?:and damage )?rolls",
    "attacked": r"miss chance|concealment|(?:bonus|penalty) (?:on|to) (?:its )?(?:ac|armor class)\b"
    r"|\battacks? (?:made )?against (?:it|him|her|them)\b|immune to [^.]{0,40}(?:weapon|attack)",
    "spell": r"spells? (?:cast (?:at|on|against)|that targets?|targeting)|targeted by|\breflect"
    r"|spell resistance|attempts to cast"
    rf"|(?:immune|vulnerable) to (?!{_ITS_OWN_HARM})[^.]{{0,40}}(?:spell|effect)",
    "failed save": r"bonus (?:on|to) [^.]{0,40}\bsav(?:es|ing)|\breroll[^.]{0,40}\bsav"
    rf"|immune to (?!{_ITS_OWN_HARM}|further|the (?:same|petri)|that )",
    "turn": r"(?:creature|anyone|those|foe|enem)[^.]{0,60}(?:within \d+ f|adjacent|its turn)"
    r"[^.]{0,80}(?:must|takes?|becomes?)\b"
    r"|\bat the start [^.]{0,30}turn, all creatures|\btargets must [^.]{0,40}save each round",
}
_MANEUVERS = {
    "grapple": r"grappl\w*",
    "trip": r"trip(?:s|ped|ping)?|knocked prone",
    "bull rush": r"bull ?rush\w*",
    "disarm": r"disarm\w*",
    "sunder": r"sunder\w*",
    "overrun": r"overrun\w*",
    "dirty trick": r"dirty tricks?",
    "drag": r"drag",
    "reposition": r"reposition\w*",
    "steal": r"steal (?:combat )?maneuver|stolen",
}
_ANY_MANEUVER = re.compile(r"\bcm[bd]\b|combat maneuver")
_RESISTS = re.compile(
    r"\bcmd\b|maneuver defense|(?:cannot|can't|never) be|\b(?:resist|avoid|immun|escap)"
    r"|\b(?:attempts?|tries|trying) to|\b(?:that|who) (?:\w+ )?grappl|\b(?:is|be|being) grappled"
)
_ATTEMPTS = re.compile(r"bonus|penalty|\bcmb\b|successful|succeeds|wins|in addition|as if|size")
_MEETS_ENERGY = re.compile(
    r"(?:attack|effect|spell|weapon)s? (?:that|which) (?:deal|inflict|cause)|expos|subject"
    r"|\b(?:heal|slow|haste|stagger|vulnerab|susceptib|absorb|split)"
    r"|\b(?:when|whenever|if|any ?time)\b.*\b(?:takes?|struck|hit|suffers?|dealt|damaged)\b"
)
_ELEMENTS = ("acid", "cold", "electricity", "fire")
_ARCANA = {
    "change": _ELEMENTS,
    "summon": ("summon",),
    "metamagic": ("with options",),
    "personal": ("on itself",),
    "undead": ("mind-affecting",),
    **{kind: (kind,) for kind in (*_ELEMENTS, "charm", "compulsion", "polymorph")},
    # A bloodline's name stands in for a bracket that is not printed.
    **dict.fromkeys(("draconic", "elemental"), _ELEMENTS),
    **dict.fromkeys(("abyssal", "celestial"), ("summon",)),
    "aberrant": ("polymorph",),
    "arcane": ("with options",),
    "destined": ("on itself",),
    "fey": ("compulsion",),
    "infernal": ("charm",),
}
_ADDS_TO_A_HIT = re.compile(r"\b(?:damage|sav(?:e|es|ing)|must|becomes?|struck|hit)\b")


def said(special: Special) -> tuple[Occasion, ...]:
    text = special.text.lower()
    return tuple(key for key, pattern in _SAID.items() if text and re.search(pattern, text))


def narrow_occasions(special: Special) -> tuple[str, ...]:
    """The only spells that an arcana changes, or the only damage that splits an ooze."""
    words = f"{special.detail} {special.text}".lower()
    if special.name == "split":
        energies = (
            [kind for kind in ENERGIES if kind in words] if words.strip() else ["electricity"]
        )
        return tuple(f"takes {kind}" for kind in ("weapon", *energies))
    if special.name != "bloodline arcana":
        return ()
    kinds = next((kinds for key, kinds in _ARCANA.items() if key in words), ())
    return tuple(f"casts {kind}" for kind in kinds)


def hinders_attackers(special: Special) -> bool:
    """Whether an aura changes the attack rolls of those who stand in it."""
    return bool(re.search(r"penalty on (?:all )?attack|two d20s", special.text.lower()))


def particulars(special: Special, sheet: Sheet) -> Iterator[str]:
    """Occasions that name a maneuver or an energy: `tries trip`, `suffers trip`, `takes fire`."""
    printed = {(each.stat, each.vs or each.of) for each in sheet.situational}
    for sentence in re.split(r"\. |•", special.text.lower()):
        kinds = [
            kind for kind, words in _MANEUVERS.items() if re.search(rf"\b(?:{words})\b", sentence)
        ]
        if (
            not kinds
            and _ANY_MANEUVER.search(sentence)
            and re.search("bonus|penalty|immun", sentence)
        ):
            kinds = list(_MANEUVERS)
        resists = _RESISTS.search(sentence)
        for kind in kinds:
            if resists and printed.isdisjoint({("cmd", kind), ("immune", kind)}):
                yield f"suffers {kind}"
            if _ATTEMPTS.search(sentence) and not resists and ("cmb", kind) not in printed:
                yield f"tries {kind}"
        if special.section in ("defence", "quality") and _MEETS_ENERGY.search(sentence):
            yield from (f"takes {kind}" for kind in ENERGIES if re.search(rf"\b{kind}\b", sentence))


def own_weapons(special: Special, sheet: Sheet) -> Iterator[str]:
    """`hits with filament`, for a paragraph that describes the attack of that name."""
    if _ADDS_TO_A_HIT.search(special.text.lower()):
        names = (attack.name for routine in sheet.routines for attack in routine)
        yield from (f"hits with {name}" for name in names if describes(special, name))


def named_weapons(special: Special, sheet: Sheet) -> Iterator[str]:
    """`hits with slam`, for a special attack whose paragraph speaks of the slam's harm."""
    sentences = special.text.lower().split(". ") if special.section == "attack" else []
    harmful = " ".join(each for each in sentences if re.search("damage|drain", each))
    for name in dict.fromkeys(attack.name for routine in sheet.routines for attack in routine):
        if re.search(rf"\b{re.escape(name.lower())}", harmful):
            yield f"hits with {name}"


def describes(special: Special, weapon: str) -> bool:
    return special.name.removesuffix("s") == weapon.lower().removesuffix("s")
