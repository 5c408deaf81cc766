"""What a sheet holds that does not play by itself, and on which occasions it could matter."""

import re
import tomllib
from collections.abc import Iterator
from importlib.resources import files
from typing import Literal, NamedTuple

from fullround_rules.model.abilities.ability import Occasion
from fullround_rules.model.abilities.catalogue import CATALOGUE, named
from fullround_rules.model.abilities.effect import Effect
from fullround_rules.model.abilities.innate import weapon_qualities
from fullround_rules.model.abilities.occasions import (
    describes,
    hinders_attackers,
    named_weapons,
    narrow_occasions,
    own_weapons,
    particulars,
    said,
)
from fullround_rules.model.abilities.riders import rider_ability
from fullround_rules.model.abilities.specials.played import Played, played_specials
from fullround_rules.model.abilities.specials.prose import rules_in
from fullround_rules.model.against import MANEUVERS
from fullround_rules.model.creatures.attack import ENERGIES, PHYSICAL, AttackProfile
from fullround_rules.model.creatures.printed_abilities import Section, Special
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.creatures.weapons import weapon_named
from fullround_rules.model.syntax.modifiers import immunity_name
from fullround_rules.records import changed, kept_on

LISTED: dict[str, list[str]] = tomllib.loads(
    (files("fullround_rules.data") / "occasions.toml").read_text("utf-8")
)
_NEVER_NAMED = frozenset((*LISTED["applied"], *LISTED["never"]))
_PLAYED_IMMUNITIES = frozenset(
    (
        *(n for kind in CATALOGUE.values() for a in kind.values() for n in (a.id, *a.tags)),
        *(f"{trait} traits" for trait in CATALOGUE["trait"]),
        *(*ENERGIES, *PHYSICAL, *MANEUVERS, "magic", "weapon damage", "nonlethal", "surprise"),
        *("critical hits", "precision", "flanking", "ability damage", "ability drain", "aging"),
    )
)
_LISTS_OF_POWERS = re.compile(
    r"rage powers?|rogue talents?|advanced talents?|merc(?:y|ies)|revelations?"
)
_TAKES_AN_ACTION = re.compile(
    r"(?:standard|full-round|move|swift) action|(?:once|times) (?:per|a|every) (?!round)"
)
_HAS_ITS_OWN_ATTACK = re.compile(r"\bcan .{1,60} by making a (?:\w+ ){0,2}touch attack")
_NAMED_AS_AN_ACTION = re.compile(r"^(?:summon|dominate|animate) |\b(?:rays?|song|bolt|at will)$")
_A_WEAKNESS = re.compile(r"susceptib|vulnerab|sunlight|aversion|immun")
_IN_THE_TOTALS = re.compile(r"(?<!not )\b(?:included|reflected|(?:pre)?calculated|factored) in")
_WITH_ITS_WEAPON = {"attack": "attacks with", "hit": "hits with", "critical": "criticals with"}
_ENERGY_WORDS = {
    "fire": ("fiery", "fire", "flaming", "burning"),
    "cold": ("cold", "icy", "freezing", "frost"),
    "electricity": ("electric", "shocking"),
}
_MAKESHIFT = re.compile(r"broken|improvised")
_BODILY = ("implant", "paralysis", "blood drain", "disease")
"""What a creature's own body gives, unless a paragraph says otherwise."""
_GUESSES = ("condition", "the line")
_GUESSES_IN_35 = (*_GUESSES, "DC", "duration", "damage", "dice")
"""3.5 has no universal rules to give these, and a block's own paragraph is often left behind."""
_SUFFERED = ("attacked", "struck", "shot", "damaged", "spell", "failed save", "falls")
_BY_SECTION: dict[Section, tuple[Occasion, ...]] = {
    "attack": ("hit",),
    "aura": ("turn",),
    "defence": ("attacked", "spell"),
    "quality": (),
}


class Unplayed(NamedTuple):
    name: str
    occasions: tuple[str, ...]
    """Each is an `Occasion`, or one of the particular ones in `occasions.py`."""
    state: Literal["unplayed", "partly", "waiting", "assumed"] = "unplayed"
    """A `waiting` ability is played, but only when the table says whom it reaches."""
    assumed: str = ""
    """The numbers that an `assumed` ability is played with, and that its block does not print."""


