"""The formulas in a definition's braces: `{min(CL, 10)}d6`. Division rounds down."""

import ast
import operator
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

Lookup = Callable[[str], int | str]

_BRACES = re.compile(r"\{([^{}]+)\}")
_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.floordiv,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
}
_FUNCTIONS = {"min": min, "max": max}


def filled(template: str, lookup: Lookup) -> str:
    if "{" not in template:
        return template
    text = _BRACES.sub(lambda found: str(evaluate(found[1], lookup)), template)
    return text.replace("+-", "-").replace("--", "+")


def evaluate(formula: str, lookup: Lookup) -> Any:
    return _value(_parsed(formula), lookup)


@lru_cache(maxsize=1024)
def _parsed(formula: str) -> ast.expr:
    return ast.parse(formula, mode="eval").body


def _value(node: ast.expr, lookup: Lookup) -> Any:
    match node:
        case ast.Constant(value):
            return value
        case ast.Name(name):
            return lookup(name)
        case ast.UnaryOp(ast.USub(), operand):
            return -_value(operand, lookup)
        case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]):
            return _OPERATORS[type(op)](_value(left, lookup), _value(right, lookup)) * 1
        case ast.Call(ast.Name(name), arguments):
            return _FUNCTIONS[name](_value(argument, lookup) for argument in arguments)
    raise ValueError(f"Not a formula: {ast.unparse(node)}")
