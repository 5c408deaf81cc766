"""The wounds system's state, and a table's custom charts."""

from fullround_rules.model.settings import SystemSettings
from fullround_rules.model.state import SystemState
from fullround_rules.records import record


@record
class Chart:
    name: str
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


@record
class WoundSettings(SystemSettings):
    system = "wounds"

    charts: tuple[Chart, ...] = ()
    """The GM's replacements for the built-in charts."""


@record
class Openings(SystemState):
    system = "wounds"

    bitten_by: tuple[int, ...] = ()
    """Ids of those who bit at this combatant since its last turn: their heads are in reach."""
    called_shot_round: int = 0
