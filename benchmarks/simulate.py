"""A whole /simulate of four against four under Balanced: by default, and for 1,000 fights.

python -m benchmarks.simulate

The time is the clock's, with a worker that has already started, and without the chart.
"""

import asyncio
from time import perf_counter

from benchmarks.options import parser_for
from benchmarks.rosters import PARTIES, roster
from fullround.cogs.forecasts.jobs import play_out
from fullround_rules.systems.presets import DEFAULT_RULES

FIGHTS = 1_000


async def unheard(done: int) -> None:
    pass


async def main() -> None:
    started = perf_counter()
    await play_out(roster(3, DEFAULT_RULES), 1, unheard)
    print(f"A worker starts in {perf_counter() - started:.1f} s")
    for level in PARTIES:
        for fights in (None, FIGHTS):
            started = perf_counter()
            simulated = await play_out(roster(level, DEFAULT_RULES), fights, unheard)
            played = ", ".join(
                f"{name} {results.fights} fights ±{100 * results.margin:.1f}"
                for name, results in simulated.results.items()
            )
            print(f"level {level:<3}{perf_counter() - started:6.1f} s  {played}")


if __name__ == "__main__":
    parser_for(__doc__).parse_args()
    asyncio.run(main())
