"""Whether a fight under house rules is still the one that its author designed."""

from collections.abc import Collection

from fullround_rules.analysis.simulation import Results
from fullround_rules.records import record

FAR_SHORTER = 0.75
FAR_DEADLIER = 1.5
_FEWEST_EXTRA_DEATHS = 0.1
"""A minimum increase in deaths, so that doubling a tiny rate does not count as deadlier."""
_FEWER_VICTORIES = 0.2


@record
class Departures:
    shorter: bool
    deadlier: bool
    harder: bool
    """The party loses far more often, even if it is left dying and not dead."""


def departures(results: Results, plain: Results, party: Collection[int]) -> Departures:
    deaths, usual = results.deaths(party), plain.deaths(party)
    return Departures(
        shorter=results.mean_rounds < FAR_SHORTER * plain.mean_rounds,
        deadlier=deaths > FAR_DEADLIER * usual and deaths - usual >= _FEWEST_EXTRA_DEATHS,
        harder=results.defeats / results.fights - plain.defeats / plain.fights >= _FEWER_VICTORIES,
    )
