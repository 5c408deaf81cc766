"""Putting effects on a combatant, and ending them."""

import math
from collections.abc import Callable

from fullround_rules.dice.notation import parse
from fullround_rules.dice.rolling import total
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats.situation import situation_of
from fullround_rules.engine.stats.vitals import interrupted, put_changed
from fullround_rules.engine.temporary_hp import after_losing, timers, without_shares_of
from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.ability_parts import Ending
from fullround_rules.model.abilities.catalogue import effect_id_in
from fullround_rules.model.abilities.effect import Effect, condition
from fullround_rules.model.abilities.features import Held
from fullround_rules.model.events import EffectBegan, EffectEnded, Immune, LeftToTable, Term, Who
from fullround_rules.model.state import MAX_EFFECTS, Combatant
from fullround_rules.model.timing import Position, TurnTime
from fullround_rules.records import changed

_JUST_AFTER = 1e-9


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
    worse = effect.ability.lasting.worsens_to
    if worse and same_effect(target, effect):
        effect = changed(condition(worse), spell=effect.spell, caster_level=effect.caster_level)
    effect = changed(effect, id=effect_id_in(scene.book.edition, effect.id))
    if is_immune_to(target, effect, scene.book.edition):
        scene.emit(Immune(Who.of(target), effect.name))
        return
    ends = None
    if rounds is not None and scene.now:
        position = Position(scene.now.count, scene.now.rank - _JUST_AFTER * through_turn)
        ends = TurnTime(scene.round + rounds, position)
    until_turn = effect.until_turn or effect.ability.lasting.until_turn
    effect = changed(effect, ends=ends, rounds=None if ends else rounds, until_turn=until_turn)
    begun = EffectBegan(Who.of(target), "", rounds, source, incidental, cause=cause)
    if partners := [each for each in target.effects if _combines(target, effect, each)]:
        _combine(scene, target, effect, partners, begun)
        return
    old = same_effect(target, effect)
    castings = _castings(target, effect)
    if castings:
        old = None
        if better := next((each for each in castings if _outdoes(each, effect)), None):
            old = effect = better
            rounds = rounds_left(better, scene.round, scene.now)
    elif old and effect.ability.lasting.adds_up and effect.modifiers is None:
        effect = changed(effect, size=(old.size or 1) + (effect.size or 1), dc=effect.dc or old.dc)
        effect = _as_long_as(effect, max(effect, old, key=_length))
    elif old and old.dice and effect.dice:
        effect = max(effect, old, key=lambda each: _most(each.dice or "0"))
    elif old and _ends_apart(effect, old):
        old = None
    elif old and _adds_nothing(effect, old) and _length(old) > _length(effect):
        effect, rounds = old, rounds_left(old, scene.round, scene.now)
    if effect is old and (effect.passed or effect.resisted):
        # The longer casting stays, but the new one meets every creature afresh.
        effect = changed(effect, passed=(), resisted=())
    kept = tuple(
        other
        for other in target.effects
        if other is not old
        and not (other in castings and _outdoes(effect, other))
        and not (
            other.ability.lasting.worsens_to == effect.name and _length(other) <= _length(effect)
        )
    )
    if "rest" in effect.ability.on and cause != worse:
        # Rest before the effect began does not count, unless it replaces a worse one (exhaustion).
        target = interrupted(target, scene.book)
    put_changed(scene, changed(target, effects=(*kept, effect)))
    _announce(scene, effect, changed(begun, rounds=rounds))


def _announce(scene: Scene, effect: Effect, begun: EffectBegan) -> None:
    if not effect.ability.lasting.hidden:
        cause = "" if begun.cause == effect.name else begun.cause
        bearer = scene[begun.who.id]
        idle = effect in bearer.effects and effect not in bearer.active_effects
        detail = f"{effect.detail} (suppressed)".strip() if idle else effect.detail
        scene.emit(changed(begun, name=effect.name, size=detail, cause=cause))
        if effect.ability.left and not idle:
            scene.emit(LeftToTable(begun.who, effect.name, effect.ability.left))


def _combines(target: Combatant, effect: Effect, other: Effect) -> bool:
    return other.id in effect.ability.lasting.combines and other in target.active_effects


