"""1,000 fights of four against four under each set of rules, as /simulate plays them.

python -m benchmarks.simulate
"""

import asyncio
from time import perf_counter

from benchmarks.options import parser_for
from benchmarks.rosters import PARTIES, roster
from fullround.cogs.forecasts.jobs import play_out, seeded_die
from fullround_rules.analysis.simulation import simulate
from fullround_rules.model.settings import Rules
from fullround_rules.systems import plain
from fullround_rules.systems.presets import with_preset

FIGHTS = 1_000


async def unheard(done: int, planned: int) -> None:
    pass


async def main() -> None:
    started = perf_counter()
    await play_out(roster(3, Rules()), 1, unheard)
    print(f"A worker starts in {perf_counter() - started:.1f} s")
    print(f"{'level':6}{'one process':>13}{'a worker':>10}{'ratio':>8}")
    for level in PARTIES:
        started = perf_counter()
        for rules in (Rules(), with_preset(Rules(), "balanced"), plain(Rules())):
            simulate(roster(level, rules), seeded_die(0), FIGHTS)
        alone, started = perf_counter() - started, perf_counter()
        simulated = await play_out(roster(level, Rules()), FIGHTS, unheard)
        pooled = perf_counter() - started
        assert all(results.fights == FIGHTS for results in simulated.results.values())
        print(f"{level:<6}{alone:11.1f} s{pooled:8.1f} s{alone / pooled:7.1f}×")


if __name__ == "__main__":
    parser_for(__doc__).parse_args()
    asyncio.run(main())
