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
from fullround_rules.analysis.simulation import Goal, Results, play_batch, under
from fullround_rules.analysis.tactics.planning import Playbooks, prepared, write_playbooks
from fullround_rules.dice.source import Die
from fullround_rules.engine.attack.orders import AttackOrder
from fullround_rules.model.state import Encounter
from fullround_rules.starters import STARTERS
from fullround_rules.systems import plain
from fullround_rules.systems.presets import preset_of, with_preset

MAX_FIGHTS = 10_000
SIMULATION_WORK = 80_000_000
"""For each set of rules: about 10,000 fights of four against four."""
_BATCH_WORK = 400_000
_SECONDS_A_POWER = 0.005
"""For planning, which an army of casters must not do in the worker that all tables share."""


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
    encounter: Encounter, fights: int | None, played: Callable[[int], Awaitable[None]]
) -> Simulated:
    """With no number of `fights`, each set of rules is played until its answer is tight enough.

    `played` hears how many fights are done under the channel's rules.
    """
    sheets = (c.sheet for c in encounter.combatants)
    powers = sum(len(sheet.spells) + len(sheet.specials) + len(sheet.gear) for sheet in sheets)
    playbooks, tables = await workers.run(partial(_plan, encounter), 1 + powers * _SECONDS_A_POWER)
    goal, results = Goal(fights, SIMULATION_WORK), {name: Results() for name in tables}
    # Short batches, one at a time, so that a simulation never keeps a worker from other tables.
    while unfinished := [name for name in tables if not goal.is_over(results[name])]:
        name = min(unfinished, key=lambda each: results[each].fights)
        batch = partial(play_batch, tables[name], playbooks, seeded_die, goal, _BATCH_WORK)
        results[name] = await workers.run(partial(batch, results[name]))
        await played(next(iter(results.values())).fights)
    left_out = {number: playbook.left_out for number, playbook in playbooks.items()}
    return Simulated(encounter, goal, results, left_out)


def _plan(encounter: Encounter) -> tuple[Playbooks, dict[str, Encounter]]:
    playbooks = write_playbooks(encounter, STARTERS)
    tables = _compared(encounter)
    return playbooks, {name: prepared(table, playbooks) for name, table in tables.items()}


async def draw_simulation(simulated: Simulated) -> bytes:
    return await workers.run(partial(_simulation_chart, simulated))


def _simulation_chart(simulated: Simulated) -> bytes:
    from fullround.cogs.forecasts.charts import simulation_chart

    return simulation_chart(simulated)
