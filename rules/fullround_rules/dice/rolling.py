"""Expressions into totals. Dice are drawn from left to right."""

from collections.abc import Callable

from fullround_rules.dice import limits
from fullround_rules.dice.expression import (
    Bracketed,
    Chain,
    Expression,
    Labelled,
    Negated,
    Node,
    Pool,
    Rolls,
    expression_of,
    pieces,
)
from fullround_rules.dice.pools import Face, kept_total, roll_pool
from fullround_rules.dice.source import Die
from fullround_rules.records import record


@record
class Rolled:
    expression: Expression
    total: int
    comment: str
    pools: tuple[tuple[Face, ...], ...]
    """The dice of each pool, in the expression's order."""


def total(expression: Expression, die: Die) -> int:
    """Rolls for the total alone. It draws the same dice as `roll_all`."""
    return _evaluate(expression.root, _pool_total, die)


def lowest(expression: Expression) -> int:
    """The total with each die showing 1. Nothing is rerolled and nothing explodes."""
    return _evaluate(expression.root, _unrepeated_total, lambda _: 1)


def flat_part(expression: Expression) -> int:
    return lowest(expression) - lowest(weapon_dice(expression))


def weapon_dice(expression: Expression) -> Expression:
    """The expression without its flat terms: `1d8+4` gives `1d8`. A constant stays itself."""
    return expression_of(_without_flat_terms(expression.root), expression.work)


def roll_all(rolls: Rolls, die: Die) -> tuple[Rolled, ...]:
    """One result for each roll and repeat, with what became of every die."""
    pools: list[tuple[Face, ...]] = []
    left = limits.MAX_DRAWS

    def recorded_total(pool: Pool, die: Die) -> int:
        nonlocal left
        faces = roll_pool(pool, die, left)
        left -= len(faces)
        pools.append(tuple(faces))
        return kept_total(faces)

    results = []
    for roll in rolls:
        for _ in range(roll.times):
            value = _evaluate(roll.expression.root, recorded_total, die)
            results.append(Rolled(roll.expression, value, roll.comment, tuple(pools)))
            pools.clear()
    return tuple(results)


def _evaluate(node: Node, pool_total: Callable[[Pool, Die], int], die: Die) -> int:
    if isinstance(node, Pool):
        return pool_total(node, die)
    if isinstance(node, int):
        return node
    if not isinstance(node, Chain):
        value = _evaluate(node.inner, pool_total, die)
        return -value if isinstance(node, Negated) else value
    value = _evaluate(node.first, pool_total, die)
    for symbol, operand, _ in node.steps:
        other = operand if isinstance(operand, int) else _evaluate(operand, pool_total, die)
        if symbol == "+":
            value += other
        elif symbol == "-":
            value -= other
        elif symbol == "*":
            value *= other
        else:
            value //= other  # The parser refuses any divisor that could be zero.
    return value


def _pool_total(pool: Pool, die: Die) -> int:
    dice, sides, operators = pool
    if operators:
        return kept_total(roll_pool(pool, die, limits.MAX_DRAWS))
    value = 0
    for _ in range(dice):
        value += die(sides)
    return value


def _unrepeated_total(pool: Pool, die: Die) -> int:
    operators = tuple(each for each in pool.operators if each.name not in ("e", "ro", "rr"))
    return _pool_total(Pool(pool.dice, pool.sides, operators), die)


def _has_dice(node: Node) -> bool:
    return any(isinstance(piece, Pool) and piece.dice for piece in pieces(node))


def _without_flat_terms(node: Node) -> Node:
    if isinstance(node, (int, Pool)) or not _has_dice(node):
        return node
    if isinstance(node, (Bracketed, Negated, Labelled)):
        return node._replace(inner=_without_flat_terms(node.inner))
    first = _without_flat_terms(node.first)
    # A divisor is left whole, since without its flat terms it could be zero.
    steps = [
        step if step.symbol == "/" else step._replace(operand=_without_flat_terms(step.operand))
        for step in node.steps
    ]
    if steps[0].symbol in "+-":
        steps = [step for step in steps if _has_dice(step.operand)]
        if not _has_dice(first):
            symbol, first, _ = steps.pop(0)
            if symbol == "-":
                # Rounding down makes -1d6/2 differ from -(1d6/2).
                first = Negated(Bracketed(first) if isinstance(first, Chain) else first)
    return Chain(first, tuple(steps)) if steps else first