@kept_on(Sheet)
def unplayed(sheet: Sheet) -> tuple[Unplayed, ...]:
    return tuple(_unplayed(sheet))


def _unplayed(sheet: Sheet) -> Iterator[Unplayed]:
    lists = (each.detail for each in sheet.specials if _LISTS_OF_POWERS.fullmatch(each.name))
    powers = (name for detail in lists for name in re.split(r" ?[,;(\[+\d] ?", detail.lower()))
    constant = (each.name for each in sheet.spells if each.constant)
    unprinted = (name for name in constant if name not in sheet.printed_with)
    for name in (*sheet.feats, *powers, *unprinted):
        if occasions := _listed(name):
            yield Unplayed(name, occasions)
    for name in dict.fromkeys(attack.name for routine in sheet.routines for attack in routine):
        for quality, _ in weapon_qualities(name):
            if quality.reminder:
                own = _WITH_ITS_WEAPON.get(quality.reminder)
                occasion = f"{own} {name}" if own else quality.reminder
                yield Unplayed(quality.shown, (occasion,), "partly")
    yield from plain_criticals(sheet)
    for immunity in sheet.immunities:
        if immunity_name(immunity) not in _PLAYED_IMMUNITIES:
            energies = tuple(f"takes {kind}" for kind in ENERGIES if "energy type" in immunity)
            yield Unplayed(f"immunity to {immunity}", ("spell", "failed save", *energies))
    if "immunity to magic" not in (each.name for each in sheet.specials) and (
        "magic" in sheet.immunities
    ):
        yield Unplayed("immunity to magic", ("spell",), "partly")
    is_explained = any(each.name == "regeneration" and each.text for each in sheet.specials)
    if sheet.regeneration and not (sheet.regeneration_stopped_by or is_explained):
        yield Unplayed("regeneration", ("damaged",), "assumed", "that nothing stops it")
    for played in played_specials(sheet):
        if played.special.name not in _NEVER_NAMED:
            yield from (each for each in _of_special(played, sheet) if each.occasions)
            yield from _guessed(played, sheet)


def plain_criticals(sheet: Sheet) -> Iterator[Unplayed]:
    """A weapon that is printed with no critical, where the weapon table gives it one."""
    printed = (a for routine in sheet.routines for a in routine if a.origin == "printed")
    armed = (a for a in printed if a.damage and not (a.touch or _MAKESHIFT.search(a.name)))
    plain = (a.name for a in armed if (a.threat, a.multiplier) == (20, 2))
    for name in dict.fromkeys(plain):
        usual = weapon_named(name)
        occasions = tuple(f"hits on {die} with {name}" for die in range(usual.threat, 20))
        occasions += (f"criticals with {name}",) * (usual.multiplier > 2)
        if occasions:
            threat = f"{usual.threat}–20/" * (usual.threat < 20)
            critical = f"{threat}×{usual.multiplier}"
            yield Unplayed(f"{name}'s usual {critical}, which its line omits,", occasions)


def unplayed_effects(effects: tuple[Effect, ...]) -> Iterator[Unplayed]:
    """The effects that are only labels, such as a printed spell turning."""
    for effect in effects:
        if not (effect.modifiers or effect.ability.modifiers or effect.ability.on):
            yield Unplayed(effect.name, _listed(effect.name))


def is_a_note(special: Special) -> bool:
    """Whether a reader made the special, to keep a printed thing that it could not apply."""
    return special.name.startswith(("part of ", "conditional "))


def is_applied(played: Played, sheet: Sheet) -> bool:
    """Whether a special with no rules of its own is played by the sheet's numbers or attacks."""
    name = played.special.name
    if _delivered_by(played, sheet) or any(
        name == rider.lstrip("0123456789d ").lower() and rider_ability(sheet, rider)
        for routine in sheet.routines
        for attack in routine
        for rider in attack.riders
    ):
        return True
    if "use" in played.ability.on or any(each.occasions for each in _of_special(played, sheet)):
        return name in LISTED["applied"]
    return (
        name in (*LISTED["applied"], *sheet.feats)
        or (name == "hatred" and any(each.stat == "attack" for each in sheet.versus))
        or (name.startswith("vulnerab") and name.split()[-1] in sheet.vulnerabilities)
        or _is_in_totals(played.special, sheet)
    )