def _combine(
    scene: Scene, target: Combatant, effect: Effect, partners: list[Effect], begun: EffectBegan
) -> None:
    """Two fears make a worse one while both last, and then the longer remains."""
    combines = effect.ability.lasting.combines
    partner = max(partners, key=lambda each: list(combines).index(each.id or ""))
    shorter, longer = sorted((effect, partner), key=_length)
    worse = _as_long_as(condition(combines[partner.id or ""]), shorter)
    worse = changed(
        worse, source=effect.source, spell=shorter.spell, caster_level=shorter.caster_level
    )
    added = [longer, worse] if _length(longer) > _length(shorter) else [worse]
    effects = [each for each in target.effects if each is not partner]
    for new in added:
        copies = [each for each in effects if _is_copy(each, new)]
        effects = [each for each in effects if each not in copies]
        effects.append(max([new, *copies], key=_length))
    put_changed(scene, changed(target, effects=tuple(effects)))
    _announce(scene, worse, changed(begun, rounds=rounds_left(worse, scene.round, scene.now)))


def check_room(target: Combatant) -> None:
    """Refuse more effects than the limit. Hidden bookkeeping does not count."""
    if sum(not effect.ability.lasting.hidden for effect in target.effects) > MAX_EFFECTS:
        raise Refusal(f"{target.name} already has {MAX_EFFECTS} effects, which is the limit.")


def same_effect(target: Combatant, effect: Effect) -> Effect | None:
    """The target's existing copy of the effect, if any. An effect does not stack with itself."""
    copies = [each for each in target.effects if _is_copy(each, effect)]
    return min(copies, key=lambda each: each.id != effect.id, default=None)


def _adds_nothing(effect: Effect, old: Effect) -> bool:
    """Whether the effect is like the old one, or is a casting of it that is no stronger."""
    if effect.spell and old.spell and not effect.is_hold:
        numbers = ((effect.size, old.size), (effect.dc, old.dc), (effect.escape, old.escape))
        if all((new or 0) <= (then or 0) for new, then in numbers):
            effect = changed(effect, size=old.size, dc=old.dc, escape=old.escape)
    return _is_alike(effect, old)


def _is_alike(effect: Effect, old: Effect) -> bool:
    """Whether the two differ only in how long they last and how they came."""
    came = changed(effect, failed=old.failed, caster_level=old.caster_level, dealt=old.dealt)
    came = changed(came, against=old.against, spell=old.spell, metamagic=old.metamagic)
    came = changed(came, passed=old.passed, resisted=old.resisted)
    return _as_long_as(came, old) == old


def _ends_apart(effect: Effect, old: Effect) -> bool:
    """Whether one condition has two causes, so that a save against one must leave the other."""
    same_rule = effect.ability.modifiers == old.ability.modifiers
    saved_off = bool(effect.ability.on or old.ability.on)
    return effect.id != old.id and same_rule and (saved_off or _length(old) > _length(effect))


def _is_copy(one: Effect, other: Effect) -> bool:
    """Two effects of one name are kept apart if they end differently, as invisibilities can."""
    alike = (one.name, one.choice, one.weapon) == (other.name, other.choice, other.weapon)
    if one.escape and other.escape and one.spell != other.spell:
        # A web and a tentacle are escaped one at a time.
        return False
    return alike and (one.printed or one.ability.lasting.ends_on == other.ability.lasting.ends_on)


def _castings(target: Combatant, effect: Effect) -> list[Effect]:
    """The earlier castings that the effect overlaps, where any other copy would be replaced."""
    ability = effect.ability
    sized = ability.size and ability.modifiers and effect.modifiers is None
    counts = (
        ability.lasting.adds_up
        or ability.on
        or ability.lasting.hides_size
        or ability.naming.use_as == "stance"
    )
    return [
        each
        for each in target.effects
        if _is_copy(each, effect)
        and (each.printed or (sized and not counts and each.id == effect.id and not each.modifiers))
    ]


def _outdoes(one: Effect, other: Effect) -> bool:
    """Whether a casting leaves the other nothing to add. A ward that wears out has no reserve."""
    if one.ability.lasting.wears_out:
        return _strength(one) > _strength(other) or (
            _strength(one) == _strength(other) and _length(one) >= _length(other)
        )
    return _strength(one) >= _strength(other) and _length(one) >= _length(other)


