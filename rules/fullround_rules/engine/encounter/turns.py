"""Initiative, and the passing of turns and rounds."""

from collections.abc import Collection, Sequence
from operator import attrgetter

from fullround_rules.engine.abilities.context import Use
from fullround_rules.engine.abilities.interpreter import finish_effects, trigger
from fullround_rules.engine.attack.system_stages import systems_on
from fullround_rules.engine.effects import after_fight
from fullround_rules.engine.encounter.upkeep import end_turns, pass_rounds
from fullround_rules.engine.health.healing import regrow
from fullround_rules.engine.health.hit_points import roll_to_recover
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats.scores import live_score
from fullround_rules.engine.stats.situation import situation_of
from fullround_rules.engine.stats.stacking import total
from fullround_rules.engine.stats.vitals import interrupted
from fullround_rules.errors import NotAllowed, Refusal
from fullround_rules.model.events import (
    FightBegan,
    FightEnded,
    RolledInitiative,
    RoundEnded,
    TurnBegan,
    Waited,
    Who,
    total_of,
)
from fullround_rules.model.state import Combatant
from fullround_rules.model.timing import Position, TurnTime
from fullround_rules.records import changed, kept_on

_ROLL_OFF = 10_000


def take_position(scene: Scene, combatant_id: int) -> None:
    """Roll initiative, unless the count is fixed or its group has already rolled."""
    combatant = scene[combatant_id]
    others = [c for c in scene.combatants.values() if c.position and c.id != combatant_id]
    leaders = (
        c for c in others if c.id == combatant.summoner or (c.group and c.group == combatant.group)
    )
    if leader := next(leaders, None):
        scene.put(changed(combatant, position=leader.position))
        if leader.position and combatant.group and not combatant.unseen:
            block = (c for c in others if c.position == leader.position)
            if all(c.unseen for c in block):
                # The group rolled unseen. Show its count now, or the gap would hint at that.
                scene.emit(RolledInitiative(Who.of(combatant), leader.position.count, None, 0))
        return
    situation = situation_of(combatant, scene.book.edition)
    bonus = combatant.sheet.init + total(situation, "initiative")
    bonus += total_of(live_score(situation, "dexterity").terms)
    die = None if combatant.at is not None else scene.dice.roll(20, "initiative")
    count = (combatant.at or 0) if die is None else die + bonus
    # Always roll the tie-breaker, so that a tie with a later arrival is also fair.
    position = Position(count, bonus + scene.dice.roll(_ROLL_OFF, "roll-off") / (2 * _ROLL_OFF))
    while any(other.position == position for other in others):
        position = Position(count, position.rank + 0.1 / _ROLL_OFF)
    scene.put(changed(combatant, position=position))
    if combatant.life != "dead" or combatant.group:
        scene.emit(RolledInitiative(Who.of(combatant), count, die, bonus))


def reposition(scene: Scene, block: Sequence[Combatant]) -> None:
    """Re-place combatants whose count or group was edited. If it is their turn, the turn moves with
    them, unless that would skip someone."""
    was, now = scene[block[0].id].position, scene.now
    for combatant in block:
        scene.put(changed(combatant, position=None))
    if now is None:
        return
    for combatant in block:
        take_position(scene, combatant.id)
    _bring_summons(scene)
    new = scene[block[0].id].position
    if new and scene.also and was in (now, *scene.also):
        # The block goes on without whoever has left it.
        finish_turn(scene, ())
    elif new and was == now and not any(c.position == now for c in scene.in_order()):
        first, last = sorted((now.order, new.order))
        if any(first < position.order < last for position in _positions(scene)):
            next_turn(scene)
        else:
            scene.now = new


def start_fight(scene: Scene, surprised: Collection[int] = ()) -> None:
    if scene.round:
        raise Refusal("A fight is already running here.", "/encounter end")
    edition = scene.book.edition
    surprised = [c for c in surprised if not situation_of(scene[c], edition).is_immune("surprise")]
    if not any(c.life != "dead" and c.id not in surprised for c in scene.in_order()):
        raise Refusal("Nobody here can take a turn.", "/encounter add name:Ogre ac:17 hp:30 hd:4")
    scene.fight, scene.round, scene.surprise = scene.fight + 1, 1, bool(surprised)
    scene.emit(FightBegan(scene.standings(), scene.surprise))
    for combatant in sorted(scene.in_order(), key=lambda c: c.id):
        fresh = interrupted(combatant, scene.book)
        scene.put(changed(fresh, surprised=combatant.id in surprised))
        take_position(scene, combatant.id)
    top = _positions(scene)[0]
    for combatant in scene.in_order():
        timed = tuple(
            changed(e, rounds=None, ends=TurnTime(1 + e.rounds, top)) if e.rounds else e
            for e in combatant.effects
        )
        scene.put(changed(combatant, effects=timed))
    _begin_turn(scene, top)


