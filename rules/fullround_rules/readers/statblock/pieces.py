"""Rewriting a long text a piece at a time, since no other thread runs during one search."""

import re
from collections.abc import Callable, Iterator

_PIECE = 50_000
_BREAKS = tuple(map(re.compile, (r"[.\n]\n(?=[A-Z])", r"\n|(?=<(?:div|p|br|tr)\b)")))
"""Best first: those that a pattern is least likely to reach across."""


def piece_by_piece(rewrite: Callable[[str], str], text: str) -> str:
    return "".join(map(rewrite, _pieces(text)))


def _pieces(text: str) -> Iterator[str]:
    start = 0
    while len(text) > (last := start + 2 * _PIECE):
        found = (each.search(text, start + _PIECE, last) for each in _BREAKS)
        end = next((match.end() for match in found if match), last)
        yield text[start:end]
        start = end
    yield text[start:]
