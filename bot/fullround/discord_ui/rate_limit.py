"""How fast one user may send commands, taps and forms."""

from collections import OrderedDict

BURST = 60
PER_SECOND = 2


class Throttle:
    """A bucket for each user, which holds `BURST` and refills at `PER_SECOND`."""

    def __init__(self) -> None:
        self._full_at: OrderedDict[int, float] = OrderedDict()

    def allows(self, user: int, now: float) -> bool:
        # A full bucket is the same as none, so only recent users take up memory.
        while self._full_at and next(iter(self._full_at.values())) <= now:
            self._full_at.popitem(last=False)
        full_at = max(self._full_at.get(user, now), now)
        if (full_at - now) * PER_SECOND > BURST - 1:
            return False
        self._full_at[user] = full_at + 1 / PER_SECOND
        self._full_at.move_to_end(user)
        return True
