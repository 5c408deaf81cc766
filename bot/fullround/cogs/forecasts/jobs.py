"""The slow part of /odds and /simulate, which worker processes carry out.

Samples use dice of their own with fixed seeds: the table's dice are left alone, and the same
question gets the same answer.
"""

from collections.abc import Awaitable, Callable
from functools import partial
from random import Random

from fullround.cogs.forecasts.simulation_card import BALANCED, HERE, PLAIN, Simulated
from fullround.core.workers import workers
from fullround_rules.analysis.forecast import Curves, Figures, curves, figures
from fullround_rules.analysis.simulation import Results, simulate, under
from fullround_rules.dice.source import Die
from fullround_rules.engine.attack.orders import AttackOrder
from fullround_rules.model.state import Encounter
from fullround_rules.systems import plain
from fullround_rules.systems.presets import preset_of, with_preset

MAX_FIGHTS = 10_000
SIMULATION_WORK = 120_000_000
"""For all sets of rules together: about a minute of one core."""
_BATCH_WORK = 250_000
_TRIAL_FIGHTS = 10


def seeded_die(seed: int) -> Die:
    fraction = Random(seed).random
    return lambda sides: int(fraction() * sides) + 1


async def work_out_odds(
    encounter: Encounter, order: AttackOrder, blind: bool, ac: int | None
) -> tuple[Figures, Curves, bytes]:
    """With `blind`, the chart reveals none of the targets' numbers. `ac` is marked on it."""
    return await workers.run(partial(_odds, encounter, order, blind, ac))


def _odds(
    encounter: Encounter, order: AttackOrder, blind: bool, ac: int | None
) -> tuple[Figures, Curves, bytes]:
    from fullround.cogs.forecasts.charts import curves_chart

    found = figures(encounter, order, seeded_die(0), trade=not blind)
    drawn = curves(encounter, order, partial(seeded_die, 0), blind)
    return found, drawn, curves_chart(drawn, ac)


def _compared(encounter: Encounter) -> dict[str, Encounter]:
    """The table as it is, then under whichever of the two yardsticks it does not play."""
    rules = encounter.rules
    games = {BALANCED: with_preset(rules, "balanced"), PLAIN: plain(rules)}
    own = BALANCED if preset_of(rules) == "balanced" else HERE if rules.systems else PLAIN
    return {own: encounter} | {n: under(encounter, g) for n, g in games.items() if n != own}


async def play_out(
    encounter: Encounter, fights: int, played: Callable[[int, int], Awaitable[None]]
) -> Simulated:
    """`played` hears how many fights are done, and how many there will be, under each rules."""
    tables = _compared(encounter)
    # A few fights show how heavy this roster is, and so how many fit the cap and one batch.
    results = {
        name: await workers.run(partial(_batch, table, 0, min(fights, _TRIAL_FIGHTS)))
        for name, table in tables.items()
    }
    weights = [trial.work // trial.fights + 1 for trial in results.values()]
    planned = min(fights, max(_TRIAL_FIGHTS, SIMULATION_WORK // sum(weights)))
    size = max(1, _BATCH_WORK // max(weights))
    batches = sorted(
        (first, name, min(size, planned - first))
        for name, trial in results.items()
        for first in range(trial.fights, planned, size)
    )
    # Short batches, one at a time, so that a simulation never keeps a worker from other tables.
    for first, name, count in batches:
        if sum(r.work for r in results.values()) > 2 * SIMULATION_WORK:
            break
        results[name].add(await workers.run(partial(_batch, tables[name], first, count)))
        await played(min(r.fights for r in results.values()), planned)
    return Simulated(encounter, fights, results)


def _batch(encounter: Encounter, seed: int, fights: int) -> Results:
    return simulate(encounter, seeded_die(seed), fights, 10 * _BATCH_WORK)


async def draw_simulation(simulated: Simulated) -> bytes:
    return await workers.run(partial(_simulation_chart, simulated))


def _simulation_chart(simulated: Simulated) -> bytes:
    from fullround.cogs.forecasts.charts import simulation_chart

    return simulation_chart(simulated)
