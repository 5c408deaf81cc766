"""Text into expressions: alone, before words, or as a list of rolls with comments."""

import re
from functools import lru_cache

from fullround_rules.dice import limits
from fullround_rules.dice.expression import Expression, Roll, Rolls
from fullround_rules.dice.parser import EXAMPLE, Parser
from fullround_rules.errors import Refusal

__all__ = [
    "Expression",
    "Roll",
    "Rolls",
    "parse",
    "parse_rolls",
    "parse_uncached",
    "split_expression",
]

_REPEAT = re.compile(r"\s*+([0-9]++)\s*+#")
_NEXT_ROLL = re.compile(r"[^\s;]")
_COMMENT_MARK = re.compile(r"\s++!|\s*+#(?=\s*+[^\W\d])(?!\s*+d[0-9%])")

_OPERATOR_LIKE = re.compile(
    r"""\s*+ (
        (?! [ad]c[0-9] ) [a-z]{1,3} [<>=]*+ \d++        # t7, though DC15 and AC20 are prose
      | (?: [a-z] | i[er] | p[hl] | r[aor] | c[sf] | min | max | keep | drop | reroll | explode )
        \s*+ [<>=]*+ \s*+ \d++
      | (?: [dekx] | df | r[or] | m[ia] | [dk][hl] ) (?= \s*+ (?: $ | [+*/<>=] | -(?![a-z]{2}) ) )
    )""",
    re.VERBOSE,
)
_MORE_MATHS = re.compile(
    r"""(?! \s*+ < (?: [@\#] | [at]?: ) )                # a mention, an emoji or a time is prose
    (?: \s*+ [<>=%^)\[\]]
      | [\W_]*+ (?: d\s*+[\d%] | \d++ (?! (?:st|nd|rd|th)\b ) )
    )""",
    re.VERBOSE,
)
# A short word joined to the dice is more likely another bot's operator (`1d20adv`) than prose.
_STUCK_ON = re.compile(r"!|(?![^\W\d]{4,}+(?!\d))\w")
_WORD_THEN_DICE = re.compile(r"\s*+[a-z]++\s*+[-+]\s*+[0-9]*+d[0-9%]")


def parse_uncached(text: str) -> Expression:
    """One expression, with nothing after it."""
    parser = _parser(text)
    expression = parser.expression()
    if rest := parser.plain[parser.at :].rstrip():
        _check_words(parser, rest, commented=False)
        found = "one roll" if rest.lstrip()[0] in ";#" else "dice and numbers"
        raise parser.refusal(f"Only {found} can go here.")
    return expression


@lru_cache(maxsize=2048)
def parse(text: str) -> Expression:
    """One expression, with nothing after it. Cached, since a fight rolls the same few."""
    return parse_uncached(text)


def split_expression(text: str) -> tuple[Expression, str]:
    """The leading expression and the words after it: `6d6 fire`."""
    parser = _parser(text)
    expression = parser.expression()
    _check_words(parser, parser.plain[parser.at :], commented=False)
    return expression, " ".join(text[parser.at :].split())


def parse_rolls(text: str) -> Rolls:
    """Rolls between semicolons, each with an optional `6#` before it and a comment after it."""
    parser = _parser(text)
    rolls = []
    count, work = 0, 0.0
    while found := _NEXT_ROLL.search(text, parser.at):
        start = parser.at = found.start()
        roll = _roll(parser)
        count += roll.times
        if count > limits.MAX_ROLLS or not roll.times:
            reason = f"One command makes from 1 to {limits.MAX_ROLLS} rolls."
            raise parser.refusal(reason, "6#4d6k3", start)
        work += roll.times * roll.expression.work
        if work > limits.MAX_COMMAND_WORK:
            reason = f"One command can roll {limits.MAX_COMMAND_WORK:,} dice at most."
            raise parser.refusal(reason, "6#4d6k3", start)
        rolls.append(roll)
    return tuple(rolls)


def _parser(text: str) -> Parser:
    parser = Parser(text)
    if not _NEXT_ROLL.search(text):
        raise Refusal("There are no dice to roll.", EXAMPLE)
    return parser


def _roll(parser: Parser) -> Roll:
    times = 1
    if repeat := _REPEAT.match(parser.plain, parser.at):
        times, parser.at = int(repeat[1]), repeat.end()
    expression = parser.expression()
    rest = parser.plain[parser.at :].partition(";")[0]
    if not rest:
        return Roll(expression, times)
    end = parser.at + len(rest)
    if mark := _COMMENT_MARK.match(rest):
        parser.at += mark.end()
    else:
        _check_words(parser, rest, commented=True)
        if _WORD_THEN_DICE.match(rest):
            reason = "A word between dice goes in square brackets."
            raise parser.refusal(reason, "1d8[slashing] + 1d6[fire]")
    comment = " ".join(parser.text[parser.at : end].split())
    parser.at = end
    return Roll(expression, times, comment.removeprefix(", ").removeprefix(": "))


def _check_words(parser: Parser, rest: str, commented: bool) -> None:
    """Refuse trailing text that looks like notation, since ignoring it would give a wrong total."""
    hint = " If it is a comment, put a space and ! before it." if commented else ""
    if found := _OPERATOR_LIKE.match(rest):
        raise parser.refusal(f"I can't use “{found[1][:20]}” as an operator here.{hint}", "4d6k3")
    first = rest.lstrip()[:1]
    other_numeral = first.isnumeric() and not first.isascii()
    if _MORE_MATHS.match(rest) or _STUCK_ON.match(rest) or other_numeral:
        raise parser.refusal(f"I can't read this as part of the roll.{hint}")
