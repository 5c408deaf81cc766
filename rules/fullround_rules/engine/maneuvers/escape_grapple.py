"""Getting out of a grapple."""

from collections.abc import Iterable

from fullround_rules.engine.abilities.interpreter import finish_effects
from fullround_rules.engine.checks.saves import mod_term
from fullround_rules.engine.checks.skills import check_terms
from fullround_rules.engine.maneuvers.attempt import grapple_terms, opposed_dc
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats.action_limits import against_acting
from fullround_rules.engine.stats.defence import maneuver_defence
from fullround_rules.engine.stats.situation import Situation
from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.effect import Effect
from fullround_rules.model.events import Checked, Who, total_of
from fullround_rules.model.state import Combatant, Encounter

ESCAPE = "escape grapple"


def _is_hold(effect: Effect) -> bool:
    return effect.id in ("grappled", "pinned")


def is_grappled(c: Combatant) -> bool:
    return any(map(_is_hold, c.effects))


def _holds_another(c: Combatant, present: Iterable[Combatant]) -> bool:
    others = (other for other in present if other.id != c.id)
    return any(_is_hold(e) and e.source == c.id for other in others for e in other.effects)


def is_holding(c: Combatant, present: Iterable[Combatant]) -> bool:
    """Whether the combatant began the grapple, and so can end it with no roll."""
    own = all(e.source in (c.id, None) for e in c.effects if _is_hold(e))
    return is_grappled(c) and own and _holds_another(c, present)


def _holder_of(scene: Scene, c: Combatant) -> Combatant | None:
    """Who began the grapple. If that is not recorded, the only opponent who could have."""
    sources = [e.source for e in c.effects if _is_hold(e)]
    others = [other for other in scene.in_order() if other.id != c.id]
    opponents = [o for o in others if o.foe != c.foe and not (o.down or o.unseen)]
    likely = (
        [o for o in others if o.id in sources] or list(filter(is_grappled, opponents)) or opponents
    )
    return likely[0] if len(likely) == 1 else None


def escape_grapple(
    scene: Scene, by: Combatant, holder: Combatant | None, dc: int | None, mod: int
) -> None:
    """Roll the better of the grapple bonus and Escape Artist. Success frees both grapplers."""
    if not is_grappled(by):
        raise Refusal(f"{by.name} is not grappled.")
    if is_holding(by, scene.in_order()) and holder is None and dc is None:
        finish_effects(scene, by.id, _is_hold)
        for other in scene.in_order():
            finish_effects(scene, other.id, lambda e: _is_hold(e) and e.source == by.id)
        return
    if causes := against_acting(by, Encounter(scene.book.rules)):
        scene.limit(f"{by.name} can't act: {', '.join(causes)}.")
    holder = holder or _holder_of(scene, by)
    if holder is None and dc is None:
        raise Refusal(f"Say who is holding {by.name}.", f"/check kind:{ESCAPE} target:…")
    if (holder and holder.down) or _breaks_free(scene, by, holder, dc, mod):
        finish_effects(scene, by.id, _is_hold)
        if holder and not _holds_another(holder, scene.in_order()):
            finish_effects(
                scene, holder.id, lambda e: _is_hold(e) and e.source in (holder.id, None)
            )


def _breaks_free(
    scene: Scene, by: Combatant, holder: Combatant | None, dc: int | None, mod: int
) -> bool:
    edition = scene.book.edition
    own = Situation(by, edition, by.features, (holder,) if holder else (), frozenset(["grapple"]))
    maneuver, skill = grapple_terms(own), check_terms(by, "escape artist", edition)
    best = max(maneuver, skill, key=total_of)
    terms, die = best + mod_term(mod), scene.dice.roll(20, "maneuver")
    if dc is None:
        assert holder
        theirs = own.seen_by(holder)
        if edition == "3.5":
            dc = opposed_dc(scene, total_of(grapple_terms(theirs)), total_of(best))
        else:
            dc = maneuver_defence(scene, theirs)
    result = die + total_of(terms)
    # Only Pathfinder's maneuver is an attack roll, on which a natural 1 or 20 decides.
    natural = edition == "pf1" and best is maneuver and die in (1, 20)
    success = die == 20 if natural else result >= dc
    against = Who.of(holder) if holder else None
    scene.emit(Checked(Who.of(by), ESCAPE, die, terms, result, dc, success, against))
    return success
