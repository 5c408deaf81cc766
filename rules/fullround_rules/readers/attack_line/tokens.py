"""An attack line cut into words, bonuses, dice and whole brackets."""

import re
import unicodedata
from typing import NamedTuple

from fullround_rules.model.creatures.weapons import GRIP_WORDS, TRAIT_WORDS

_PROPERTIES = (
    *TRAIT_WORDS,
    *GRIP_WORDS,
    *("melee", "ranged", "thrown", "touch", "incorporeal", "reach", "natural", "manufactured"),
    *("automatic", "to hit", "attack", "each"),
)
_TOKEN = re.compile(
    r"""
      (?P<bracket>[(\[])
    | (?P<or>or(?![a-z'-]))
    | (?P<and>[,;&]|(?:and|plus)(?![a-z'-]))
    | (?P<dice>[0-9]*d[0-9]+)
    | (?P<bonus>[+-]\ ?[0-9]+(?![0-9]*d[0-9])(?:\ ?/\ ?[+-]?\ ?[0-9]+(?![0-9]*d[0-9]))*)
    """
    rf"| (?P<property>(?:{'|'.join(map(re.escape, _PROPERTIES))})(?![a-z'-]))"
    r"""
    | (?P<times>x[0-9]+)
    | (?P<number>[0-9]+(?:x(?![a-z]))?)
    | (?P<word>[^\W\d_](?:[^\W\d_]|['.]|-(?![0-9]))*)
    | (?P<mark>\S)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_BRACKET = re.compile(r"[()\[\]]")
_NEXT_ATTACK = re.compile(r"(?:,| and| or) (?=[^(),]{1,60} [+-][0-9][0-9/+-]*[a-z ]* \([0-9])")
# `(1d8) orspear +4`, but not an orc double axe, an orb or an ornate sword.
_GLUED_OR = re.compile(r"(?<=\) )or(?!c\b|cish|[bgi]|n[ai]|d[ie]|a[cnt])(?=[a-z]{3})")
_PLAIN_SIGNS = str.maketrans({**dict.fromkeys("‐‑‒–—―−", "-"), "×": "x", "’": "'", "`": None})


class Token(NamedTuple):
    kind: str
    text: str
    """The token's text. For a bracket, only its contents."""
    start: int
    end: int


def plain(text: str) -> str:
    """One line, with one spelling of each sign and no footnote marks."""
    text = unicodedata.normalize("NFKC", re.sub("[¹²³†‡]", "", text)).translate(_PLAIN_SIGNS)
    text = re.sub(r"(?<![/ ])\*+(?![0-9])|(?<![0-9/ ])\*+|\*+(?![0-9*])", "", text)
    text = "".join(letter for letter in text if letter.isprintable() or letter.isspace())
    return _GLUED_OR.sub("or ", " ".join(text.split()))


def cut(text: str) -> list[Token]:
    tokens, at = [], 0
    while match := _TOKEN.search(text, at):
        kind, at = match.lastgroup or "mark", match.end()
        if kind == "bracket":
            inner_end, at = _closing(text, at)
            tokens.append(Token(kind, text[match.end() : inner_end].strip(), match.start(), at))
        else:
            tokens.append(Token(kind, match[0], match.start(), at))
    return tokens


def _closing(text: str, start: int) -> tuple[int, int]:
    """Where a bracket's content ends, and where what follows it begins."""
    depth = 1
    for bracket in _BRACKET.finditer(text, start):
        depth += 1 if bracket[0] in "([" else -1
        if not depth:
            return bracket.span()
    # Books drop closing brackets, so an open one ends where the next attack starts.
    following = _NEXT_ATTACK.search(text, start)
    end = following.start() if following else len(text)
    return end, end
