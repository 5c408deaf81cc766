"""A GM's foes, kept to be brought to a table later."""

from collections.abc import Callable, Collection, Sequence

from fullround_rules.engine.effects import rounds_left
from fullround_rules.engine.encounter import roster
from fullround_rules.engine.scene import Scene
from fullround_rules.model.abilities.effect import Effect
from fullround_rules.model.abilities.features import is_helpful
from fullround_rules.model.state import Combatant, Encounter
from fullround_rules.records import changed


def packed_up(encounter: Encounter) -> tuple[Combatant, ...]:
    """The GM's creatures, unhurt. What a running fight has done to them, or spent, is left out."""
    own = [c for c in encounter.combatants if c.owner is None and c.summoner is None]
    ids = {c.id for c in own}
    return tuple(_packed(c, ids, encounter) for c in sorted(own, key=lambda c: c.id))


def _packed(c: Combatant, ids: Collection[int], encounter: Encounter) -> Combatant:
    kept = (e for e in c.effects if _travels(e, ids) and (_is_a_buff(e) or not encounter.round))
    effects = tuple(
        changed(e, ends=None, rounds=rounds_left(e, encounter.round, encounter.now), ticks=0)
        for e in kept
    )
    shaped = c.own_body is not None and len(effects) == len(c.effects)
    return Combatant(
        c.id,
        c.name,
        c.sheet if shaped else c.own_sheet,
        c.max_hp,
        c.max_hp,
        foe=c.foe,
        temporary_hp=0 if encounter.round else c.temporary_hp,
        effects=effects,
        spent=() if encounter.round else c.spent,
        charges_spent=() if encounter.round else c.charges_spent,
        unseen=c.unseen,
        at=c.at,
        group=c.group,
        own_body=c.own_body if shaped else None,
    )


def _travels(effect: Effect, ids: Collection[int]) -> bool:
    """Not one that came from, or is aimed at, someone who may not be there."""
    aimed = effect.aimed_at or effect.passed or effect.resisted or "#" in (effect.choice or "")
    aimed = aimed or any("#" in (each.vs or "") for each in effect.modifiers or ())
    passing = effect.until_turn or effect.course or effect.is_hold
    return effect.source in (None, *ids) and not (aimed or passing)


def _is_a_buff(effect: Effect) -> bool:
    return effect.printed or is_helpful(effect)


def unpack(scene: Scene, foes: Sequence[Combatant], name_for: Callable[[Combatant], str]) -> None:
    """Each takes a new id, and its hit points and guard by this table's rules."""
    ids = {foe.id: scene.next_id + n for n, foe in enumerate(foes)}
    for foe in foes:
        effects = tuple(changed(e, source=ids.get(e.source or 0)) for e in foe.effects)
        new = changed(foe, name=name_for(foe), effects=effects)
        roster.join(scene, roster.with_sheet(scene.book, new, new.sheet))
