"""Putting effects on a combatant, and ending them."""

import math
from collections.abc import Callable

from fullround_rules.dice.notation import parse
from fullround_rules.dice.rolling import total
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats.situation import situation_of
from fullround_rules.engine.stats.vitals import interrupted, put_changed
from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.catalogue import effect_id_in
from fullround_rules.model.abilities.effect import Effect, condition
from fullround_rules.model.abilities.features import Held
from fullround_rules.model.events import EffectBegan, EffectEnded, Immune, LeftToTable, Who
from fullround_rules.model.state import MAX_EFFECTS, Combatant
from fullround_rules.model.timing import Position, TurnTime
from fullround_rules.records import changed

_JUST_AFTER = 1e-9
_TEMPORARY_HP_SOURCE = "temporary hp source"


def is_immune_to(target: Combatant, effect: Effect, edition: str) -> bool:
    return situation_of(target, edition).is_immune(effect.name.lower(), *effect.ability.tags)


def add_effect(
    scene: Scene,
    target_id: int,
    effect: Effect,
    rounds: int | None = None,
    *,
    source: Who | None = None,
    incidental: bool = False,
    through_turn: bool = False,
    cause: str = "",
) -> None:
    """Add an effect. It expires just before the current turn, or after it with `through_turn`."""
    target = scene[target_id]
    worse = effect.ability.worsens_to
    if worse and same_effect(target, effect):
        effect = condition(worse)
    effect = changed(effect, id=effect_id_in(scene.book.edition, effect.id))
    if is_immune_to(target, effect, scene.book.edition):
        scene.emit(Immune(Who.of(target), effect.name))
        return
    ends = None
    if rounds is not None and scene.now:
        position = Position(scene.now.count, scene.now.rank - _JUST_AFTER * through_turn)
        ends = TurnTime(scene.round + rounds, position)
    until_turn = effect.until_turn or effect.ability.until_turn
    effect = changed(effect, ends=ends, rounds=None if ends else rounds, until_turn=until_turn)
    old = same_effect(target, effect)
    castings = _castings(target, effect)
    if castings:
        old = None
        if better := next((each for each in castings if _outdoes(each, effect)), None):
            old = effect = better
            rounds = rounds_left(better, scene.round, scene.now)
    elif old and effect.ability.adds_up and effect.modifiers is None:
        effect = changed(effect, size=(old.size or 1) + (effect.size or 1), dc=effect.dc or old.dc)
        effect = _as_long_as(effect, max(effect, old, key=_length))
    elif old and old.dice and effect.dice:
        effect = max(effect, old, key=lambda each: _most(each.dice or "0"))
    elif old and _as_long_as(effect, old) == old and _length(old) > _length(effect):
        effect, rounds = old, rounds_left(old, scene.round, scene.now)
    kept = tuple(
        other
        for other in target.effects
        if other is not old
        and not (other in castings and _outdoes(effect, other))
        and not (other.ability.worsens_to == effect.name and _length(other) <= _length(effect))
    )
    if len(kept) >= MAX_EFFECTS and not incidental:
        raise Refusal(f"{target.name} already has {MAX_EFFECTS} effects, which is the limit.")
    if "rest" in effect.ability.on and cause != worse:
        # Rest before the effect began does not count, unless it replaces a worse one (exhaustion).
        target = interrupted(target, scene.book)
    put_changed(scene, changed(target, effects=(*kept, effect)))
    if not effect.ability.hidden:
        who, cause = Who.of(target), "" if cause == effect.name else cause
        scene.emit(EffectBegan(who, effect.name, rounds, source, incidental, effect.detail, cause))
        if effect.ability.left:
            scene.emit(LeftToTable(who, effect.name, effect.ability.left))


def same_effect(target: Combatant, effect: Effect) -> Effect | None:
    """The target's existing copy of the effect, if any. An effect does not stack with itself."""
    return next((each for each in target.effects if _is_copy(each, effect)), None)


def _is_copy(one: Effect, other: Effect) -> bool:
    return (one.name, one.choice, one.weapon) == (other.name, other.choice, other.weapon)


def _castings(target: Combatant, effect: Effect) -> list[Effect]:
    """The earlier castings that the effect overlaps, where any other copy would be replaced."""
    ability = effect.ability
    sized = ability.size and ability.modifiers and effect.modifiers is None
    counts = ability.adds_up or ability.on or ability.hides_size or ability.use_as == "stance"
    return [
        each
        for each in target.effects
        if _is_copy(each, effect)
        and (each.printed or (sized and not counts and each.id == effect.id and not each.modifiers))
    ]


def _outdoes(one: Effect, other: Effect) -> bool:
    """Whether a casting leaves the other nothing to add. A ward that wears out has no reserve."""
    if one.ability.wears_out:
        return _strength(one) > _strength(other) or (
            _strength(one) == _strength(other) and _length(one) >= _length(other)
        )
    return _strength(one) >= _strength(other) and _length(one) >= _length(other)


def _strength(effect: Effect) -> int:
    held = Held(effect.ability, effect)
    return held.size if effect.ability.wears_out else sum(abs(m.amount) for m in held.modifiers)


def _most(dice: str) -> int:
    return total(parse(dice), lambda sides: sides)


def _as_long_as(effect: Effect, other: Effect) -> Effect:
    return changed(
        effect,
        rounds=other.rounds,
        ends=other.ends,
        until_turn=other.until_turn,
        source=other.source,
    )


def _length(effect: Effect) -> tuple[float, tuple[int, float]]:
    """A sort key for remaining duration, so that the longer of two effects is kept."""
    if effect.ends:
        return effect.ends.order
    return 0 if effect.until_turn else effect.rounds or math.inf, (0, 0)


def replace_effect(scene: Scene, target_id: int, old: Effect, new: Effect) -> None:
    target = scene[target_id]
    effects = tuple(new if effect is old else effect for effect in target.effects)
    put_changed(scene, changed(target, effects=effects))


def end_effects(scene: Scene, target_id: int, over: Callable[[Effect], bool]) -> list[Effect]:
    """Remove and return the matching effects. `finish_effects` also runs their `end` steps."""
    target = scene[target_id]
    ended = [effect for effect in target.effects if over(effect)]
    if ended:
        kept = tuple(effect for effect in target.effects if effect not in ended)
        after, names = changed(target, effects=kept), {effect.name for effect in ended}
        if any(e.id == _TEMPORARY_HP_SOURCE and e.choice in names for e in kept):
            after = with_temporary_hp(after, 0)
        put_changed(scene, after)
    for effect in ended:
        if not effect.ability.hidden and effect not in scene[target_id].effects:
            scene.emit(EffectEnded(Who.of(target), effect.name))
            if castings := _castings(scene[target_id], effect):
                heir = max(castings, key=_strength)
                rounds = rounds_left(heir, scene.round, scene.now)
                scene.emit(EffectBegan(Who.of(target), heir.name, rounds, size=heir.detail))
    return ended


def with_temporary_hp(c: Combatant, amount: int, ends_with: str | None = None) -> Combatant:
    """Replace the temporary hit points. They are lost when the effect `ends_with` ends."""
    effects = tuple(effect for effect in c.effects if effect.id != _TEMPORARY_HP_SOURCE)
    if ends_with:
        effects += (changed(condition(_TEMPORARY_HP_SOURCE), choice=ends_with),)
    return changed(c, temporary_hp=amount, effects=effects)


def rounds_left(effect: Effect, round_now: int, now: Position | None) -> int | None:
    if effect.ends is None or now is None:
        return effect.rounds
    return effect.ends.round - round_now + (effect.ends.position.order > now.order)
