"""Limits on a roll's size, and the estimates that enforce them before any die is drawn."""

from fullround_rules.dice.expression import Chain, Negated, Node, Pool
from fullround_rules.errors import Refusal

MAX_LENGTH = 500
MAX_NESTING = 20
MAX_DICE = 1_000
"""The most dice written in one expression."""
MAX_SIDES = 1_000_000
MAX_OPERATORS = 5
"""The most operators on one pool."""
MAX_MAGNITUDE = 10**12
"""The largest magnitude of any number, or of any possible intermediate result."""
MAX_ROLLS = 50
"""Totals in one command: few enough that all of them fit in one message."""
MAX_EXPRESSION_WORK = 2_000
MAX_COMMAND_WORK = 10_000
"""The work limits count the dice drawn on average, with rerolls and explosions."""
MAX_DRAWS = 50_000
"""A hard limit on the dice actually drawn, far above the limits on the average."""

_EXCERPT = 24


def refusal_at(text: str, at: int, reason: str, example: str) -> Refusal:
    """A refusal that quotes the input, with a mark before the character at fault."""
    at = len(text) - len(text[at:].lstrip())
    start, end = max(0, at - _EXCERPT), at + _EXCERPT
    excerpt = f"{'…' * (start > 0)}{text[start:at]}▸{text[at:end]}{'…' * (end < len(text))}"
    return Refusal(f"{reason} See “{' '.join(excerpt.split())}”.", example)


def pool_work(pool: Pool) -> float:
    """About how many dice the pool draws. Its explosions and rerolls must be able to stop."""
    dice = drawn = float(pool.dice)
    for operator in pool.operators:
        if operator.name == "ro":
            drawn += dice * operator.faces(pool.sides) / pool.sides
        elif operator.name in ("rr", "e"):
            matching = operator.faces(pool.sides)
            further = dice * matching / (pool.sides - matching)
            drawn += further
            if operator.name == "e":
                dice += further
    return drawn


def checked_bounds(node: Node, text: str) -> tuple[int, int]:
    """Numbers that the total cannot pass. Refuses what could divide by zero or grow too large.

    Refusing even a possible failure means that a saved weapon never fails in the middle of a fight.
    """
    if isinstance(node, int):
        return node, node
    if isinstance(node, Pool):
        return _pool_bounds(node)
    if not isinstance(node, Chain):
        low, high = checked_bounds(node.inner, text)
        return (-high, -low) if isinstance(node, Negated) else (low, high)
    low, high = checked_bounds(node.first, text)
    for symbol, operand, at in node.steps:
        least, most = checked_bounds(operand, text)
        if symbol == "+":
            low, high = low + least, high + most
        elif symbol == "-":
            low, high = low - most, high - least
        else:
            if symbol == "*":
                corners = (low * least, low * most, high * least, high * most)
            elif least <= 0 <= most:
                verb = "divides" if least == most else "could divide"
                raise refusal_at(text, at, f"That {verb} by zero.", "8d6/2")
            else:
                corners = (low // least, low // most, high // least, high // most)
            low, high = min(corners), max(corners)
        if high > MAX_MAGNITUDE or low < -MAX_MAGNITUDE:
            raise refusal_at(text, at, f"That could pass {MAX_MAGNITUDE:,}.", "2d6*10")
    return low, high


def _pool_bounds(pool: Pool) -> tuple[int, int]:
    fewest = most = pool.dice
    low, high = 1, pool.sides
    for name, _, number in pool.operators:
        if name in ("kh", "kl"):
            fewest, most = min(fewest, number), min(most, number)
        elif name in ("dh", "dl"):
            fewest, most = max(0, fewest - number), max(0, most - number)
        elif name == "mi":
            low, high = max(low, number), max(high, number)
        elif name == "ma":
            low, high = min(low, number), min(high, number)
        else:
            # Fresh dice are not bound by an earlier `mi` or `ma`.
            low, high = min(low, 1), max(high, pool.sides)
            if name == "e":
                most = MAX_DRAWS
    return fewest * low, most * high
