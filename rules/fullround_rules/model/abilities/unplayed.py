"""What a sheet holds that does not play by itself, and on which occasions it could matter."""

import re
import tomllib
from collections.abc import Iterator
from importlib.resources import files
from typing import Literal, NamedTuple

from fullround_rules.model.abilities.ability import Occasion
from fullround_rules.model.abilities.catalogue import CATALOGUE, named
from fullround_rules.model.abilities.innate import weapon_qualities
from fullround_rules.model.abilities.specials import Played, played_specials
from fullround_rules.model.against import MANEUVERS
from fullround_rules.model.creatures.attack import ENERGIES, PHYSICAL
from fullround_rules.model.creatures.printed_abilities import Section, Special
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.syntax.modifiers import immunity_name

LISTED: dict[Occasion | Literal["never"], list[str]] = tomllib.loads(  # type: ignore[assignment]
    (files("fullround_rules.data") / "occasions.toml").read_text("utf-8")
)
_PLAYED_IMMUNITIES = frozenset(
    (
        *(n for kind in CATALOGUE.values() for a in kind.values() for n in (a.id, *a.tags)),
        *(f"{trait} traits" for trait in CATALOGUE["trait"]),
        *(*ENERGIES, *PHYSICAL, *MANEUVERS, "magic", "weapon damage", "nonlethal", "surprise"),
        *("critical hits", "precision", "flanking", "ability damage", "ability drain", "aging"),
    )
)
_LISTS_OF_POWERS = re.compile(r"rage powers?|rogue talents?|advanced talents?")
_IF = r"\b(?:when|whenever|if|each time|any time|once|upon)\b[^.,]{0,50}"
_SAID: dict[Occasion, str] = {
    "struck": r"\b(?:creature|anyone|weapon|opponent|foe|those)s? (?:that |who )?(?:\w+ly )?"
    r"(?:strik|hit(?!s? by)|attack(?!ed)|touch(?!ed)|damag(?!ed))\w* (?:an?|the|it)\b"
    rf"|{_IF}is (?:struck|hit) (?:by|with) an? (?:\w+ )?(?:weapon|melee|attack)",
    "damaged": rf"{_IF}(?:(?:takes|suffers|is dealt) [^.]{{0,30}}damage|is damaged)"
    r"|takes? (?:no|half|only half|double|minimum) damage from",
    "falls": rf"{_IF}(?:is (?:slain|killed|destroyed)(?! by)|dies|reduced to 0)"
    r"|when (?:slain|killed|destroyed)",
    "hit": r"\b(?:hits (?:a|an|the|with|in)|(?:struck|hit|damaged|wounded|injured) by|bitten"
    r"|it (?:hits|strikes|damages)|successful (?:\w+ )?(?:attack|hit|bite)|damage (?:dealt|caused)"
    r"|(?:attacks?|bite|claws?|weapons?|touch|slams?) (?:also )?(?:deals?|inflicts?|ignores?)"
    r"|(?:overcom|bypass|penetrat)\w* (?:\w+ ){0,3}damage reduction|vorpal|adamantine)\b",
    "critical": r"(?:confirms?|scores?|on|with) an? (?:successful |confirmed )?critical",
    "hold": r"\b(?:grappl(?:es|ed|ing)|grapple check|pins|constricts?)\b",
    "attack": r"(?:bonus|penalty) (?:on|to) (?:all |its )?(?:melee |ranged )?attack",
    "attacked": r"miss chance|concealment|(?:bonus|penalty) (?:on|to) (?:its )?ac\b",
    "spell": r"spells? (?:cast (?:at|on|against)|that targets?|targeting)|targeted by|\breflect"
    r"|spell resistance|(?:immune|vulnerable) to [^.]{0,40}(?:spell|effect)",
    "failed save": r"bonus on (?:all )?(?:\w+ )?sav",
    "turn": r"(?:creature|anyone|those|foe|enem)[^.]{0,60}(?:within \d+ f|adjacent|its turn)"
    r"[^.]{0,80}(?:must|takes?|becomes?)\b",
}
_TAKES_AN_ACTION = re.compile(
    r"(?:standard|full-round|move|swift) action|(?:once|times) (?:per|a|every) "
)
_NAMED_AS_AN_ACTION = re.compile(r"^(?:summon|dominate|animate) |\b(?:rays?|song|bolt|at will)$")
_A_WEAKNESS = re.compile(r"susceptib|vulnerab|sunlight|aversion|immun")
_IN_THE_TOTALS = re.compile(r"(?:included|reflected|calculated|factored) in")
_BY_SECTION: dict[Section, tuple[Occasion, ...]] = {
    "attack": ("hit",),
    "aura": ("turn",),
    "defence": ("attacked", "spell"),
    "quality": (),
}


class Unplayed(NamedTuple):
    name: str
    occasions: tuple[Occasion, ...]
    state: Literal["unplayed", "partly", "waiting"] = "unplayed"
    """A `waiting` ability is played, but only when the table says whom it reaches."""


