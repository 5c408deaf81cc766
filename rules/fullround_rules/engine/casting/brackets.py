"""The bracket that a block prints after a spell: what of it is played, and what is left."""

import re

from fullround_rules.engine.abilities.powers import Power
from fullround_rules.model.abilities.steps import DealDamage, SavingThrow, all_steps
from fullround_rules.records import changed

SELF_ONLY = re.compile(r"\bself (?:only|plus [\d, ]+ (?:lbs|pounds))")
_ONE_TARGET = re.compile(r"(?:single|one|1) (?:target|creature)(?: only)?")
_ANY_HIT_DICE = re.compile(r"no (?:hd|hit dice|hit die) (?:limit|cap)")
_NO_RULE = re.compile(r"(?:\d+ )?already cast|self only")
_A_POWERS_NUMBER = re.compile(r"(?:\d+d\d+(?:[+-]\d+)?|\d+ rounds?|\+\d+)(?: ([a-z]+))?")


def _parts(power: Power) -> list[str]:
    """A special that casts a spell has a paragraph for its text, and no bracket."""
    return [*filter(None, power.text.split(", "))] if power.kind == "spell" else []


def as_bracketed(power: Power) -> Power:
    """The spell with the limits that its bracket sets or lifts."""
    aim = power.ability.aim
    for part in map(str.lower, _parts(power)):
        if _ONE_TARGET.fullmatch(part):
            aim = changed(aim, area=False, targets="1")
        elif _ANY_HIT_DICE.fullmatch(part):
            only = tuple(each for each in aim.only if "target_HD" not in each)
            aim = changed(aim, only=only, hit_dice=None)
    if aim is power.ability.aim:
        return power
    return changed(power, ability=changed(power.ability, aim=aim))


def left_of_bracket(power: Power, choice: str) -> str:
    """A spell that is only announced shows its whole bracket already."""
    parts = _parts(power) if power.automated and "printed summons" not in power.ability.tags else []
    return ", ".join(part for part in parts if not _is_played(power, part.lower(), choice))


def _is_played(power: Power, part: str, choice: str) -> bool:
    if part == choice or any(p.fullmatch(part) for p in (_ONE_TARGET, _ANY_HIT_DICE, _NO_RULE)):
        return True
    number = _A_POWERS_NUMBER.fullmatch(part.removesuffix(" damage"))
    if not (number and power.ability.origin.classes):
        return False
    steps = all_steps(power.ability.on.get("use", ()))
    dealt = " ".join(s.damage or "" for s in steps if isinstance(s, DealDamage | SavingThrow))
    return number[1] in (None, choice, *dealt.split())
