"""Parsing and rolling against the `d20` package, with neither using a cache.

python -m benchmarks.dice
"""

import random
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from timeit import timeit

from benchmarks.options import parser_for
from fullround_rules.dice.notation import parse_rolls, parse_uncached
from fullround_rules.dice.rolling import roll_all, total

EXPRESSIONS = (
    "1d20",
    "1d20+12",
    "2d6+4",
    "2d20kh1+7",
    "4d6kh3",
    "10d6",
    "1d8+4+2d6[sneak]+1d6[fire]",
    "(1d8+6)*3",
    "8d6mi2",
    "4d6ro1",
    "3d6e6",
    "2d6rr<3+5",
)
TARGET = 3.0
CALLS = 100
ROUNDS = 25


def die(sides: int) -> int:
    return random.randrange(sides) + 1  # The call that d20 makes.


def for_the_total(text: str) -> object:
    return total(parse_uncached(text), die)


def with_every_die(text: str) -> object:
    return roll_all(parse_rolls(text), die)


class Forgetful(dict[str, object]):
    def __setitem__(self, key: str, value: object) -> None:
        pass


def d20_roller() -> Callable[[str], object]:
    roller = import_module("d20").Roller()
    assert hasattr(roller, "_parse_cache")
    roller._parse_cache = Forgetful()
    # d20 writes no text until asked, so neither side pays for that.
    return partial(roller.roll)


def microseconds(rollers: list[Callable[[str], object]], text: str) -> list[float]:
    """The best round of each. They take turns, so that a busy machine slows all alike."""
    rounds = [
        [timeit(partial(roller, text), number=CALLS) for roller in rollers] for _ in range(ROUNDS)
    ]
    return [min(times) / CALLS * 1e6 for times in zip(*rounds, strict=True)]


def main() -> int:
    rollers = [d20_roller(), for_the_total, with_every_die]
    rows = {text: microseconds(rollers, text) for text in EXPRESSIONS}
    rows["mean"] = [sum(column) / len(EXPRESSIONS) for column in zip(*rows.values(), strict=True)]
    print(f"{'µs per roll':28}{'d20':>8}{'total':>15}{'every die':>15}")
    for text, (theirs, *ours) in rows.items():
        cells = "".join(f"{time:8.1f} {theirs / time:5.1f}×" for time in ours)
        print(f"{text:28}{theirs:8.1f}{cells}")
    theirs, *ours = rows["mean"]
    return int(theirs / max(ours) < TARGET)


if __name__ == "__main__":
    parser_for(__doc__).parse_args()
    sys.exit(main())
