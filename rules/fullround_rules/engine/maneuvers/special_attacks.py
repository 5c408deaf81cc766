"""The maneuver that a special attack begins with, such as a grab, a trip or a swallow."""

from collections.abc import Iterable

from fullround_rules.engine.maneuvers.attempt import roll_maneuver, sizes_larger
from fullround_rules.engine.maneuvers.grapple import grapple, hurt
from fullround_rules.engine.maneuvers.holds import is_grappled, release
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats.situation import are_grappling
from fullround_rules.model.state import Combatant


def special_maneuver(scene: Scene, by: Combatant, kind: str, target: Combatant, mod: int) -> bool:
    """Roll the maneuver, and say whether the ability's steps follow. A grab plays itself."""
    if kind == "grab":
        grapple(scene, by, kind, target, None, mod)
        return False
    if kind == "swallow":
        return _swallow(scene, by, target, mod)
    return roll_maneuver(scene, by, kind, target, None, mod)


def check_rake(scene: Scene, by: Combatant, targets: Iterable[Combatant]) -> None:
    """A pounce adds its own rakes, so any other needs a grapple."""
    for target in targets:
        if not (are_grappling(by, target) or is_grappled(by)):
            scene.limit(
                f"{by.name} can rake only in a grapple, or as part of a pounce.",
                f"/check kind:grab target:{target.name}",
            )


def _swallow(scene: Scene, by: Combatant, target: Combatant, mod: int) -> bool:
    edition = scene.book.edition
    holds = by.id in target.holders if edition == "pf1" else are_grappling(by, target)
    if not holds:
        scene.limit(
            f"{by.name} has to hold {target.name} first.", f"/check kind:grab target:{target.name}"
        )
    if sizes_larger(scene, target, by) >= 0:
        scene.limit(f"{target.name} is no smaller than {by.name}, which a swallow usually needs.")
    swallowed = roll_maneuver(scene, by, "swallow", target, None, mod)
    if holds and (swallowed or edition == "pf1"):
        release(scene, by.id, target.id)
    bites = (a for routine in by.sheet.routines for a in routine if "bite" in a.name and a.damage)
    if swallowed and edition == "pf1" and (bite := next(bites, None)):
        hurt(scene, by, target, bite)
    return swallowed
