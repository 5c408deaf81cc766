"""The record of who holds whom, and the conditions that follow from it."""

from collections.abc import Iterable

from fullround_rules.engine.effects import add_effect, end_effects
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats.situation import are_grappling
from fullround_rules.model.abilities.effect import Effect, condition
from fullround_rules.model.events import Who
from fullround_rules.model.state import Combatant, Hold
from fullround_rules.records import changed

LATCHED = "latched onto"
SWALLOWED = "swallowed"


def is_grappled(c: Combatant) -> bool:
    """By a creature, or by a web or the like."""
    return any(effect.is_hold or effect.id == "stuck" for effect in c.active_effects)


def is_stuck(c: Combatant) -> bool:
    """Whether the combatant has anything to escape from."""
    bonds = (e.escape is not None or e.id == LATCHED for e in c.active_effects)
    return is_grappled(c) or any(bonds)


def held_by(holder: Combatant, present: Iterable[Combatant]) -> list[Combatant]:
    return [other for other in present if holder.id in other.holders]


def grapplers_of(c: Combatant, present: Iterable[Combatant]) -> list[Combatant]:
    """Those who hold the combatant, and those whom it holds."""
    return [other for other in present if are_grappling(c, other)]


def swallowers_of(c: Combatant, present: Iterable[Combatant]) -> list[Combatant]:
    """The swallowed are grappled, though what swallowed them is not."""
    sources = {effect.source for effect in c.effects if effect.id == SWALLOWED}
    return [other for other in present if other.id in sources]


def is_pinned(c: Combatant) -> bool:
    return any(effect.id == "pinned" for effect in c.effects)


def pins(holder: Combatant, target: Combatant) -> bool:
    return any(effect.id == "pinned" and effect.source == holder.id for effect in target.effects)


def may_let_go(c: Combatant, present: Iterable[Combatant], edition: str) -> bool:
    """Whether the combatant can end its grapple with no roll. In 3.5 that takes a pin."""
    held = [] if c.holders else held_by(c, present)
    return bool(held) and (edition == "pf1" or all(pins(c, other) for other in held))


def take_hold(scene: Scene, holder_id: int, target_id: int) -> None:
    """Record the hold, which replaces any that the target had on the holder."""
    holder, target = scene[holder_id], scene[target_id]
    others = target.held_by or tuple(Hold(by) for by in target.holders if by != holder_id)
    scene.put(changed(target, held_by=(*others, Hold(holder_id, scene.round))))
    _forget(scene, target_id, holder_id)
    for each in (target, holder):
        if not is_pinned(each) and not (each is holder and scene[holder_id].holders):
            grappled = changed(condition("grappled"), source=holder_id)
            add_effect(scene, each.id, grappled, source=Who.of(holder))


def keep_hold(scene: Scene, holder_id: int, target_id: int) -> None:
    target = scene[target_id]
    holds = (changed(h, kept=scene.round) if h.by == holder_id else h for h in target.held_by)
    scene.put(changed(target, held_by=tuple(holds)))


def _has_lapsed(scene: Scene, holder: Combatant, held: Combatant) -> bool:
    """Whether a Pathfinder holder's turn has passed with no check to keep the hold."""
    waiting = holder.delaying or holder.readied_action is not None
    if scene.book.edition != "pf1" or not scene.round or waiting:
        return False
    holds = (hold for hold in held.held_by if hold.by == holder.id)
    unkept = any(max(hold.since, hold.kept) < holder.last_turn for hold in holds)
    return unkept and (scene.round > holder.last_turn or not scene.is_up(holder))


def pin(scene: Scene, holder_id: int, target_id: int) -> None:
    """Pathfinder's pin replaces the grappled condition. 3.5's is added to it, for a round."""
    brief, source = scene.book.edition == "3.5", scene.who(holder_id)
    if not brief:
        target = scene[target_id]
        scene.put(changed(target, effects=tuple(e for e in target.effects if e.id != "grappled")))
    pinned = changed(condition("pinned"), source=holder_id)
    add_effect(scene, target_id, pinned, 1 if brief else None, source=source, through_turn=True)
    add_effect(scene, holder_id, condition("pinning"))


def release(scene: Scene, holder_id: int, target_id: int) -> None:
    """End one hold. Each side stays grappled only if it is in another."""
    _forget(scene, holder_id, target_id)
    for one, other in ((target_id, holder_id), (holder_id, target_id)):
        if one in scene.combatants:
            _free_from(scene, one, other)


def _forget(scene: Scene, holder_id: int, target_id: int) -> None:
    """Remove the hold from the record, and from the conditions that would imply it."""
    target = scene[target_id]
    holds = tuple(hold for hold in target.held_by if hold.by != holder_id)
    source = holds[0].by if holds else target_id
    end_effects(scene, target_id, lambda e: e.id == "pinned" and e.source == holder_id)
    effects = tuple(
        changed(effect, source=source) if effect.is_hold and effect.source == holder_id else effect
        for effect in scene[target_id].effects
    )
    scene.put(changed(scene[target_id], held_by=holds, effects=effects))


def _free_from(scene: Scene, one: int, other: int) -> None:
    if not (scene[one].holders or held_by(scene[one], scene.combatants.values())):
        end_effects(scene, one, lambda e: e.is_hold and e.source in (one, other, None))
    elif not _has_condition(scene[one]):
        add_effect(scene, one, changed(condition("grappled"), source=one))


def _has_condition(c: Combatant) -> bool:
    return any(effect.is_hold for effect in c.effects)


def is_part_of_a_hold(effect: Effect) -> bool:
    """Whether `release_broken_holds` could end the effect."""
    return effect.is_hold or effect.id in ("pinning", "attached", LATCHED)


def release_broken_holds(scene: Scene, combatant_id: int) -> None:
    """End the combatant's grapple if either side has fallen, left or lost the condition."""
    if not (
        scene[combatant_id].held_by or any(map(is_part_of_a_hold, scene[combatant_id].effects))
    ):
        return
    for holder_id in scene[combatant_id].holders:
        held, holder = scene[combatant_id], scene.combatants.get(holder_id)
        # A condition that was merely given, as by a dragon's crush, has none on its giver.
        let_go = holder and held.held_by and not _has_condition(holder)
        if (
            holder is None
            or holder.helpless
            or let_go
            or held.down
            or not _has_condition(held)
            or _has_lapsed(scene, holder, held)
        ):
            release(scene, holder_id, combatant_id)
    _detach(scene, combatant_id)
    present, c = scene.combatants.values(), scene[combatant_id]
    end_effects(scene, c.id, lambda e: e.id == "pinning" and not any(pins(c, o) for o in present))


def _detach(scene: Scene, combatant_id: int) -> None:
    """End either side of an attach whose other side has ended."""
    present = scene.combatants

    def is_alone(effect: Effect) -> bool:
        if effect.id == LATCHED:
            source = present.get(effect.source or 0)
            return not (source and any(each.id == "attached" for each in source.effects))
        return effect.id == "attached" and not any(
            (each.id, each.source) == (LATCHED, combatant_id)
            for other in present.values()
            for each in other.effects
        )

    end_effects(scene, combatant_id, is_alone)


def let_go_of(scene: Scene, departed: Combatant) -> None:
    """Free those who were holding a combatant that has left."""
    for holder_id in scene.combatants.keys() & departed.holders:
        _free_from(scene, holder_id, departed.id)
