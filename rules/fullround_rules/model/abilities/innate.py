"""The abilities that come from a sheet's type, feats and defences, or from a weapon's name."""

import re
from collections.abc import Iterator
from functools import lru_cache

from fullround_rules.model.abilities.ability import Ability
from fullround_rules.model.abilities.catalogue import CATALOGUE, named, with_included
from fullround_rules.model.abilities.effect import Effect
from fullround_rules.model.abilities.features import Features, Held
from fullround_rules.model.abilities.printed_buffs import (
    constant_auras,
    given_by_buffs,
    held_in_totals,
)
from fullround_rules.model.abilities.rage_powers import with_rage_powers
from fullround_rules.model.abilities.riders import SNEAK_ATTACK_RIDER
from fullround_rules.model.abilities.specials.played import (
    held_specials,
    played_specials,
)
from fullround_rules.model.creatures.attack import AttackProfile
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.creatures.weapons import (
    is_firearm,
    is_known,
    misfire_value,
    spelt_out,
    weapon_named,
)
from fullround_rules.model.modifier import SAVE_STATS, Modifier
from fullround_rules.model.syntax.modifiers import immunity_name
from fullround_rules.records import changed, kept_on

_PRINTED = Ability("")
_WARDS = ("freedom of movement", "death ward", "mind blank")
_QUALITIES = sorted(
    (
        name
        for quality in CATALOGUE["quality"].values()
        if quality.naming.use_as != "internal"
        for name in (quality.id, *quality.aliases)
    ),
    key=len,
    reverse=True,
)
_QUALITY = re.compile(rf"\b(?:{'|'.join(_QUALITIES)})\b")
_PLANES = "chaotic|evil|good|lawful|air|earth|fire|water|native"
_TWO_WORD_FOES = rf"(?:(?:{_PLANES})[ -]outsider|magical[ -]beast|monstrous[ -]humanoid)"
_BANE = re.compile(
    rf"\bbane[ -]?[(\[](?:vs\.? )?([a-z -]+)[)\]]"
    rf"|\b(?!{_QUALITY.pattern}|burst|touch|keen)({_TWO_WORD_FOES}|[a-z]+?)s?[ -]?bane\b"
)


@kept_on(Sheet)
def innate_features(sheet: Sheet) -> Features:
    traits, given = (sheet.creature_type, *sheet.subtypes), given_by_buffs(sheet)
    defences = tuple(each for each in printed_defences(sheet) if each not in given)
    versus = tuple(each for each in (*sheet.versus, *sheet.situational) if each not in given)
    defences, versus = with_rage_powers(sheet, defences), with_rage_powers(sheet, versus)
    feats = sheet.feats + _constant_wards(sheet) if sheet.spells or sheet.specials else sheet.feats
    own = _features(traits, feats, sheet.immunities, defences, versus)
    own = own.plus(tuple(_unless_printed(held, versus) for held in held_specials(sheet)))
    if not sheet.buffs:
        return own
    return Features((), own.plus(constant_auras(sheet)), held_in_totals(sheet))


def _constant_wards(sheet: Sheet) -> tuple[str, ...]:
    """The wards that a block prints as a constant spell or as a defence."""
    names = [spell.name for spell in sheet.spells if spell.constant]
    names += [special.name for special in sheet.specials if special.uses is None]
    return tuple(name for name in _WARDS if name in names)


def printed_defences(sheet: Sheet) -> tuple[Modifier, ...]:
    return (
        *(Modifier("dr", each.amount, of=each.bypass, vs=each.vs) for each in sheet.dr),
        *(Modifier("resist", each.amount, of=each.energy) for each in sheet.resistances),
        *(Modifier("immune", of=immunity_name(name)) for name in sheet.immunities),
        *(Modifier("vulnerable", of=name) for name in sheet.vulnerabilities),
    )


