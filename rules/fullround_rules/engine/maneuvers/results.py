"""What a maneuver other than a grapple does, when it succeeds and when it goes badly."""

import re

from fullround_rules.engine.attack.dropped_weapons import disarm, in_hand
from fullround_rules.engine.effects import add_effect
from fullround_rules.engine.scene import Scene
from fullround_rules.model.abilities.effect import condition
from fullround_rules.model.events import LeftToTable, Who
from fullround_rules.model.state import Combatant
from fullround_rules.records import changed

_TRIP_WEAPON = re.compile(
    r"(?i)bolas|flail|guisarme|halberd|hooked hammer|kama|scythe|sickle|spiked chain|whip"
)
_FOR_THE_TABLE = {
    "sunder": "its damage to the item",
    "dirty trick": "the condition, by /effect add",
}


def suffer_maneuver(scene: Scene, by: Combatant, kind: str, target: Combatant, margin: int) -> None:
    pathfinder, source = scene.book.edition == "pf1", Who.of(by)
    if kind == "disarm":
        disarm(scene, target.id, source)
        if pathfinder and margin >= 10:
            disarm(scene, target.id, source)
    elif kind == "trip" or (kind == "overrun" and (margin >= 5 or not pathfinder)):
        _knock_down(scene, target, by)
    elif kind in ("bull rush", "drag", "reposition") and margin >= 5:
        scene.emit(LeftToTable(source, kind, f"a move of up to {5 + margin // 5 * 5} feet"))
    elif kind in _FOR_THE_TABLE:
        scene.emit(LeftToTable(source, kind, _FOR_THE_TABLE[kind]))


def backfire(scene: Scene, by: Combatant, kind: str, target: Combatant) -> None:
    """A Pathfinder maneuver failed by 10, or a 3.5 one was turned on its maker."""
    if kind == "disarm":
        disarm(scene, by.id, Who.of(target))
    elif kind == "trip" and _TRIP_WEAPON.search(in_hand(by) or ""):
        scene.emit(LeftToTable(Who.of(by), kind, "falling prone, or else dropping the weapon"))
    elif kind == "trip" or (kind == "overrun" and scene.book.edition == "3.5"):
        _knock_down(scene, by, target)


def _knock_down(scene: Scene, fallen: Combatant, by: Combatant) -> None:
    add_effect(scene, fallen.id, changed(condition("prone"), source=by.id), source=Who.of(by))
