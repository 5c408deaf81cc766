"""What one casting remembers of each creature. It is kept on the effect, and so ends with it."""

from typing import Literal

from fullround_rules.engine.effects import replace_effect, same_effect
from fullround_rules.engine.scene import Scene
from fullround_rules.model.abilities.effect import Effect
from fullround_rules.records import changed

Result = Literal["passed", "resisted"]
RESULTS: dict[str, Result] = {"passed": "passed", "resisted": "resisted"}


def recalls(scene: Scene, bearer_id: int, effect: Effect, result: Result, other_id: int) -> bool:
    now = same_effect(scene[bearer_id], effect)
    return now is not None and other_id in getattr(now, result)


def remember(scene: Scene, bearer_id: int, effect: Effect, result: Result, other_id: int) -> None:
    if (now := same_effect(scene[bearer_id], effect)) and other_id not in getattr(now, result):
        ids = (*getattr(now, result), other_id)
        after = changed(now, passed=ids) if result == "passed" else changed(now, resisted=ids)
        replace_effect(scene, bearer_id, now, after)