@lru_cache(maxsize=2048)
def _features(
    kinds: tuple[str, ...],
    feats: tuple[str, ...],
    immunities: tuple[str, ...],
    printed: tuple[Modifier, ...],
    versus: tuple[Modifier, ...],
) -> Features:
    # A block may list `undead traits` or the like as an immunity, whatever its own type.
    by_name = (name.removesuffix(" traits") for name in immunities if name.endswith(" traits"))
    found = [named("trait", name) for name in (*kinds, *by_name)]
    # In the catalogue's order, which puts the best critical feat first.
    own = {feat.partition(" (")[0] for feat in feats}
    found += [feat for feat in CATALOGUE["feat"].values() if own & {feat.id, *feat.aliases}]
    abilities = {
        (each.kind, each.id): each for one in found if one for each in with_included(one)
    }.values()
    return Features(
        [
            Held(_PRINTED, Effect("sheet", modifiers=printed)),
            *(Held(_PRINTED, Effect(f"vs {m.vs}", modifiers=(m,))) for m in versus),
            *(_unless_printed(Held(each, Effect(each.shown)), versus) for each in abilities),
        ]
    )


def _unless_printed(held: Held, versus: tuple[Modifier, ...]) -> Held:
    """An ability, less what the sheet prints: `+12 trip` already holds Improved Trip."""
    printed = {(each.stat, kind) for each in versus for kind in (each.vs or "").split(" or ")}
    # 3.5 prints a bonus on all saves against poison beside Fortitude alone.
    printed |= {(s, kind) for stat, kind in printed if stat in SAVE_STATS for s in SAVE_STATS}
    kept = tuple(
        each
        for each in held.modifiers
        if not any((each.stat, kind) in printed for kind in (each.vs, *each.when))
    )
    return (
        held if kept == held.modifiers else Held(held.ability, changed(held.effect, modifiers=kept))
    )


def is_printed(effect: Ability, sheet: Sheet) -> bool:
    """Whether the totals hold this effect, on a sheet that does not record what it gave."""
    names = (effect.shown, *effect.aliases)
    return not sheet.buffs and any(name in names for name in sheet.printed_with)


@lru_cache(maxsize=2048)
def weapon_qualities(name: str) -> tuple[Held, ...]:
    """The magic qualities in a weapon's name. `holy water` and `shocking touch` have none."""
    weapon = weapon_named(name)
    made = is_known(name) and not (weapon.natural or weapon.touch)
    made = made or name.lower().split()[-1:] == ["net"]
    # A staff of frost is named for its spells.
    name = re.sub(r"(?i)\b(staff) of .*", r"\1", name)
    words = dict.fromkeys((name.lower(), spelt_out(name)))
    found = (held for each in words for held in _qualities(each))
    return tuple(dict.fromkeys(found)) if made or weapon.enhancement else ()


def is_its_wounding(weapon: str, rider: str) -> bool:
    """Whether `plus 1 bleed` only spells out the weapon's quality, which is played as such."""
    return bool(re.fullmatch(r"(?i)(?:1 )?bleed(?: 1)?|1 con(?: damage)?", rider)) and any(
        held.ability.id == "wounding" for held in weapon_qualities(weapon)
    )


@lru_cache(maxsize=2048)
def held_riders(riders: tuple[str, ...]) -> tuple[Held, ...]:
    """`sneak attack 4d6` after a weapon is that ability, with that weapon."""
    found = filter(None, map(SNEAK_ATTACK_RIDER.fullmatch, riders))
    ability = CATALOGUE["special"]["sneak attack"]
    return tuple(Held(ability, Effect(ability.id, dice=each[1].lower())) for each in found)


def held_as_firearm(attack: AttackProfile) -> tuple[Held, ...]:
    if not is_firearm(attack):
        return ()
    return (Held(CATALOGUE["quality"]["firearm"], Effect("misfire", size=misfire_value(attack))),)


def _qualities(name: str) -> Iterator[Held]:
    foes = [(found[1] or found[2]).replace("-", " ") for found in _BANE.finditer(name)]
    for foe in foes:
        yield Held(CATALOGUE["quality"]["bane"], Effect("bane", choice=foe))
    for word in _QUALITY.findall(_BANE.sub("", name).replace("-", " ")):
        quality = named("quality", "bane with no foe" if word == "bane" else word)
        assert quality
        yield from (Held(each, Effect(each.shown)) for each in with_included(quality))


def left_to_the_table(sheet: Sheet) -> dict[str, str]:
    """What is not automated of the sheet's specials, feats, traits and weapons, by name."""
    weapons = (attack.name for routine in sheet.routines for attack in routine)
    held = [*innate_features(sheet).held, *(q for w in weapons for q in weapon_qualities(w))]
    specials = (played.ability for played in played_specials(sheet) if played.automated)
    abilities = (*specials, *(each.ability for each in held))
    return {ability.shown: ability.left for ability in abilities if ability.left}