def unplayed(sheet: Sheet) -> Iterator[Unplayed]:
    lists = (each.detail for each in sheet.specials if _LISTS_OF_POWERS.fullmatch(each.name))
    powers = (name for detail in lists for name in re.split(r" ?[,;(\[+\d] ?", detail.lower()))
    for name in (*sheet.feats, *powers):
        if occasions := _listed(name):
            yield Unplayed(name, occasions)
    for name in dict.fromkeys(attack.name for routine in sheet.routines for attack in routine):
        for quality, _ in weapon_qualities(name):
            if quality.reminder:
                yield Unplayed(quality.shown, (quality.reminder,), "partly")
    for immunity in sheet.immunities:
        if immunity_name(immunity) not in _PLAYED_IMMUNITIES:
            yield Unplayed(f"immunity to {immunity}", ("spell", "failed save"))
    if "immunity to magic" not in (each.name for each in sheet.specials) and (
        "magic" in sheet.immunities
    ):
        yield Unplayed("immunity to magic", ("spell",), "partly")
    for played in played_specials(sheet):
        if played.special.name not in LISTED["never"]:
            yield from (each for each in _of_special(played, sheet) if each.occasions)


def is_a_note(special: Special) -> bool:
    """Whether a reader made the special, to keep a printed thing that it could not apply."""
    return special.name.startswith(("part of ", "conditional "))


def _listed(name: str) -> tuple[Occasion, ...]:
    return tuple(key for key, names in LISTED.items() if key != "never" and name in names)


def _of_special(played: Played, sheet: Sheet) -> Iterator[Unplayed]:
    special, ability = played.special, played.ability
    name, follows_hits = special.name, _follows_hits(special, sheet)
    if is_a_note(special):
        yield Unplayed(f"{name} ({special.detail})", _listed(name))
    elif played.automated and ability.id:
        yield from _of_catalogued(played, follows_hits)
    elif "use" in ability.on or not played.automated:
        occasions = _occasions(played)
        if follows_hits or _is_in_totals(special, sheet):
            occasions = tuple(each for each in occasions if each not in ("hit", "attack"))
        yield Unplayed(name, occasions, "waiting" if played.automated else "unplayed")


def _of_catalogued(played: Played, follows_hits: bool) -> Iterator[Unplayed]:
    special, ability = played.special, played.ability
    waits: tuple[Occasion, ...] = ()
    if "rider" in ability.tags and not (follows_hits or special.uses):
        waits = _said(special) or ("hit",)
    elif ability.reminder:
        waits = (ability.reminder,)
    elif special.section == "aura" and not ability.helpful:
        waits = ("turn",)
    yield Unplayed(special.name, waits, "waiting")
    rest = tuple(each for each in _listed(special.name) if each not in waits)
    if ability.left and "grapple" in ability.on:
        rest += ("hold",)
    elif ability.left and not ("use" in ability.on or ability.activation.strikes):
        rest += _said(special)
    yield Unplayed(special.name, rest, "partly")


def _occasions(played: Played) -> tuple[Occasion, ...]:
    special, ability = played.special, played.ability
    listed = _listed(special.name)
    if ability.reminder:
        is_another = ability.reminder == "hold" and special.text and "hold" not in _said(special)
        return (ability.reminder, "hit") if is_another else (ability.reminder,)
    if special.section == "aura" or (
        "aura" in special.name.split() and (special.text or special.dc)
    ):
        return (*(listed or ["turn"]), *(each for each in _said(special) if each == "struck"))
    if ability.id and not listed and ability.naming.use_as != "internal":
        # The block does not give the numbers that its entry needs.
        entry = CATALOGUE["special"][ability.id]
        if "grapple" in entry.on:
            return ("hold",)
        return ("hit",) if "rider" in entry.tags or "attack" in entry.on or entry.modifiers else ()
    if special.section != "defence" and _is_an_action(special):
        return listed
    if found := tuple(dict.fromkeys(listed + _said(special))):
        return found
    if _A_WEAKNESS.search(special.name):
        return ("spell",)
    is_chosen = played.automated or _TAKES_AN_ACTION.search(special.text.lower())
    return () if is_chosen and special.section == "attack" else _BY_SECTION[special.section]


def _said(special: Special) -> tuple[Occasion, ...]:
    """The occasions that the special's paragraph speaks of."""
    text = special.text.lower()
    return tuple(key for key, pattern in _SAID.items() if text and re.search(pattern, text))


def _is_an_action(special: Special) -> bool:
    limited = special.uses or special.recharge or re.search(r"/ ?day|at will", special.detail)
    return bool(
        limited
        or _NAMED_AS_AN_ACTION.search(special.name)
        or named("spell", special.name)
        or _TAKES_AN_ACTION.search(special.text.lower().partition(". ")[0])
    )


def _follows_hits(special: Special, sheet: Sheet) -> bool:
    """Whether an attack's line names the special, so that its card plays or shows it."""
    names = {special.name, special.affliction.name if special.affliction else special.name}
    riders = (rider.lower() for routine in sheet.routines for a in routine for rider in a.riders)
    return any(name in rider or rider in name for rider in riders for name in names)


def _is_in_totals(special: Special, sheet: Sheet) -> bool:
    """Whether the attack lines hold it, as `plus 1d6 fire` does heat."""
    extras = [extra for routine in sheet.routines for a in routine for extra in a.extras]
    return bool(
        any(extra.dice == special.dice or extra.kind == special.name for extra in extras)
        or re.match(r"(?:attack|damage)s?(?: rolls?)? (?:against|vs)", special.name)
        or _IN_THE_TOTALS.search(special.text)
    )
