"""How a weapon's dice change with its size."""

import re
from itertools import pairwise

_LADDERS = (
    "1d1 1d2 1d3 1d4 1d6 1d8 2d6 3d6 4d6 6d6 8d6 12d6 16d6",
    "1d10 2d8 3d8 4d8 6d8 8d8 12d8",
)
_LARGER = {
    **{small: large for ladder in _LADDERS for small, large in pairwise(ladder.split())},
    **{"1d12": "3d6", "2d4": "2d6", "2d10": "4d8"},
}
_SMALLER = {
    **{large: small for ladder in _LADDERS for small, large in pairwise(ladder.split())},
    **{"1d10": "1d8", "1d12": "1d10", "2d4": "1d6", "2d10": "2d8"},
}
_SMALLER_FROM_MEDIUM = {"2d6": "1d10", "2d8": "2d6"}


def resized(damage: str, steps: int, from_medium: bool) -> str:
    """Resize the first dice by `steps` size categories. Dice on no size table are unchanged."""

    def stepped(found: re.Match[str]) -> str:
        dice = found[0]
        for step in range(abs(steps)):
            table = _LARGER if steps > 0 else _SMALLER
            if steps < 0 and from_medium and not step:
                table = table | _SMALLER_FROM_MEDIUM
            dice = table.get(dice, dice)
        return dice

    return re.sub(r"[0-9]+d[0-9]+", stepped, damage, count=1)
