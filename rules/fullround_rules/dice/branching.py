"""A dice source that tries every way the dice can fall, by running the same code again."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache
from typing import Any, TypeVar

T = TypeVar("T")

NEGLIGIBLE = 1e-15
"""Branches less likely than this are pruned, so that exploding dice terminate."""
_MAX_FACES = 1_000


class OutOfReach(Exception):
    """An exact answer would take too much work, so the caller should sample."""


class Budget:
    """Work left, in steps of about one multiplication.

    It counts steps, not time, so that a question is exact on every machine or on none.
    """

    def __init__(self, steps: int) -> None:
        self._steps = steps

    def spend(self, steps: int) -> None:
        self._steps -= steps
        if self._steps < 0:
            raise OutOfReach


class _TooRare(Exception):
    pass


class Branches:
    """Depth-first search: each run replays the last, up to the last fork with a choice left."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._forks: list[Sequence[tuple[Any, float]]] = []
        self._taken: list[int] = []
        self._depth = 0
        self._chance = 1.0

    def explore(self, run: Callable[[], T], steps: int) -> Iterator[tuple[T, float]]:
        """Each result of `run`, with its chance. One run costs `steps`.

        `run` must start from the same state each time. Another search may begin between results.
        """
        forks: list[Sequence[tuple[Any, float]]] = []
        taken: list[int] = []
        while True:
            self.budget.spend(steps + 10 * len(forks))
            self._forks, self._taken, self._depth, self._chance = forks, taken, 0, 1.0
            try:
                result = run()
            except _TooRare:
                pass
            else:
                yield result, self._chance
            while taken and taken[-1] + 1 == len(forks[-1]):
                forks.pop()
                taken.pop()
            if not taken:
                return
            taken[-1] += 1

    def choose(self, options: Callable[[], Sequence[tuple[T, float]]]) -> T:
        """One of the options, which are asked for only when this fork is first reached."""
        depth = self._depth
        if depth == len(self._forks):
            self._forks.append(options())
            self._taken.append(0)
        option: T
        option, chance = self._forks[depth][self._taken[depth]]
        self._depth += 1
        self._chance *= chance
        if self._chance < NEGLIGIBLE:
            raise _TooRare
        return option

    def roll(self, sides: int, role: str = "") -> int:
        return self.choose(lambda: _faces(sides))

    def roll_for(self, sides: int, reading: Callable[[int], Hashable]) -> int:
        """Roll a die, with one branch for each group of faces that `reading` treats alike."""

        def options() -> list[tuple[int, float]]:
            alike: dict[Hashable, list[int]] = {}
            for face in range(1, sides + 1):
                alike.setdefault(reading(face), []).append(face)
            return [(faces[0], len(faces) / sides) for faces in alike.values()]

        return self.choose(options)


@lru_cache(maxsize=32)
def _faces(sides: int) -> tuple[tuple[int, float], ...]:
    if sides > _MAX_FACES:
        raise OutOfReach
    return tuple((face, 1 / sides) for face in range(1, sides + 1))
