"""Reads one expression from a place in a text, and stops where it ends."""

import re
from string import ascii_lowercase, ascii_uppercase

from fullround_rules.dice import limits
from fullround_rules.dice.expression import (
    Bracketed,
    Chain,
    Expression,
    Labelled,
    Negated,
    Node,
    Operator,
    Pool,
    Step,
    expression_of,
)
from fullround_rules.errors import Refusal

EXAMPLE = "2d6+4"

# Maps one character to one, so that an index in the plain text also fits the typed text.
_PLAIN = str.maketrans(ascii_uppercase + "–−‐‑×÷", ascii_lowercase + "----*/")

# Digits are spelled [0-9] because \d and int() take those of every script.
_COMMON = re.compile(r"([1-9][0-9]?)?d([1-9][0-9]{0,2})(?: ?([-+]) ?([1-9][0-9]{0,3}))?(?=;|\Z)")
_SIGNS = re.compile(r"[-+\s]*")
_ATOM = re.compile(r"([0-9]*+)\s*+d\s*+([0-9]+|%)|([0-9]+)|\(")
_OPERATOR = re.compile(
    r"""\s*+ (kh|kl|k|dh|dl|ro|rr|mi|ma|e) \s*+ ([<>]?) \s*+ ([0-9]+)
      | \s*+ (kh|kl|dh|dl) (?! [^\W\dx] | ['’] )
      | ! (?: ([<>]?) ([0-9]+) )?""",
    re.VERBOSE,
)
_LABEL = re.compile(r"\s*+\[([^\[\]]*+)(\]?)")
_CLOSE = re.compile(r"\s*+\)")
# An x multiplies only when something to multiply by follows: `2d6 xp` is a comment.
_SYMBOL = re.compile(r"\s*+([-+*/]|x(?=[-+\s]*+(?:[0-9(]|d\s*+[0-9%])))")


