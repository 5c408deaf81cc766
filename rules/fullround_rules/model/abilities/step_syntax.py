"""A short phrase as an ability's step: a chart's result, or what rides on a weapon's hit."""

import re

from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.effect import Effect, effect_named
from fullround_rules.model.abilities.steps import Apply, DealDamage, Step
from fullround_rules.model.syntax.damage import is_hit_points, read_damage
from fullround_rules.model.syntax.modifiers import read_modifier
from fullround_rules.model.timing import ROUNDS_IN
from fullround_rules.records import changed

_UNITS = {"rd": "round", "rnd": "round", "min": "minute", "hr": "hour"}
_AMOUNT = r"[0-9]{0,2}d[1-9][0-9]{0,2}(?: ?[+-] ?[0-9]{1,3})?|[1-9][0-9]{0,4}"
_LENGTH = rf"({_AMOUNT}) ?({'|'.join([*ROUNDS_IN, *_UNITS])})s?\.?"
_TIMED = re.compile(rf"(.+?) (?:for )?({_LENGTH})|(.+) until next turn")


def read_duration(text: str) -> str:
    """`1d4+1 rounds` or `10 minutes`, as dice for the number of rounds."""
    tidy = re.sub(r"^(?:an?|one) ", "1 ", " ".join(text.lower().split()).removeprefix("for "))
    match = re.fullmatch(_LENGTH, tidy) or re.fullmatch(_LENGTH, f"{tidy} round")
    if not match:
        raise Refusal(f"I can't read “{text}” as a length of time.", "duration:1d4+1 rounds")
    amount, rounds = match[1].replace(" ", ""), ROUNDS_IN[_UNITS.get(match[2], match[2])]
    if amount.isdigit():
        return str(int(amount) * rounds)
    return amount if rounds == 1 else f"({amount})*{rounds}"


def literal(text: str) -> str:
    """A user's text with its braces replaced, so that it is never evaluated as a formula."""
    return text.replace("{", "(").replace("}", ")")


def applying_step(effect: Effect) -> Apply:
    size = str(effect.size) if effect.size else None
    name = literal(effect.name)
    return Apply(effect.id or "", name, size, effect.dice, effect.choice, effect.modifiers)


def read_effect(phrase: str, label: str) -> Apply | None:
    """`sickened`, `dazed 1 round`, `bleed 1d4`, or modifiers, which are named `label`."""
    timed = _TIMED.fullmatch(phrase.lower())
    what = (timed[1] or timed[5]) if timed else phrase.lower()
    try:
        effect, modifiers = effect_named(what), read_modifier(what)
    except Refusal:
        return None
    if not (effect or modifiers):
        return None
    step = applying_step(effect or Effect(label, modifiers=modifiers))
    if timed and timed[5]:
        return changed(step, until="turn begins")
    return changed(step, rounds=read_duration(timed[2])) if timed else step


def read_score_damage(phrase: str) -> DealDamage | None:
    """`1d4 Con drain` or `2 negative levels`."""
    try:
        parts = read_damage(phrase) if phrase[:1].isdigit() else ()
    except Refusal:
        return None
    return DealDamage(literal(phrase)) if parts and not any(map(is_hit_points, parts)) else None


def read_rider(phrase: str) -> Step | None:
    """A step for a self-contained rider: `bleed 2`, `1d6 bleed` or `1d4 Str damage`."""
    bleed = re.fullmatch(rf"bleed \(?({_AMOUNT})\)?|({_AMOUNT}) bleed(?: damage)?", phrase.lower())
    if bleed:
        return Apply("bleed", dice=bleed[1] or bleed[2])
    return read_score_damage(phrase)
