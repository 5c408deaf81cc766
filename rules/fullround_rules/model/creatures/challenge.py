"""Challenge ratings, written as books print them (`1/3`, `5`), and the XP that each is worth."""

import re
from fractions import Fraction

MAX_CR = 99
RATINGS = ("1/10", "1/8", "1/6", "1/4", "1/3", "1/2", *map(str, range(1, MAX_CR + 1)))
"""Lowest first. Only 3.5 has 1/10."""
_SPELLINGS = {"⅛": "1/8", "⅙": "1/6", "¼": "1/4", "⅓": "1/3", "½": "1/2"}
_ROUNDING = Fraction(1, 100)
_XP_AT_1 = 400


def rating_named(text: str) -> str | None:
    """`5`, `1/2`, `½` or a spreadsheet's `0.33`."""
    text = "".join(text.split()).replace("⁄", "/").replace(",", ".")
    if not re.fullmatch(r"[0-9]{0,2}\.[0-9]{1,20}|[0-9]{1,2}", text):
        return text if text in RATINGS else _SPELLINGS.get(text)
    return next((cr for cr in RATINGS if abs(Fraction(cr) - Fraction(text)) <= _ROUNDING), None)


def moved(cr: str, steps: int) -> str:
    """Below 1, each step is the next fraction."""
    return RATINGS[min(max(RATINGS.index(cr) + steps, 1), len(RATINGS) - 1)]


def xp_for(cr: str) -> int:
    """Pathfinder's award, which doubles with every two steps."""
    value = Fraction(cr)
    if value < 1:
        return 5 * round(_XP_AT_1 * value / 5)
    doublings, is_even = divmod(int(value) - 1, 2)
    return (_XP_AT_1 + is_even * _XP_AT_1 // 2) << doublings


def rating_worth(xp: int) -> str:
    """The rating whose award is nearest, as a ratio."""
    return min(RATINGS, key=lambda cr: max(xp_for(cr) / xp, xp / xp_for(cr)))
