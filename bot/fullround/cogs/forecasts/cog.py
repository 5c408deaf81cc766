"""/odds and /simulate."""

from time import monotonic
from typing import Annotated

from fullround.cogs.attacks.commands import WeaponAttack, order_for
from fullround.cogs.forecasts.jobs import MAX_FIGHTS, draw_simulation, play_out, work_out_odds
from fullround.cogs.forecasts.odds_card import Question, may_see_figures, odds_card
from fullround.cogs.forecasts.simulation_card import BALANCED, PLAIN, Simulated, simulation_card
from fullround.core.cog import Cog
from fullround.core.request import Progress, Request, number
from fullround.core.session import Later, Session
from fullround.presentation.reply import Reply
from fullround_rules.analysis.odds import check_size
from fullround_rules.analysis.simulation import check_roster
from fullround_rules.engine.attack.procedure import declare, lay_out
from fullround_rules.model.events import Waived, Who
from fullround_rules.records import changed

_SECONDS_BETWEEN_REPORTS = 2.0


class Odds(WeaponAttack):
    """The chances of a full attack, and whether Power Attack pays. Only you see them"""

    command = "odds"
    example = "/odds target:21 weapon:greatsword +12/+7 (2d6+7/19-20)"
    reads_only = True
    queue = "odds"


class Simulate(Request):
    """Play this fight out many times, under these rules, Balanced and plain d20"""

    command = "simulate"
    example = "/simulate"
    gm_only = True
    queue = "simulations"
    reads_only = True

    fights: Annotated[
        int | None,
        number("How many fights. Default: until victory is within 5 points", 1, MAX_FIGHTS),
    ] = None


async def odds(session: Session, request: Odds) -> Later:
    scene, viewer = session.scene(), session.viewer
    order = order_for(session, scene, request)
    check_size(order)
    attacker, targets = scene[order.attacker], tuple(scene[target] for target in order.targets)
    involved = {combatant.id: combatant for combatant in (attacker, *targets)}
    encounter = changed(session.encounter, combatants=tuple(involved.values()))

    # Someone who can't attack now may be planning their next turn, so limits only warn.
    scene.by_gm = True
    lay_out(declare(scene, order))
    notes = [*dict.fromkeys(event.reason for event in scene.events if isinstance(event, Waived))]
    if request.dice:
        notes.append("The odds are for fresh dice, so those entered were ignored.")
    question = Question(attacker, targets, order, tuple(notes))
    blind = not may_see_figures(viewer, targets)
    known = viewer.knows(Who.of(targets[0]), "ac")
    ac = scene.book.armour_class(targets[0].sheet).normal if known else None

    async def later(progress: Progress) -> Reply:
        await progress("Working out the odds…")
        figures, curves, chart = await work_out_odds(encounter, order, blind, ac)
        card = odds_card(viewer, question, curves, None if blind else figures, chart)
        found = figures.odds
        # Rounded, because the last digits of a sum of floats are noise.
        data = {"mean": round(found.mean, 11), "p_no_damage": round(found.no_damage, 13)}
        return Reply(private=[card], data={**data, "exact": found.exact})

    return later


async def simulate(session: Session, request: Simulate) -> Later:
    encounter = session.encounter
    check_roster(encounter)

    async def later(progress: Progress) -> Reply:
        await progress("Playing the fights…")
        reported = monotonic()

        async def played(done: int) -> None:
            nonlocal reported
            if monotonic() - reported >= _SECONDS_BETWEEN_REPORTS:
                reported = monotonic()
                of = f" of {request.fights:,}" if request.fights else ""
                await progress(f"Played {done:,}{of} fights…")

        simulated = await play_out(encounter, request.fights, played)
        card = simulation_card(simulated, await draw_simulation(simulated))
        return Reply(private=[card], data=_data(simulated))

    return later


def _data(simulated: Simulated) -> dict[str, object]:
    found = simulated.results
    columns = {
        "rules": next(iter(found.values())),
        "balanced": found[BALANCED],
        "plain": found[PLAIN],
    }
    return {
        name: {
            "fights": results.fights,
            "p_victory": results.victories / results.fights,
            "margin": results.margin,
            "rounds": results.mean_rounds,
            "deaths": results.deaths(simulated.party),
            "dice_per_round": results.dice_per_round,
        }
        for name, results in columns.items()
    }


COG = Cog("Forecasts", commands={Odds: odds, Simulate: simulate})