def _listed(name: str) -> tuple[str, ...]:
    return tuple(key for key, names in LISTED.items() if name in names and name not in _NEVER_NAMED)


def _of_special(played: Played, sheet: Sheet) -> Iterator[Unplayed]:
    special, ability = played.special, played.ability
    name, follows_hits = special.name, _follows_hits(special, sheet)
    if name == "part of its gear":
        # A mere material matters only when DR has taken something.
        occasion = (
            "hits with" if re.search(r"\+\d|scream|slay|sleep", special.detail) else "meets DR with"
        )
        yield Unplayed(special.detail, (f"{occasion} {special.weapon}",))
    elif name == "golembane scarab":
        melee = (a.name for routine in sheet.routines for a in routine if not a.ranged)
        yield Unplayed(name, tuple(f"meets DR with {each}" for each in dict.fromkeys(melee)))
    elif name in ("pull", "push") and (weapons := _in_its_bracket(special, sheet)):
        yield Unplayed(name, () if follows_hits else tuple(f"hits with {w}" for w in weapons))
    elif narrowed := narrow_occasions(special):
        yield Unplayed(name, narrowed)
    elif is_a_note(special):
        yield Unplayed(f"{name} ({special.detail})", _listed(name))
    elif name.endswith("see text"):
        yield Unplayed("what its “see text” stands for", _listed(name))
    elif played.automated and ability.id:
        yield from _of_catalogued(played, sheet, follows_hits)
    elif not follows_hits and (weapons := _delivered_by(played, sheet)):
        if rules_in(special.text) > 1:
            yield Unplayed(name, tuple(f"hits with {each}" for each in weapons), "partly")
    elif weapons := _rolled_with(special, sheet):
        # With at most a sentence beside its dice, the special says what the line does.
        if rules_in(special.text) > 2:
            hits = tuple(f"hits with {each}" for each in weapons)
            suffered = tuple(each for each in said(special) if each in ("struck", "hold"))
            yield Unplayed(f"{name}, beyond the dice rolled,", hits + suffered)
    elif "use" in ability.on or not played.automated:
        occasions = _occasions(played)
        if follows_hits or _is_in_totals(special, sheet):
            occasions = tuple(each for each in occasions if each not in ("hit", "attack"))
        if not (_is_an_action(special) or _IN_THE_TOTALS.search(special.text)):
            occasions += tuple(particulars(special, sheet))
        if not follows_hits:
            occasions += tuple(own_weapons(special, sheet))
            if not (ability.id or _is_an_action(special) or {"hit", "critical"} & {*occasions}):
                occasions += tuple(named_weapons(special, sheet))
        if rest := _beyond_the_line(played, sheet):
            occasions = tuple(each for each in occasions if each not in ("hit", *rest))
            yield Unplayed(name, rest, "partly")
        occasions = _on_its_weapons(occasions, special, sheet)
        yield Unplayed(name, occasions, "waiting" if played.automated else "unplayed")


def _on_its_weapons(occasions: tuple[str, ...], special: Special, sheet: Sheet) -> tuple[str, ...]:
    """Narrow any hit to those of the natural attacks that could carry the special."""
    if "hit" not in occasions:
        return occasions
    natural = dict.fromkeys(a.name for routine in sheet.routines for a in routine if a.natural)
    words = {word.removesuffix("s") for word in special.name.split()}
    own = [name for name in natural if name in words]
    if not own and special.name in _BODILY and not special.text:
        own = list(natural)
    others = (each for each in occasions if each != "hit")
    return (*others, *(f"hits with {name}" for name in own)) if own else occasions


def _in_its_bracket(special: Special, sheet: Sheet) -> list[str]:
    names = (attack.name for routine in sheet.routines for attack in routine)
    return [name for name in names if name in special.detail and not special.text]


