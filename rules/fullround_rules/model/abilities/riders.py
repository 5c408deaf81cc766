"""What a hit does besides damage: the ability behind `plus poison`, or that there is none."""

import re
from functools import lru_cache

from fullround_rules.model.abilities.ability import Ability, amended
from fullround_rules.model.abilities.specials.played import played_specials
from fullround_rules.model.abilities.step_syntax import (
    literal,
    read_rider,
    read_score_damage,
)
from fullround_rules.model.abilities.steps import (
    Kill,
    SavingThrow,
    Step,
)
from fullround_rules.model.creatures.attack import AttackProfile
from fullround_rules.model.creatures.printed_abilities import SAVES, Save
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.creatures.weapons import MISFIRE_RIDER
from fullround_rules.model.syntax.damage import read_damage
from fullround_rules.records import changed

_NEEDS_MORE_THAN_A_HIT = re.compile(r"[^.]*\b(twice|two|both|critical|helpless|grappl|moved by)")
_SAVE = r"(fort|ref|will)[a-z]*\.?(?: save)?"
_HALVING = re.compile(rf"(?:{_SAVE} dc (\d\d?)|dc (\d\d?) {_SAVE}) (?:for )?hal(?:f|ves)")
_BARE_DC = re.compile(r"(?i)dc \d\d?")
_DIES_AT_ZERO = re.compile(
    r"(?:dies if this|reduced to) (strength|dexterity|intelligence|wisdom|charisma) "
    r"(?:damage equals or exceeds|0 by [a-z ]+ dies)"
)
SNEAK_ATTACK_RIDER = re.compile(r"(?i)sneak(?: attack)?:? \(?\+?([1-9][0-9]?d[1-9][0-9]?)\)?")


def rider_ability(sheet: Sheet, rider: str) -> Ability | None:
    """The ability for a rider such as `plus poison` or `plus 1d4 Con drain`, if it is automated."""
    if ability := _spelt_out(rider):
        ability = _with_its_save(sheet, rider) or _with_its_death(sheet, rider, ability)
        return amended(ability, tags=("negative",)) if _is_negative(sheet, rider) else ability
    name = rider.lower()
    for played in played_specials(sheet):
        special, ability = played.special, played.ability
        names = (special.name, special.affliction.name if special.affliction else "")
        # An uncatalogued special's damage may be conditional, so apply it only if it has a save.
        plain = special.save and not (ability.id or _NEEDS_MORE_THAN_A_HIT.match(special.text))
        compulsory = "rider" in ability.tags or plain
        if name in names and compulsory and "use" in ability.on:
            return ability
    return None


def halving_save(rider: str) -> tuple[Save, int] | None:
    """The save in `7d6, Fort. DC 18 half`, which halves the blow's own damage."""
    found = _HALVING.fullmatch(rider.lower())
    if not found:
        return None
    save = next(each for each in SAVES if each.startswith(found[1] or found[4]))
    return save, int(found[2] or found[3])


def _with_its_save(sheet: Sheet, rider: str) -> Ability | None:
    """The special whose text allows a save against the very damage that a rider spells out."""
    dealt = read_score_damage(rider) and read_damage(rider)
    for special, ability, _ in played_specials(sheet):
        avoidable = special.save and not (ability.id or special.affliction)
        if avoidable and special.damage and read_damage(special.damage) == dealt:
            return ability
    return None


def _is_negative(sheet: Sheet, rider: str) -> bool:
    """Whether ability damage is a negative energy effect, as a shadow's is in both editions."""
    if sheet.creature_type != "undead" or not read_score_damage(rider):
        return False
    texts = (special.text.lower() for special in sheet.specials)
    return any("is a negative energy effect" in text for text in texts) or (
        "incorporeal" in sheet.subtypes and " str" in rider.lower()
    )


def _with_its_death(sheet: Sheet, rider: str, ability: Ability) -> Ability:
    """A shadow's paragraph kills the victim who has no Strength left."""
    for special in sheet.specials if read_score_damage(rider) else ():
        found = _DIES_AT_ZERO.search(special.text.lower())
        if found and found[1][:3] in rider.lower():
            # A score that was never given leaves no one helpless, and so kills no one.
            dies = Kill(True, when=(f"{{target_{found[1].upper()} <= 0}}", "target has helpless"))
            return changed(ability, on={"use": (*ability.on["use"], dies)})
    return ability


def _with_their_dcs(riders: tuple[str, ...]) -> tuple[str, ...]:
    """In `curse of lycanthropy; DC 15`, the DC is the curse's."""
    joined: list[str] = []
    for rider in riders:
        if joined and _BARE_DC.fullmatch(rider) and joined[-1] not in ("grab", "trip"):
            joined[-1] += f" ({rider})"
        else:
            joined.append(rider)
    return tuple(joined)


def riders_left(sheet: Sheet, attack: AttackProfile, riders: tuple[str, ...]) -> tuple[str, ...]:
    """A hit's optional or unautomated riders, plus a grab or trip that 3.5 lists as a special."""
    left = tuple(
        rider
        for rider in riders
        if not (
            rider_ability(sheet, rider)
            or SNEAK_ATTACK_RIDER.fullmatch(rider)
            or MISFIRE_RIDER.fullmatch(rider)
            or halving_save(rider)
            # The net's own quality plays it.
            or (rider.startswith("entangle") and re.search(r"\bnet$", attack.name))
        )
    )
    left = _with_their_dcs(left)
    if not (sheet.specials and attack.natural) or attack.ranged or attack.name == "rake":
        return left
    printed = {rider for routine in sheet.routines for a in routine for rider in a.riders}
    apart = {played.ability.id for played in played_specials(sheet)} - printed
    return left + tuple(name for name in ("grab", "trip") if name in apart)


def _with_bracketed_save(rider: str) -> Step | None:
    """`1d4 str damage [dc 14 fort negates]`."""
    damage, *bracket = re.split(r" [(\[]", rider, maxsplit=1)
    words = " ".join(bracket)
    dc, save = re.search(r"dc (\d\d?)\b", words), next((s for s in SAVES if s[:3] in words), None)
    if not (dc and save and read_score_damage(damage)):
        return None
    return SavingThrow(save, dc[1], literal(damage), "half" in words)


@lru_cache(maxsize=1024)
def _spelt_out(rider: str) -> Ability | None:
    step = read_rider(rider) or _with_bracketed_save(rider.lower())
    return Ability("", "special", on={"use": (step,)}) if step else None
