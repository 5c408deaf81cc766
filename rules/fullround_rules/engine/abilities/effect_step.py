"""The `Apply` step, which puts an effect on a combatant."""

import re
from collections import Counter

from fullround_rules.engine.abilities.buffed_weapon import buffed_weapon
from fullround_rules.engine.abilities.context import Use
from fullround_rules.engine.effects import (
    add_effect,
    check_room,
    is_immune_to,
    rounds_left,
    same_effect,
)
from fullround_rules.model.abilities.catalogue import EFFECTS
from fullround_rules.model.abilities.effect import Effect, effect_of
from fullround_rules.model.abilities.steps import Apply
from fullround_rules.model.against import EFFECT_KINDS
from fullround_rules.model.events import LeftToTable, Who
from fullround_rules.model.spell_durations import INSTANTANEOUS
from fullround_rules.model.state import Combatant
from fullround_rules.model.syntax.modifiers import read_modifiers
from fullround_rules.records import changed

_CHANGES_DICE = frozenset(("empowered", "intensified", "maximized"))


def effect_for(use: Use, step: Apply, target: Combatant) -> Effect:
    effect = effect_of(EFFECTS[step.effect]) if step.effect in EFFECTS else Effect("")
    dc = use.values.get("DC") if effect.ability.on else None
    level = use.values.get("CL") if use.spell or "spell" in use.tags else None
    follows = not {"target falls", "target gone"}.isdisjoint(effect.ability.lasting.ends_on)
    return changed(
        effect,
        aimed_at=target.id if follows else None,
        caster_level=level if isinstance(level, int) else None,
        spell=use.spell,
        metamagic=tuple(sorted(use.tags & _CHANGES_DICE)),
        failed=use.failed,
        source=None if step.quiet or (effect.is_hold and use.actor == target.id) else use.actor,
        dc=dc if isinstance(dc, int) else None,
        upkeep=use.name if step.kept_up else None,
        ticks=int(step.kept_up),
        name=use.text(step.name, target) if step.name else effect.name,
        size=int(use.text(step.size, target)) if step.size else None,
        dice=use.text(step.dice, target) if step.dice else effect.dice,
        choice=use.text(step.choice, target) if step.choice else effect.choice,
        modifiers=read_modifiers(use.text(step.gives, target)) if step.gives else step.modifiers,
        weapon=str(use.values["weapon"]) if step.weapon else _weapon_for(use, effect, target),
        against=tuple(sorted(use.tags & EFFECT_KINDS)) if effect.ability.on or use.failed else (),
        escape=int(use.text(step.escape, target)) if step.escape else None,
        until_turn=step.until == "turn begins",
    )


def _weapon_for(use: Use, effect: Effect, target: Combatant) -> str | None:
    kind = effect.ability.lasting.on_weapon
    weapon = buffed_weapon(target, kind, str(use.values.get("on_weapon", ""))) if kind else None
    return weapon.name if weapon else None


def apply(use: Use, step: Apply, subject: Combatant, target: Combatant) -> None:
    scene, effect = use.scene, effect_for(use, step, target)
    rounds, old = None, same_effect(subject, effect)
    length = use.text(step.rounds or "", target)
    if length and not is_immune_to(subject, effect, scene.book.edition):
        rounds = max(int(step.until != "turn ends"), scene.roll(length, f"{effect.name} rounds"))
        rounds *= 2 if "extended" in use.tags and use.spell not in INSTANTANEOUS else 1
    if old and step.adds == "dice":
        effect = changed(effect, dice=_added(old.dice or "0", effect.dice or "0"))
    elif old and rounds and step.adds == "rounds":
        rounds += rounds_left(old, scene.round, scene.now) or 0
    add_effect(
        scene,
        subject.id,
        effect,
        rounds,
        source=None if step.quiet else use.source,
        incidental=step.quiet,
        through_turn=step.until == "turn ends",
        cause=use.name,
    )
    if use.spell and effect.ability.lasting.on_weapon and not effect.weapon:
        what = "which weapon it is on, since the sheet has none that fits"
        scene.emit(LeftToTable(Who.of(subject), use.name, what))
    if "typed" in use.tags or ("action" in use.tags and subject.id == use.actor):
        check_room(scene[subject.id])


def _added(first: str, second: str) -> str:
    """`2d6` and `2d6+1` make `4d6+1`."""
    counts: Counter[str] = Counter()
    for sign, count, die in re.findall(
        r"([+-]?) ?(?=[0-9d])([0-9]*)(d[0-9]+|)", f"{first}+{second}"
    ):
        counts[die] += int(f"{sign}{count or 1}")
    terms = (f"{counts[die]:+}{die}" for die in sorted(counts, reverse=True) if counts[die])
    return "".join(terms).removeprefix("+") or "0"