def _delivered_by(played: Played, sheet: Sheet) -> list[str]:
    """The weapons whose hits play the special, though their line only spells out its damage."""
    return [
        attack.name
        for routine in sheet.routines
        for attack in routine
        if any(rider_ability(sheet, rider) == played.ability for rider in attack.riders)
    ]


def _rolled_with(special: Special, sheet: Sheet) -> list[str]:
    """The weapons whose line holds the special's energy, as `plus 4d6 acid` does an acidic bite."""
    if special.dc or special.condition or special.uses or _follows_hits(special, sheet):
        return []
    return [
        attack.name
        for routine in sheet.routines
        for attack in routine
        for extra in attack.extras
        if extra.kind in ENERGIES
        and describes(changed(special, name=special.name.split()[-1]), attack.name)
        and (
            re.search(rf"{re.escape(extra.dice)} (?:points of )?{extra.kind}", special.text)
            if special.text
            else special.name.startswith(_ENERGY_WORDS.get(extra.kind, extra.kind))
        )
    ]


def _beyond_the_line(played: Played, sheet: Sheet) -> tuple[str, ...]:
    """The hits that play a special as their attack line prints it, where there may be more."""
    special = played.special
    attacks = [attack for routine in sheet.routines for attack in routine]
    if special.section == "attack" and not played.automated:
        own = [each for each in attacks if describes(special, each.name)]
        if own and (not special.text or any(own_weapons(special, sheet))):
            return tuple(f"hits with {each.name}" for each in own)
    is_bare = special.section == "attack" and not (special.text or special.detail)
    if rules_in(special.text) < 2 and not (is_bare or "are immune" in special.text):
        return ()
    spelt = (
        attack
        for attack in attacks
        if any(extra.kind == special.name for extra in attack.extras)
        or any(
            special.name in rider.lower()
            and special.name != rider.lower()
            and rider_ability(sheet, rider) not in (None, played.ability)
            for rider in attack.riders
        )
    )
    return tuple(f"hits with {each.name}" for each in spelt)


def _guessed(played: Played, sheet: Sheet) -> Iterator[Unplayed]:
    special, ability = played.special, played.ability
    # A class's level gives its numbers, but a 3.5 monster only borrows the feature's name.
    has_class = ability.origin.classes and (sheet.grapple is None or sheet.classes)
    if not (played.automated or "use" in ability.on) or has_class:
        return
    is_35 = sheet.cmb is None and not special.text
    if any(each.startswith(_GUESSES_IN_35 if is_35 else _GUESSES) for each in played.assumed):
        occasions: tuple[str, ...] = (f"uses {special.name}",)
        if ability.id == "rake":
            occasions += ("attacks with rake",)
        elif "rider" in ability.tags:
            occasions += tuple(f"hits with {each.name}" for each in _carriers(special, sheet))
        yield Unplayed(special.name, occasions, "assumed", ", ".join(played.assumed))
    natural = {each.name for routine in sheet.routines for each in routine if each.natural}
    riders = {rider for routine in sheet.routines for each in routine for rider in each.riders}
    if ability.id in {"grab", "trip"} - riders and len(natural) > 1:
        occasions = tuple(f"hits with {name}" for name in sorted(natural))
        yield Unplayed(special.name, occasions, "assumed", "any natural attack")
    if ability.id == "powerful charge" and not special.dice:
        yield Unplayed(special.name, ("charge",))


def _of_catalogued(played: Played, sheet: Sheet, follows_hits: bool) -> Iterator[Unplayed]:
    special, ability = played.special, played.ability
    waits: tuple[Occasion, ...] = ()
    if "rider" in ability.tags and not (follows_hits or special.uses):
        waits = said(special) or ("hit",)
    elif ability.reminder:
        waits = (ability.reminder,)
    elif _is_an_aura(special) and not ability.helpful:
        waits = ("turn",)
    yield Unplayed(special.name, _on_its_weapons(waits, special, sheet), "waiting")
    rest = tuple(each for each in _listed(special.name) if each not in waits)
    if ability.left and "grapple" in ability.on:
        rest += ("hold",)
    elif ability.left and not ("use" in ability.on or ability.activation.strikes):
        rest += (*said(special), *particulars(special, sheet))
    elif "struck" in said(special):
        rest += ("struck",)
    if ability.left and ability.id == "attach":
        rest += ("hold",)
    yield Unplayed(special.name, rest, "partly")


