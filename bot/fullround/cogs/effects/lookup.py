"""The effect that someone means by a name and, perhaps, modifiers of their own."""

import re
from collections.abc import Sequence

from fullround.core.names import find_name, folded, matching, near
from fullround.presentation.text import escape
from fullround_rules.engine.stats.situation import is_condition
from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.catalogue import CATALOGUE
from fullround_rules.model.abilities.effect import (
    EFFECT_NAMES,
    Effect,
    effect_named,
)
from fullround_rules.model.abilities.features import Held
from fullround_rules.model.creatures.sheet import CREATURE_TYPES
from fullround_rules.model.modifier import FLAGS, Modifier
from fullround_rules.model.state import Combatant
from fullround_rules.model.syntax.modifiers import EXAMPLE, read_modifiers
from fullround_rules.records import changed

MAX_MODIFIERS = 30
_KINDS = {
    *CREATURE_TYPES,
    *CATALOGUE["trait"],
    *(tag for abilities in CATALOGUE.values() for each in abilities.values() for tag in each.tags),
    *("living", "poison", "disease", "spell", "charm", "death"),
}


def effect_from(
    typed: str, modifiers: str | None, target: str, present: Sequence[Combatant]
) -> tuple[Effect, list[str]]:
    """The effect, and any warnings for the caller."""
    name = " ".join(typed.split())
    known = effect_named(name)
    if modifiers:
        return _own(known or Effect(name), modifiers, present)
    if known:
        return known, []
    if found := matching(name, EFFECT_NAMES):
        if len(found) == 1 and not folded(found[0]).startswith(folded(name).partition(" ")[0]):
            # A later word is no abbreviation: `fear` must not give remove fear.
            return _label(name, f" Did you mean {found[0]}?")
        whole = find_name(name, EFFECT_NAMES, "")
        return effect_named(whole) or Effect(whole), []
    begun = [n for n in EFFECT_NAMES if re.match(rf"{n}(?:,| +[0-9]| +and )", name.lower())]
    if begun:
        raise Refusal(
            "Give one effect at a time, and its length as rounds.",
            f"/effect add target:{target} name:{begun[-1]} rounds:2",
        )
    if hint := near(name, EFFECT_NAMES, closeness=80):
        raise Refusal(
            f"I don't know the effect “{name}”.{hint} For one of your own, give its modifiers.",
            f"/effect add target:Orc name:{name} modifiers:+0 attack",
        )
    return _label(name, near(name, EFFECT_NAMES, closeness=75))


def _label(name: str, hint: str) -> tuple[Effect, list[str]]:
    advice = f"“{escape(name)}” is a label only. Give `modifiers:` to change rolls. {escape(hint)}"
    return Effect(name), [advice.strip()]


def _own(effect: Effect, text: str, present: Sequence[Combatant]) -> tuple[Effect, list[str]]:
    notes: list[str] = []
    own = tuple(_checked(modifier, present, notes) for modifier in read_modifiers(text))
    if len(own) > MAX_MODIFIERS:
        raise Refusal(f"An effect has at most {MAX_MODIFIERS} modifiers.")
    built_in = (
        Held(effect.ability, effect).modifiers if effect.ability.naming.use_as != "stance" else ()
    )
    # What is no bonus stays: haste's extra attack, or a stunned creature's lost turn.
    stays = {*FLAGS, "extra attack", "miss chance", "target miss chance"} - {m.stat for m in own}
    kept = tuple(m for m in built_in if m.stat in stays)
    if len(kept) < len(built_in):
        notes.append(f"Your modifiers replace those of {escape(effect.name)}.")
    return changed(effect, modifiers=own + kept), notes


def _checked(modifier: Modifier, present: Sequence[Combatant], notes: list[str]) -> Modifier:
    """Checks a modifier, and turns a combatant's name into its id, which survives a renaming."""
    for fact in (fact for condition in modifier.when for fact in condition.split(" or ")):
        if not is_condition(fact):
            raise Refusal(f"I don't know the condition “{fact}”. Try melee or ranged.", EXAMPLE)
    if modifier.vs is None:
        return modifier
    kinds = []
    for kind in modifier.vs.split(" or "):
        known = all(word in _KINDS or word.removesuffix("s") in _KINDS for word in kind.split())
        named = [c for c in present if folded(c.name) == folded(kind)]
        if not (known or named or any(c.sheet.is_a(kind) for c in present)):
            named = [c for c in present if c.name in matching(kind, [c.name for c in present])]
            notes += [] if named else [f"Nobody here counts as “{escape(kind)}” yet."]
        kinds += [kind] if known or not named else [f"#{c.id}" for c in named]
    return changed(modifier, vs=" or ".join(kinds))
