"""Getting out of a grapple, a pin, a web or the like."""

from collections.abc import Sequence

from fullround_rules.engine.abilities.context import Use
from fullround_rules.engine.checks.rerolls import roll_d20
from fullround_rules.engine.checks.saves import mod_term
from fullround_rules.engine.checks.skills import check_terms, forbidden_by
from fullround_rules.engine.effects import add_effect, end_effects
from fullround_rules.engine.maneuvers.attempt import grapple_terms
from fullround_rules.engine.maneuvers.holds import (
    LATCHED,
    grapplers_of,
    held_by,
    is_grappled,
    is_pinned,
    is_stuck,
    may_let_go,
    release,
)
from fullround_rules.engine.maneuvers.opposed import opposed_dc
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats.action_limits import against_acting
from fullround_rules.engine.stats.defence import maneuver_defence
from fullround_rules.engine.stats.situation import Situation
from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.effect import Effect, condition
from fullround_rules.model.events import Checked, Who, total_of
from fullround_rules.model.state import Combatant, Encounter
from fullround_rules.records import changed

ESCAPE = "escape grapple"


def escape_grapple(
    scene: Scene, by: Combatant, holder: Combatant | None, dc: int | None, mod: int
) -> None:
    """Roll the better of the grapple bonus and Escape Artist, against all who have a hold."""
    if not is_stuck(by):
        raise Refusal(f"{by.name} is not grappled.")
    present, edition = scene.in_order(), scene.book.edition
    if may_let_go(by, present, edition) and dc is None:
        held = [other.id for other in held_by(by, present)]
        for other_id in [holder.id] if holder and holder.id in held else held:
            release(scene, by.id, other_id)
        return
    if causes := against_acting(by, Encounter(scene.book.rules)):
        scene.limit(f"{by.name} can't act: {', '.join(causes)}.")
    bond = next((effect for effect in by.active_effects if effect.escape is not None), None)
    if not any(effect.is_hold for effect in by.effects):
        if bond:
            _escape_bond(scene, by, bond, dc, mod)
            return
        if latches := [effect for effect in by.effects if effect.id == LATCHED]:
            named = (each for each in latches if holder and each.source == holder.id)
            _pull_off(scene, by, next(named, latches[0]), dc, mod)
            return
    holders = [holder] if holder else _holders_of(scene, by)
    if not holders and dc is None and not by.has("slips free"):
        raise Refusal(f"Say who is holding {by.name}.", f"/check kind:{ESCAPE} target:…")
    sure = by.has("slips free") or (holder and holder.down)
    if not sure:
        check = _check(scene, by, holders, dc, mod)
        scene.emit(check)
        if not check.success:
            return
    if edition == "3.5" and is_pinned(by) and not sure:
        _slip_the_pin(scene, by)
    else:
        _get_free(scene, by, holders)


def _holders_of(scene: Scene, c: Combatant) -> list[Combatant]:
    """Who must be beaten. If no hold is recorded, the only opponent who could have one."""
    present = scene.in_order()
    holders = [other for other in present if other.id in c.holders]
    if known := holders if holders and scene.book.edition == "pf1" else grapplers_of(c, present):
        return known
    opponents = [o for o in present if o.foe != c.foe and not (o.down or o.unseen)]
    likely = list(filter(is_grappled, opponents)) or opponents
    return likely if len(likely) == 1 else []


def _slip_the_pin(scene: Scene, by: Combatant) -> None:
    """In 3.5, whoever escapes a pin is still grappling."""
    pinned = next(effect for effect in by.effects if effect.id == "pinned")
    end_effects(scene, by.id, pinned.__eq__)
    if not is_grappled(scene[by.id]):
        add_effect(scene, by.id, changed(condition("grappled"), source=pinned.source))


def _get_free(scene: Scene, by: Combatant, holders: Sequence[Combatant]) -> None:
    for other in holders:
        release(scene, other.id, by.id)
        if by.id in other.holders:
            release(scene, by.id, other.id)
    if not holders:
        end_effects(scene, by.id, lambda effect: effect.is_hold)


def _pull_off(scene: Scene, by: Combatant, latch: Effect, dc: int | None, mod: int) -> None:
    check = _check(scene, by, [scene[latch.source or 0]], dc, mod)
    scene.emit(check)
    if check.success:
        end_effects(scene, by.id, latch.__eq__)


def _escape_bond(scene: Scene, by: Combatant, bond: Effect, dc: int | None, mod: int) -> None:
    check = _check(scene, by, (), bond.escape if dc is None else dc, mod, bond.name == "entangled")
    if bond.id == "tied up":
        # A natural 20 does not break ropes.
        check = changed(check, success=check.success and check.total >= (check.dc or 0))
    maker = Use(scene, None, effect=changed(bond, dc=bond.escape)).whose_dc(by)
    scene.emit(changed(check, source=maker))
    if check.success:
        end_effects(scene, by.id, bond.__eq__)


def _check(
    scene: Scene,
    by: Combatant,
    holders: Sequence[Combatant],
    dc: int | None,
    mod: int,
    by_strength: bool = False,
) -> Checked:
    edition = scene.book.edition
    own = Situation(by, edition, by.features, holders, frozenset(["grapple"]))
    force = check_terms(by, "strength", edition) if by_strength else grapple_terms(own)
    skill = check_terms(by, "escape artist", edition)
    best = force if forbidden_by(by, "escape artist", edition) else max(force, skill, key=total_of)
    terms, (die, other) = best + mod_term(mod), roll_d20(scene, by, "maneuver")

    def needed(holder: Combatant) -> int:
        theirs = own.seen_by(holder)
        if edition == "3.5":
            return opposed_dc(scene, total_of(grapple_terms(theirs)), total_of(best))
        return maneuver_defence(scene, theirs)

    hardest = holders[0] if holders else None
    if dc is None:
        dc, hardest = max(((needed(each), each) for each in holders), key=lambda pair: pair[0])
    result = die + total_of(terms)
    # Only Pathfinder's maneuver is an attack roll, on which a natural 1 or 20 decides.
    natural = edition == "pf1" and best is force and not by_strength and die in (1, 20)
    success = die == 20 if natural else result >= dc
    against = Who.of(hardest) if hardest else None
    return Checked(Who.of(by), ESCAPE, die, terms, result, dc, success, against, discarded=other)