def _occasions(played: Played) -> tuple[str, ...]:
    special, ability = played.special, played.ability
    listed = _listed(special.name)
    if special.name == "heat" and special.section == "quality" and not special.text:
        # As a quality it melts weapons too, where an attack's only adds to blows.
        return (*listed, "struck")
    if special.name == "rake" and not played.automated:
        return (*listed, "hold", "charge")
    if ability.reminder:
        is_another = ability.reminder == "hold" and special.text and "hold" not in said(special)
        return (ability.reminder, "hit") if is_another else (ability.reminder,)
    if _is_an_aura(special) and (special.section == "aura" or special.text or special.dc):
        met = (each for each in said(special) if each in ("struck", "shot", "hurt turn"))
        return (*(listed or ["turn"]), *met, *["attacked"] * hinders_attackers(special))
    if ability.id and ability.naming.use_as != "internal":
        # The block does not give the numbers that its entry needs.
        entry = CATALOGUE["special"][ability.id]
        if "grapple" in entry.on:
            return (*listed, "hold")
        follows = "rider" in entry.tags or "attack" in entry.on or entry.modifiers
        return (*listed, "hit") if follows else listed
    if special.section != "defence" and _is_an_action(special):
        # What needs a hold or a charge is easily forgotten when that comes.
        return (*listed, *(each for each in said(special) if each in ("hold", "charge")))
    found = tuple(dict.fromkeys(listed + said(special)))
    if special.section == "defence":
        # The hits that a defence speaks of are those that it suffers.
        found = tuple(each for each in found if each != "hit")
        is_placed = listed or not {*found}.isdisjoint(_SUFFERED) or _A_WEAKNESS.search(special.name)
        found += () if is_placed else _BY_SECTION["defence"]
    if found:
        return found
    if _A_WEAKNESS.search(special.name):
        is_magical = re.search(r"spell|magic|effect|light", special.text.lower() or "spell")
        return ("spell",) if is_magical else ()
    is_chosen = played.automated or _TAKES_AN_ACTION.search(special.text.lower())
    return () if is_chosen and special.section == "attack" else _BY_SECTION[special.section]


def _is_an_aura(special: Special) -> bool:
    return special.section == "aura" or "aura" in special.name.split()


def _is_an_action(special: Special) -> bool:
    limited = special.uses or special.recharge or re.search(r"/ ?day|at will", special.detail)
    opening = special.text.lower().partition(". ")[0]
    return bool(
        limited
        or _NAMED_AS_AN_ACTION.search(special.name)
        or (named("spell", special.name) and {"hit", "turn"}.isdisjoint(said(special)))
        or _TAKES_AN_ACTION.search(opening)
        or _HAS_ITS_OWN_ATTACK.search(opening)
    )


def _follows_hits(special: Special, sheet: Sheet) -> bool:
    """Whether an attack's line names the special, so that its card plays or shows it."""
    return bool(_carriers(special, sheet))


def _carriers(special: Special, sheet: Sheet) -> list[AttackProfile]:
    names = {special.name, special.affliction.name if special.affliction else special.name}
    return [
        attack
        for routine in sheet.routines
        for attack in routine
        if any(n in rider or rider in n for rider in map(str.lower, attack.riders) for n in names)
    ]


def _is_in_totals(special: Special, sheet: Sheet) -> bool:
    """Whether the attack lines hold it, as `plus 1d6 fire` does heat."""
    extras = [extra for routine in sheet.routines for a in routine for extra in a.extras]
    return bool(
        any(extra.dice == special.dice or extra.kind == special.name for extra in extras)
        or re.match(r"(?:attack|damage)s?(?: rolls?)? (?:against|vs)", special.name)
        or _IN_THE_TOTALS.search(special.text)
    )
