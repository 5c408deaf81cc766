"""Parses the text of a player's saved action into an ability."""

import re
from functools import lru_cache

from fullround_rules.dice.notation import parse
from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.ability import Ability, amended
from fullround_rules.model.abilities.effect import Effect
from fullround_rules.model.abilities.features import is_helpful
from fullround_rules.model.abilities.step_syntax import (
    applying_step,
    literal,
    read_duration,
    read_effect,
)
from fullround_rules.model.abilities.steps import Apply, DealDamage, Heal, SavingThrow, Step
from fullround_rules.model.creatures.printed_abilities import SAVES, Save
from fullround_rules.model.syntax.damage import read_damage
from fullround_rules.model.syntax.modifiers import read_modifiers
from fullround_rules.records import changed

EXAMPLE = "/action save name:Wand does:3d6 electricity, reflex 14 half"
_KIND, _DC = r"(fort(?:itude)?|ref(?:lex)?|will)", r"(?:dc ?)?([0-9]{1,3})"
_SAVE = re.compile(
    rf"(?:(.+?)[,;]? \(?)?\b(?:{_KIND}(?: save)? {_DC}|dc ?([0-9]{{1,3}}) {_KIND}(?: save)?)"
    r"(?: (?:for )?(half|halves|negates))?\)?(?:,? or (?:be |take )?(.+))?"
)
_HEAL = re.compile(r"(?:heals?|cures?) (.+?)( temporary| temp)?(?: hp)?|(.+?) (temporary|temp) hp")
_ATTACK = re.compile(
    r"^full attack\b| using |[a-z)] [+-][0-9][0-9/+-]*(?: [a-z]+)* \(?[0-9]*d?[0-9]"
)


@lru_cache(maxsize=1024)
def read_action(name: str, does: str) -> Ability:
    """Parse an action. An attack stays as text in `strikes`, since its weapon is on the sheet."""
    text = " ".join(does.lower().replace("−", "-").split()).removesuffix(".")
    ability = amended(Ability("", "special", name), targets="200", area=True)
    steps: tuple[Step, ...]
    if _is_dice(text):
        return amended(ability, dice=text)
    if heal := _HEAL.fullmatch(text):
        steps = (Heal(parse(heal[1] or heal[3]).text, bool(heal[2] or heal[4])),)
        return amended(ability, on={"use": steps}, helpful=True)
    if (save := _SAVE.fullmatch(text)) and (save[1] or save[7]):
        return amended(
            ability, on={"use": (_saving_throw(name, save),)}, area=_kind(save) == "reflex"
        )
    if _ATTACK.search(text):
        return amended(ability, strikes=does.strip())
    if effect := _effect(name, text):
        helpful = is_helpful(Effect(name, effect.effect or None, modifiers=effect.modifiers))
        return amended(ability, on={"use": (effect,)}, area=False, helpful=helpful)
    if re.match(r"[0-9]|d[0-9]", text):
        read_damage(text)
        return amended(ability, on={"use": (DealDamage(literal(text)),)}, area=False)
    return amended(ability, strikes=does.strip())


def _is_dice(text: str) -> bool:
    try:
        return not re.search(r"[a-z]{3}", text) and parse(text).has_dice
    except Refusal:
        return False


def _kind(save: re.Match[str]) -> Save:
    return next(kind for kind in SAVES if kind.startswith(save[2] or save[5]))


def _saving_throw(name: str, save: re.Match[str]) -> Step:
    before, after = save[1], save[7]
    damage, failure = None, []
    for part in filter(None, (before, after)):
        if effect := _effect(name, part):
            failure.append(effect)
        elif re.match(r"[0-9]|d[0-9]", part) and damage is None:
            read_damage(part)
            damage = literal(part)
        else:
            raise Refusal(f"I can't read “{part}” as damage or as a condition.", EXAMPLE)
    half = bool(before) and save[6] != "negates"
    return SavingThrow(_kind(save), save[3] or save[4], damage, half, tuple(failure))


def _effect(name: str, text: str) -> Apply | None:
    """Modifiers must begin with a sign or a word, or `3d6 fire` would be a bonus to damage."""
    if re.match(r"[0-9]*d?[0-9]+(?![0-9%])", text):
        return None
    if found := read_effect(text, name):
        return found
    what, _, length = text.rpartition(" for ") if " for " in text else (text, "", "")
    if not re.match(r"[+-][0-9]|[0-9]+%|dr |resist |immune ", what):
        return None
    step = applying_step(Effect(name, modifiers=read_modifiers(what)))
    return changed(step, rounds=read_duration(length) if length else None)