def _strength(effect: Effect) -> int:
    held = Held(effect.ability, effect)
    return (
        held.size
        if effect.ability.lasting.wears_out
        else sum(abs(m.amount) for m in held.modifiers)
    )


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
    ended = list(filter(over, target.effects))
    if ended:
        kept = tuple(effect for effect in target.effects if effect not in ended)
        after, names = changed(target, effects=kept), {effect.name for effect in ended}
        put_changed(scene, without_shares_of(after, names))
    for effect in ended:
        if not effect.ability.lasting.hidden and effect not in scene[target_id].effects:
            scene.emit(EffectEnded(Who.of(target), effect.name))
            if castings := _castings(scene[target_id], effect):
                heir = max(castings, key=_strength)
                rounds = rounds_left(heir, scene.round, scene.now)
                scene.emit(EffectBegan(Who.of(target), heir.name, rounds, size=heir.detail))
    return ended


def end_on(
    scene: Scene,
    bearer_id: int,
    ending: Ending,
    stances: bool = True,
    rolled: bool = True,
    against: int | None = None,
) -> None:
    """End the effects that say they end on what has just happened to their bearer.

    One that is for a chosen opponent, such as a feint, waits for an attack `against` that one.
    """
    if ending not in scene[bearer_id].endings:
        return

    def over(effect: Effect) -> bool:
        ability = effect.ability
        unused = (ability.naming.use_as == "stance" and not stances) or (
            "roll" in ability.lasting.ends_on and not rolled
        )
        chosen = effect.choice or ""
        waits = ending == "attack" and chosen.startswith("#") and chosen != f"#{against}"
        return ending in ability.lasting.ends_on and not (unused or waits)

    def casting(effect: Effect) -> object:
        return effect.name, effect.source, effect.ends, effect.rounds

    shared = {
        casting(e) for e in end_effects(scene, bearer_id, over) if e.ability.lasting.ends_for_all
    }
    for other_id in list(scene.combatants) if shared else ():
        end_effects(scene, other_id, lambda effect: casting(effect) in shared)


def use_up_bonuses(scene: Scene, roller_id: int, terms: tuple[Term, ...]) -> None:
    """End the bonuses for one roll, such as guidance, that are among this roll's terms."""
    if roller_id in scene.combatants and scene[roller_id].effects:
        used = {term.label for term in terms}
        end_effects(
            scene, roller_id, lambda e: "roll" in e.ability.lasting.ends_on and e.name in used
        )


def time_out(scene: Scene, bearer_id: int, effect: Effect, rounds: int) -> None:
    """Give an effect this many more rounds."""
    ends = TurnTime(scene.round + rounds, scene.now) if scene.now else None
    replace_effect(
        scene, bearer_id, effect, changed(effect, ends=ends, rounds=None if ends else rounds)
    )


def prolong(scene: Scene, bearer_id: int, effect: Effect, rounds: int) -> None:
    """Add rounds to an effect that has a duration."""
    if effect.ends:
        longer = changed(effect, ends=TurnTime(effect.ends.round + rounds, effect.ends.position))
    elif effect.rounds:
        longer = changed(effect, rounds=effect.rounds + rounds)
    else:
        return
    left = rounds_left(longer, scene.round, scene.now)
    if rounds < 0 and (left or 0) <= 0:
        end_effects(scene, bearer_id, effect.__eq__)
        return
    replace_effect(scene, bearer_id, effect, longer)
    scene.emit(EffectBegan(scene.who(bearer_id), effect.name, left, size=effect.detail))


def lose_temporary_hp(scene: Scene, bearer_id: int, amount: int) -> None:
    """Also ends the effects that only timed the points that are now gone."""
    before = scene[bearer_id]
    spent = timers(before) - timers(scene.put(after_losing(before, amount)))
    end_effects(
        scene,
        bearer_id,
        lambda e: e.name in spent and not (e.printed or e.ability.modifiers or e.ability.on),
    )


def after_fight(bearer: Combatant, round_now: int, now: Position) -> tuple[Effect, ...]:
    """The effects that outlast a fight. One that acts each turn keeps its turns."""
    kept = []
    for effect in bearer.effects:
        rounds = rounds_left(effect, round_now, now)
        if effect.ends and bearer.position and effect.ability.on.get("turn"):
            comes_first = bearer.position.order < effect.ends.position.order
            rounds = effect.ends.round - round_now + comes_first - (bearer.last_turn >= round_now)
            if rounds <= 0:
                continue
        if not (effect.until_turn or "fight" in effect.ability.lasting.ends_on):
            kept.append(changed(effect, ends=None, rounds=rounds))
    return tuple(kept)


def rounds_left(effect: Effect, round_now: int, now: Position | None) -> int | None:
    if effect.ends is None or now is None:
        return effect.rounds
    return effect.ends.round - round_now + (effect.ends.position.order > now.order)
