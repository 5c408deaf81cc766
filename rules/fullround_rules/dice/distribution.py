"""The chance of each total of an expression, and arithmetic on such distributions."""

import operator
from collections.abc import Callable, Iterable
from typing import TypeVar

from fullround_rules.dice.branching import Branches, Budget
from fullround_rules.dice.expression import Chain, Expression, Negated, Node, Pool
from fullround_rules.dice.limits import MAX_DRAWS
from fullround_rules.dice.pools import kept_total, roll_pool

T = TypeVar("T")
Distribution = dict[int, float]
"""The chance of each value. Treat it as frozen: they are cached and shared."""

MANY_VALUES = 200
"""A sum with at least this many values drops those no likelier than `DUST`."""
DUST = 1e-18
_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}
_COMPARING = ("kh", "kl", "dh", "dl")


def distribution(expression: Expression, budget: Budget) -> Distribution:
    """Raises `OutOfReach` when the budget runs out."""
    return _of(expression.root, budget)


def summed(first: Distribution, second: Distribution, budget: Budget) -> Distribution:
    """The total of two independent values."""
    budget.spend(len(first) * len(second))
    if len(first) > len(second):
        first, second = second, first
    found: Distribution = {}
    so_far, others = found.get, second.items()
    for value, chance in first.items():
        for other, its_chance in others:
            other += value
            found[other] = so_far(other, 0.0) + chance * its_chance
    # The far tails of many dice would be most of the work, and change no figure.
    return found if len(found) < MANY_VALUES else {v: p for v, p in found.items() if p > DUST}


def gathered(chances: Iterable[tuple[T, float]]) -> dict[T, float]:
    """Adds up the chances of a value that comes more than once."""
    found: dict[T, float] = {}
    for value, chance in chances:
        found[value] = found.get(value, 0.0) + chance
    return found


def mean(chances: Distribution) -> float:
    return sum([value * chance for value, chance in chances.items()])


def _of(node: Node, budget: Budget) -> Distribution:
    if isinstance(node, int):
        return {node: 1.0}
    if isinstance(node, Pool):
        return _of_pool(node, budget)
    if not isinstance(node, Chain):
        inner = _of(node.inner, budget)
        return {-value: p for value, p in inner.items()} if isinstance(node, Negated) else inner
    found = _of(node.first, budget)
    for symbol, operand, _ in node.steps:
        other = _of(operand, budget)
        if symbol == "+":
            found = summed(found, other, budget)
        else:
            budget.spend(3 * len(found) * len(other))
            apply = _OPERATIONS[symbol]
            found = gathered(
                (apply(a, b), p * q) for a, p in found.items() for b, q in other.items()
            )
    return found


def _of_pool(pool: Pool, budget: Budget) -> Distribution:
    if any(each.name in _COMPARING for each in pool.operators):
        return _enumerated(pool, budget)
    # No other operator looks at more than one die.
    found, one = {0: 1.0}, _enumerated(pool._replace(dice=1), budget)
    for _ in range(pool.dice):
        found = summed(found, one, budget)
    return found


def _enumerated(pool: Pool, budget: Budget) -> Distribution:
    branches = Branches(budget)
    return gathered(
        branches.explore(
            lambda: kept_total(roll_pool(pool, branches.roll, MAX_DRAWS)), 40 + 10 * pool.dice
        )
    )
