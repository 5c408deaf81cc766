"""Time the stat-block reader: growth with length, and the largest files it accepts.

python -m benchmarks.statblocks
"""

import contextlib
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.options import parser_for
from fullround.core.text_files import MAX_FILE_BYTES, decode_text
from fullround_rules.errors import Refusal
from fullround_rules.readers.statblock import read_statblocks

BLOCK = (Path(__file__).parents[1] / "tests/readers/blocks/pathfinder.txt").read_text("utf8")
PROSE = "Undertow (Su) A foe within 10 ft. must make a DC 17 Reflex save or take 2d6 damage.\n"
BARE = "\nInit +0 AC 1 hp 1 "
SPELLS = BARE + "Spells Known (CL 1st) 1st-"
LARGEST_BLOCK = 10_000


def filled(unit: str, size: int, opening: str = "") -> str:
    return opening + unit * ((size - len(opening.encode())) // len(unit.encode()))


SHAPES: dict[str, Callable[[int], str]] = {
    "one long block": lambda size: filled(PROSE, size, BLOCK),
    "many blocks": lambda size: filled(BLOCK, size),
    "many blocks on one line": lambda size: filled(BLOCK.replace("\n", " "), size),
    "prose only": lambda size: filled(PROSE, size),
    "labels only": lambda size: filled("AC 1 hp 1 ", size),
    "attacks only": lambda size: filled("AC 1 hp 1 Melee " + "a +1, " * 300, size),
    "spells only": lambda size: filled(SPELLS + "quickened d. magic (DC 9), " * 300, size),
    "spell headings": lambda size: filled(BARE + "Spells Known (CL 1st) 1st-a " * 300, size),
    "specials only": lambda size: filled(BARE + "SQ " + "ab (1d6, DC 9), " * 100, size),
    "paragraphs only": lambda size: filled(BARE + "Special Abilities " + PROSE * 100, size),
    "capitals": lambda size: filled(BARE + "Special Abilities " + "Ab Ab Ab. " * 900, size),
    "open brackets": lambda size: filled("(a ", size),
    "nested brackets": lambda size: filled("(" + "()" * 300, size),
    "digits": lambda size: filled("1", size, "AC "),
    "spaces": lambda size: filled(" ", size, "AC 1 hp 1 Melee"),
    "markup": lambda size: filled("[<a *|", size),
    "asterisks": lambda size: filled("*", size, "1") + "1",
}


def seconds(text: str, runs: int) -> float:
    content = text.encode()[:MAX_FILE_BYTES]
    times = []
    for _ in range(runs):
        start = time.process_time()
        with contextlib.suppress(Refusal):
            read_statblocks(decode_text(content))
        times.append(time.process_time() - start)
    return min(times)


def main() -> None:
    print(f"{'':26}{'10 kB':>10}{'100 kB':>10}{'ratio':>7}{'2 MB':>9}")
    for name, shape in SHAPES.items():
        one, ten = (seconds(shape(LARGEST_BLOCK * times), runs=5) for times in (1, 10))
        full = seconds(shape(MAX_FILE_BYTES), runs=1)
        print(f"{name:26}{one * 1e3:7.1f} ms{ten * 1e3:7.1f} ms{ten / one:7.1f}{full:7.1f} s")


if __name__ == "__main__":
    parser_for(__doc__).parse_args()
    main()