def _turn_takers(scene: Scene) -> list[Combatant]:
    """Who gets a turn, unordered: the living, except the surprised in a surprise round."""
    living = [c for c in scene.combatants.values() if c.life != "dead" and c.id > 0]
    return [c for c in living if not c.surprised] if scene.round == 1 else living


def _positions(scene: Scene) -> list[Position]:
    positions = [c.position for c in _turn_takers(scene) if c.position]
    return sorted(positions, key=attrgetter("order"))


def next_turn(scene: Scene) -> None:
    order = (_now(scene), *scene.also)[-1].order
    if all(c.life == "dead" for c in scene.combatants.values()):
        raise Refusal("Nobody is left to take a turn.", "/encounter end")
    for combatant in [c for c in scene.combatants.values() if c.systems and scene.is_up(c)]:
        for system in systems_on(scene):
            system.turn_ends(scene, scene[combatant.id])
    end_turns(scene)
    later = next((p for p in _positions(scene) if p.order > order), None)
    if later is None:
        scene.report()
        scene.emit(RoundEnded(scene.round, scene.standings()))
        scene.round += 1
    _begin_turn(scene, later or _positions(scene)[0])


def finish_turn(scene: Scene, combatant_ids: Collection[int]) -> None:
    """These members of a block are done. The turn passes once all of them are."""
    for combatant_id in combatant_ids:
        scene.put(changed(scene[combatant_id], done_round=scene.round))
    if not still_up(scene):
        next_turn(scene)


def still_up(scene: Scene) -> list[Combatant]:
    return [c for c in filter(scene.is_up, _turn_takers(scene)) if c.done_round != scene.round]


def _now(scene: Scene) -> Position:
    if scene.now is None:
        raise Refusal("No fight is running here.", "/encounter start")
    return scene.now


def _begin_turn(scene: Scene, position: Position) -> None:
    scene.now, scene.also = position, _neighbours(scene, position)
    _end_expired(scene, position)
    scene.dismiss_summons()
    _bring_summons(scene)
    block = sorted(still_up(scene), key=lambda c: ((c.position or position).order, c.id))
    for combatant in block:
        _tick_once(scene, combatant.id)
    scene.settle()
    up = [c for c in block if _has_a_turn(scene[c.id])]
    # Skip the turn only if someone is still standing, or the skipping would never end.
    if not up and any(not c.down for c in scene.combatants.values()):
        next_turn(scene)
        return
    if scene.also and any(not scene[c.id].down for c in up):
        # Nobody should have to wait for the fallen to say that they are done.
        for fallen in [scene[c.id] for c in block if scene[c.id].down]:
            scene.put(changed(fallen, done_round=scene.round))
        up = [c for c in up if not scene[c.id].down]
    scene.emit(TurnBegan(scene.round, tuple(map(Who.of, up or block))))
    if all(scene[c.id].life == "dead" for c in block) and _positions(scene):
        next_turn(scene)


def _neighbours(scene: Scene, first: Position) -> tuple[Position, ...]:
    """The later places of a block. A fallen foe has no turn, so it does not part two allies."""
    if scene.book.rules.turns != "blocks":
        return ()
    later = (c for c in _turn_takers(scene) if c.position and c.position.order >= first.order)
    side = None
    places: dict[Position, None] = {}
    for combatant in sorted(later, key=lambda c: (c.position or first).order):
        if _has_a_turn(combatant) or combatant.sheet.regeneration or combatant.sheet.fast_healing:
            if side not in (None, combatant.foe) and combatant.position not in places:
                break
            side = combatant.foe if side is None else side
        places[combatant.position or first] = None
    return tuple(place for place in places if place != first)


def _bring_summons(scene: Scene) -> None:
    """Move summoned creatures to their summoner's current place in the initiative order."""
    for summoned in [c for c in scene.combatants.values() if c.summoner in scene.combatants]:
        scene.put(changed(summoned, position=scene[summoned.summoner or 0].position))


def _has_a_turn(combatant: Combatant) -> bool:
    """A player's character gets a turn even when down, so that the player sees how it fares."""
    return combatant.life != "dead" if combatant.owner is not None else not combatant.down


