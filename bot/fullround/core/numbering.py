"""Numbering copies of a creature, without giving away copies that are unseen."""

import re

from fullround.core.names import folded
from fullround_rules.engine.scene import Scene
from fullround_rules.model.creatures.sheet import MAX_NAME
from fullround_rules.model.events import Edited, Who
from fullround_rules.model.state import Combatant
from fullround_rules.records import changed


def numbered(scene: Scene, name: str, count: int, unseen: bool) -> list[str]:
    """Names for new copies. Later arrivals continue the numbers, and a lone first has none.

    Arrivals in plain sight count only those in plain sight, since “Goblin 4” would tell that three
    are hiding. An unseen one whose name they take gets the next free number.
    """
    stem, alike = _stem(name), _alike(scene, name)
    counted = [number for c, number in alike if unseen or not c.unseen]
    last = max(counted, default=0)
    names = [f"{stem} {last + n + 1}" for n in range(count)] if counted or count > 1 else [name]
    taken, free = set(map(folded, names)), max([last + count, *(number for _, number in alike)])
    for hiding in (c for c, _ in alike if folded(c.name) in taken):
        free += 1
        _rename(scene, hiding, f"{stem} {free}")
    return names


def free_name(scene: Scene, name: str) -> None:
    """Before a player takes it. Someone unseen gives it up, since a refusal would tell of them."""
    for hiding in [c for c in scene.in_order() if c.unseen and folded(c.name) == folded(name)]:
        kind = re.sub(r" [0-9]+$", "", hiding.name)
        last = max((number for _, number in _alike(scene, kind)), default=1)
        _rename(scene, hiding, f"{_stem(kind)} {last + 1}")


def _stem(name: str) -> str:
    return name[: MAX_NAME - 4].rstrip()


def _alike(scene: Scene, name: str) -> list[tuple[Combatant, int]]:
    """The combatants of this name, each with its number."""
    pattern = re.compile(rf"{re.escape(folded(_stem(name)))} ([0-9]+)|{re.escape(folded(name))}")
    matches = ((c, pattern.fullmatch(folded(c.name))) for c in scene.in_order())
    return [(c, int(match[1] or 1)) for c, match in matches if match]


def _rename(scene: Scene, combatant: Combatant, name: str) -> None:
    scene.emit(Edited(Who.of(combatant), "name", name))
    scene.put(changed(combatant, name=name))
