"""Noting on a combatant what it last did, for Again and for its panels."""

from fullround.core.request import Request
from fullround_rules.abilities.casting import CastOrder
from fullround_rules.combat.attack.options import OPTIONS
from fullround_rules.combat.attack.orders import AttackOrder
from fullround_rules.combat.scene import Scene
from fullround_rules.combat.state import Declared
from fullround_rules.records import changed

_KEPT = {"weapon", "mod", "extra", "aim"}
_ONE_OFF = (
    *("charge", "spirited charge", "set against charge", "target moving", "coup de grace"),
    *("true strike", "will save", "flat-footed", "invisible"),
)
"""True of one moment, and so never repeated unasked."""


def remember_attack(scene: Scene, order: AttackOrder, request: Request) -> None:
    """An attack of opportunity, or one on a bare AC, leaves the usual attack as it was."""
    attacker = scene[order.attacker]
    if min(order.attacker, *order.targets) < 0 or attacker.position != scene.now:
        return
    options = {k: str(v) for k, v in request.model_dump(include=_KEPT).items() if v}
    lasting = (o for o in order.using if o.name not in _ONE_OFF and not OPTIONS[o.name].adds_up)
    if using := ", ".join(map(str, lasting)):
        options["using"] = using
    declared = Declared(request.command, order.targets, tuple(options.items()))
    scene.put(changed(attacker, last_attack=declared))


def remember_power(scene: Scene, order: CastOrder) -> None:
    options = {"name": order.power.name, "choice": order.choice or ""}
    command = "cast" if order.power.kind == "spell" else "use"
    declared = Declared(command, order.targets, tuple(options.items()))
    scene.put(changed(scene[order.user], last_power=declared))
