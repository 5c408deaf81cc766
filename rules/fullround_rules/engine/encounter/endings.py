"""What ends, or is dropped, because of the state that a combatant is now in."""

from operator import is_

from fullround_rules.engine.abilities.interpreter import finish_effects
from fullround_rules.engine.attack.dropped_weapons import disarm, in_hand
from fullround_rules.engine.maneuvers.holds import (
    is_part_of_a_hold,
    let_go_of,
    release_broken_holds,
)
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.shapes import leave_ended_shapes
from fullround_rules.engine.stats.situation import situation_of
from fullround_rules.model.abilities.effect import Effect
from fullround_rules.model.spell_durations import INSTANTANEOUS
from fullround_rules.model.state import Combatant
from fullround_rules.records import kept_on

_FATES = frozenset(("source gone", "source falls", "target gone", "target falls"))


def settle(scene: Scene) -> None:
    """Repeats until nothing changes, since the end of a rage can fell someone who holds another."""
    while scene.departed:
        let_go_of(scene, departed := scene.departed.pop())
        if departed.summoner is not None:
            _end_spells_of(scene, departed.id)
    while True:
        before = list(scene.combatants.values())
        for combatant in filter(_may_change, before):
            _settle_one(scene, combatant.id)
        leave_ended_shapes(scene)
        if all(map(is_, before, scene.combatants.values())):
            return


@kept_on(Combatant, "sheet", "effects", "wounds", "held_by")
def _may_change(c: Combatant) -> bool:
    """Whether the combatant has anything that a change of state can end."""
    if c.held_by or (c.effects and c.has("drops weapons")) or not _FATES.isdisjoint(c.endings):
        return True
    return any(is_part_of_a_hold(e) or e.ability.lasting.ends_when for e in c.effects)


def _end_spells_of(scene: Scene, summoned_id: int) -> None:
    """A summoned creature's spells expire as it leaves."""

    def is_its_spell(effect: Effect) -> bool:
        lasts = bool(effect.ends or effect.rounds) and effect.spell not in (None, *INSTANTANEOUS)
        return lasts and effect.source == summoned_id

    for bearer_id in list(scene.combatants):
        finish_effects(scene, bearer_id, is_its_spell)


def _settle_one(scene: Scene, combatant_id: int) -> None:
    bearer = scene[combatant_id]
    if over := [effect for effect in bearer.effects if _is_over(scene, bearer, effect)]:
        finish_effects(scene, combatant_id, over.__contains__)
    release_broken_holds(scene, combatant_id)
    while scene[combatant_id].has("drops weapons") and in_hand(scene[combatant_id]):
        disarm(scene, combatant_id, None)


def _is_over(scene: Scene, bearer: Combatant, effect: Effect) -> bool:
    ability = effect.ability
    if ability.lasting.ends_when and situation_of(bearer, scene.book.edition).all_hold(
        ability.lasting.ends_when
    ):
        return True
    if _FATES.isdisjoint(ability.lasting.ends_on):
        return False
    for role, other_id in (("source", effect.source), ("target", effect.aimed_at)):
        if other_id is not None:
            other = scene.combatants.get(other_id)
            gone = other is None or other.life == "dead"
            if f"{role} gone" in ability.lasting.ends_on and gone:
                return True
            if f"{role} falls" in ability.lasting.ends_on and (other is None or other.down):
                return True
    return False