@kept_on(Combatant, "effects")
def _has_timed_effects(combatant: Combatant) -> bool:
    return any(effect.ends for effect in combatant.effects)


def _end_expired(scene: Scene, position: Position) -> None:
    """A block's members all have their effects end as it begins."""
    now = TurnTime(scene.round, position).order
    shared = [TurnTime(scene.round, place) for place in scene.also]
    for combatant in [c for c in scene.combatants.values() if _has_timed_effects(c)]:
        finish_effects(
            scene,
            combatant.id,
            lambda e: bool(e.ends and (e.ends.order <= now or e.ends in shared)),
            expired=combatant.life != "dead",
        )


def _tick_once(scene: Scene, combatant_id: int) -> None:
    combatant = scene[combatant_id]
    if combatant.last_turn < scene.round:
        scene.put(changed(combatant, last_turn=scene.round, delaying=False, readied_action=None))
        _tick(scene, combatant_id)


def _tick(scene: Scene, combatant_id: int) -> None:
    """What happens at the start of a creature's turn."""
    finish_effects(scene, combatant_id, lambda effect: effect.until_turn)
    was_dying = scene[combatant_id].state == "dying"
    regrow(scene, combatant_id)
    if "turn" in (features := scene[combatant_id].features).triggers:
        trigger(Use(scene, combatant_id), features, "turn", combatant_id)
    if scene[combatant_id].effects or scene[combatant_id].recharging:
        pass_rounds(scene, combatant_id, 1)
    if was_dying and scene[combatant_id].state == "dying":
        roll_to_recover(scene, combatant_id)
    if scene[combatant_id].regeneration_stopped:
        scene.put(changed(scene[combatant_id], regeneration_stopped=False))
    for system in systems_on(scene):
        system.turn_begins(scene, scene[combatant_id])


def delay(scene: Scene, combatant_id: int) -> None:
    """Delay the turn. A second call takes the turn, ahead of whoever is acting."""
    combatant = scene[combatant_id]
    if combatant.delaying:
        position = _just_before_now(scene)
        scene.put(changed(combatant, delaying=False, done_round=0, position=position, group=None))
        scene.emit(Waited(Who.of(combatant), "stepped in"))
        _begin_turn(scene, position)
    else:
        _wait(scene, changed(combatant, delaying=True), Waited(Who.of(combatant), "delayed"))


def ready(scene: Scene, combatant_id: int, trigger: str) -> None:
    """Ready an action. A second call triggers it, and the interrupted turn continues."""
    combatant, who = scene[combatant_id], scene.who(combatant_id)
    if combatant.readied_action is not None:
        position = _just_before_now(scene)
        scene.put(changed(combatant, readied_action=None, position=position, group=None))
        scene.emit(Waited(who, "triggered", combatant.readied_action))
        _bring_summons(scene)
        _tick_once(scene, combatant_id)
    else:
        _wait(scene, changed(combatant, readied_action=trigger), Waited(who, "readied", trigger))


def _wait(scene: Scene, combatant: Combatant, event: Waited) -> None:
    _now(scene)
    if not scene.is_up(combatant):
        raise NotAllowed(f"{combatant.name} can only delay or ready on their own turn.")
    scene.put(combatant)
    scene.emit(event)
    if scene.also:
        summoned = (c.id for c in scene.in_order() if c.summoner == combatant.id)
        finish_turn(scene, [combatant.id, *summoned])
        return
    block = still_up(scene)
    block = [c for c in block if c.summoner not in {each.id for each in block}]
    if all(c.delaying or c.readied_action is not None for c in block):
        next_turn(scene)


def _just_before_now(scene: Scene) -> Position:
    now = _now(scene)
    ahead = [
        c.position.rank
        for c in scene.in_order()
        if c.position and c.position.count == now.count and c.position.rank > now.rank
    ]
    return Position(now.count, (now.rank + min(ahead, default=now.rank + 1)) / 2)


def end_fight(scene: Scene) -> None:
    now = _now(scene)
    scene.emit(FightEnded(scene.round, scene.standings()))
    for combatant in scene.in_order():
        for system in scene.book.every:
            combatant = system.fight_ends(combatant)
        effects = after_fight(combatant, scene.round, now)
        scene.put(
            changed(
                combatant,
                effects=effects,
                at=None,
                position=None,
                last_turn=0,
                surprised=False,
                delaying=False,
                readied_action=None,
                attacked_round=0,
                done_round=0,
            )
        )
    scene.round, scene.now, scene.also, scene.surprise = 0, None, (), False
