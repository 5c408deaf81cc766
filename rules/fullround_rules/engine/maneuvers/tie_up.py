"""Tying up someone who is pinned or helpless."""

from fullround_rules.engine.checks.skills import skill_check
from fullround_rules.engine.effects import add_effect
from fullround_rules.engine.maneuvers.attempt import maneuver_terms, roll_maneuver
from fullround_rules.engine.maneuvers.holds import held_by, is_pinned, release
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats.situation import Situation
from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.effect import condition
from fullround_rules.model.events import Who, total_of
from fullround_rules.model.state import Combatant
from fullround_rules.records import changed

TIE = "tie up"
_WHILE_GRAPPLING = -10
_ROPES_DC = 20
_BINDING_BONUS = 10


def tie_up(scene: Scene, by: Combatant, target: Combatant | None, mod: int) -> None:
    """With no target, it is the one creature that `by` holds."""
    if target is None and len(held := held_by(by, scene.in_order())) == 1:
        target = held[0]
    if target is None or target.id == by.id:
        raise Refusal(f"Say whom {by.name} is tying up.", f"/check kind:{TIE} target:…")
    if not by.can_attack:
        scene.limit(f"{by.name} is in no state to tie anyone up.")
    if not (is_pinned(target) or target.helpless):
        scene.limit(f"{target.name} has to be pinned or helpless first.", "/check kind:pin")
    if (dc := _escape_dc(scene, by, target, mod)) is not None:
        ropes = changed(condition("tied up"), source=by.id, escape=dc)
        add_effect(scene, target.id, ropes, source=Who.of(by))
    if by.id in target.holders:
        release(scene, by.id, target.id)


def _escape_dc(scene: Scene, by: Combatant, target: Combatant, mod: int) -> int | None:
    """None if the target struggles free of a holder who reaches for the rope."""
    if scene.book.edition == "3.5":
        check = skill_check(scene, by, "use rope", None, mod + _BINDING_BONUS)
        scene.emit(check)
        return check.total
    holding = by.id in target.holders
    if holding and not roll_maneuver(scene, by, TIE, target, None, mod + _WHILE_GRAPPLING):
        return None
    own = Situation(by, "pf1", by.features, (target,), frozenset(["grapple"]))
    return _ROPES_DC + total_of(maneuver_terms(own))