class Parser:
    def __init__(self, text: str) -> None:
        if len(text) > limits.MAX_LENGTH:
            raise Refusal(f"A roll can be {limits.MAX_LENGTH} characters long at most.", EXAMPLE)
        self.text = text
        self.plain = text.lower() if text.isascii() else text.translate(_PLAIN)
        self.at = 0
        self._dice = 0
        self._work = 0.0

    def refusal(self, reason: str, example: str = EXAMPLE, at: int | None = None) -> Refusal:
        return limits.refusal_at(self.text, self.at if at is None else at, reason, example)

    def expression(self) -> Expression:
        if common := _COMMON.match(self.plain, self.at):
            return self._common(common)
        self._dice, self._work = 0, 0.0
        root = self._sum(0)
        if not isinstance(root, Pool):
            limits.checked_bounds(root, self.text)
        expression = expression_of(root, self._work)
        # The tidy form is what gets saved, so it has to be readable again.
        if len(expression.text) > limits.MAX_LENGTH:
            reason = f"Written in full, that roll is over {limits.MAX_LENGTH} characters long."
            raise Refusal(reason, EXAMPLE)
        return expression

    def _common(self, found: re.Match[str]) -> Expression:
        """A shortcut for `2d6+4`, the shape of most rolls. Its numbers are within every limit."""
        dice, sides, symbol, flat = found.groups("")
        pool = Pool(int(dice or 1), int(sides))
        root = Chain(pool, (Step(symbol, int(flat), found.start(3)),)) if symbol else pool
        self.at = found.end()
        return Expression(f"{dice or 1}d{sides}{symbol}{flat}", True, root, pool.dice)

    def _sum(self, depth: int) -> Node:
        first, following = self._product(depth)
        steps = []
        while following:
            symbol, at = following[1], following.start(1)
            self.at = following.end()
            operand, following = self._product(depth)
            if isinstance(operand, Negated):
                symbol, operand = "-" if symbol == "+" else "+", operand.inner
            steps.append(Step(symbol, operand, at))
        return Chain(first, tuple(steps)) if steps else first

    def _product(self, depth: int) -> tuple[Node, re.Match[str] | None]:
        """A product, and the plus or minus after it."""
        first = self._factor(depth)
        steps = []
        while (following := _SYMBOL.match(self.plain, self.at)) and following[1] not in "+-":
            self.at = following.end()
            symbol = "/" if following[1] == "/" else "*"
            steps.append(Step(symbol, self._factor(depth), following.start(1)))
        return Chain(first, tuple(steps)) if steps else first, following

    def _factor(self, depth: int) -> Node:
        signs = _SIGNS.match(self.plain, self.at)
        assert signs
        self.at = signs.end()
        atom = _ATOM.match(self.plain, self.at)
        if not atom:
            raise self.refusal("I expected dice or a number.")
        node: Node
        if atom[2]:
            node = self._pool(atom)
        elif atom[3]:
            node = int(atom[3])
            if node > limits.MAX_MAGNITUDE:
                raise self.refusal(f"A number can be {limits.MAX_MAGNITUDE:,} at most.")
            self.at = atom.end()
        else:
            node = self._bracketed(depth + 1)
        if label := _LABEL.match(self.plain, self.at):
            if not label[2]:
                raise self.refusal("That label has no closing ].", "1d6[fire]")
            self.at = label.end()
            if words := self.text[label.start(1) : label.end(1)].split():
                node = Labelled(node, " ".join(words))
        return Negated(node) if signs[0].count("-") % 2 else node

    def _bracketed(self, depth: int) -> Node:
        if depth > limits.MAX_NESTING:
            raise self.refusal(f"Brackets can go {limits.MAX_NESTING} deep at most.")
        self.at += 1
        inner = self._sum(depth)
        close = _CLOSE.match(self.plain, self.at)
        if not close:
            raise self.refusal("I expected a closing bracket.", "(1d8+4)*2")
        self.at = close.end()
        return Bracketed(inner)

    def _pool(self, atom: re.Match[str]) -> Pool:
        dice = int(atom[1] or 1)
        sides = 100 if atom[2] == "%" else int(atom[2])
        if not 1 <= sides <= limits.MAX_SIDES:
            raise self.refusal(f"A die has from 1 to {limits.MAX_SIDES:,} sides.")
        self._dice += dice
        if self._dice > limits.MAX_DICE:
            raise self.refusal(f"One roll can have {limits.MAX_DICE:,} dice at most.")
        self.at = atom.end()
        operators: tuple[Operator, ...] = ()
        while found := _OPERATOR.match(self.plain, self.at):
            operators += (self._operator(found, sides, operators),)
            self.at = found.end()
        pool = Pool(dice, sides, operators)
        self._work += limits.pool_work(pool) if operators else dice
        if self._work > limits.MAX_EXPRESSION_WORK:
            reason = (
                "With rerolls and explosions, that would take more than "
                f"{limits.MAX_EXPRESSION_WORK:,} dice."
            )
            raise self.refusal(reason, "4d6rr1", atom.start())
        return pool

    def _operator(
        self, found: re.Match[str], sides: int, earlier: tuple[Operator, ...]
    ) -> Operator:
        if found[1]:
            operator = Operator("kh" if found[1] == "k" else found[1], found[2], int(found[3]))
        elif found[4]:
            operator = Operator(found[4], "", 1)
        else:
            operator = Operator("e", found[5] or "", int(found[6] or sides))
        name = operator.name
        if len(earlier) == limits.MAX_OPERATORS:
            raise self.refusal(f"Dice take {limits.MAX_OPERATORS} operators at most.", "4d6ro1k3")
        if operator.number > limits.MAX_SIDES:
            raise self.refusal(f"An operator's number can be {limits.MAX_SIDES:,} at most.")
        if operator.comparison and name not in ("e", "ro", "rr"):
            raise self.refusal(f"“{found[1]}” takes a plain number.", f"4d6{found[1]}2")
        if name == "rr" and operator.faces(sides) == sides:
            raise self.refusal(f"A d{sides} would be rerolled for ever.", "2d6rr<3")
        if name == "e" and operator.faces(sides) == sides:
            raise self.refusal(f"A d{sides} would explode for ever.", "3d6!")
        if name == "e" and any(other.name == "e" for other in earlier):
            raise self.refusal("Dice take one explosion rule at most.", "3d6e>4")
        return operator
