"""Places in the initiative order, and times in a fight."""

from fullround_rules.records import derived, record

ROUNDS_IN = {"round": 1, "minute": 10, "hour": 600, "day": 14_400, "week": 100_800}
ROUNDS_A_MINUTE = ROUNDS_IN["minute"]
HOUR = 60
NIGHT = 8 * HOUR
DAY = 24 * HOUR
"""`HOUR`, `NIGHT` and `DAY` are in minutes."""


@record
class Position:
    """A place in the initiative order. A group shares one."""

    count: int
    rank: float
    """Breaks ties: the initiative modifier, plus the roll-off as a fraction."""

    @derived()
    def order(self) -> tuple[int, float]:
        return -self.count, -self.rank


@record
class TurnTime:
    round: int
    position: Position

    @derived()
    def order(self) -> tuple[int, tuple[int, float]]:
        return self.round, self.position.order
