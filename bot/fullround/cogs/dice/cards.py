"""The results of `/roll` as one message."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from fullround_rules.dice.expression import Labelled, Pool, Step, pieces
from fullround_rules.dice.pools import Face
from fullround_rules.dice.rolling import Rolled

MAX_LENGTH = 1_800
"""Leaves room in Discord's 2,000 for a line that says who rolled."""

Escape = Callable[[str], str]

# None of these is Markdown, as `*` is anywhere and `-` is at the start of a line.
_SYMBOLS = {"+": "+", "-": "−", "*": "×", "/": "÷"}
_NATURALS = {20: "💥", 1: "💀"}


def tell_rolls(results: Sequence[Rolled], escape: Escape) -> str:
    """Discord Markdown with every total, and as much detail as fits."""
    return next(
        (text for text in _tellings(results, escape) if _fits(text)),
        "🎲 " + ", ".join(_marked_total(result) for result in results),
    )


def _tellings(results: Sequence[Rolled], escape: Escape) -> Iterator[str]:
    """The message, from the fullest form to the shortest."""
    repeats = [list(run) for _, run in groupby(results, lambda r: (r.expression, r.comment))]
    for dice, words in ((50, 500), (20, 200), (8, 80), (3, 40)):
        yield "\n".join(_in_detail(run, dice, _clipping(escape, words)) for run in repeats)
    for words in (80, 20):
        yield "\n".join(_in_brief(run, _clipping(escape, words)) for run in repeats)


def _fits(text: str) -> bool:
    # Counted in UTF-16 units, the stricter measure, where an emoji is two.
    return len(text.encode("utf-16-le", "surrogatepass")) // 2 <= MAX_LENGTH


def _clipping(escape: Escape, length: int) -> Escape:
    # Clipping comes first, or it could cut an escape in half.
    return lambda text: escape(text if len(text) <= length else text[: length - 1] + "…")


def _in_detail(run: list[Rolled], dice: int, escape: Escape) -> str:
    first = run[0]
    comment = escape(first.comment) if first.comment else ""
    if len(run) == 1:
        heading = _joined(f"🎲 **{first.total}**", _named_naturals(first), comment)
        return f"{heading}\n{_working(first, dice, escape)}"
    lines = [
        _joined(f"**{result.total}**", _named_naturals(result), _working(result, dice, escape))
        for result in run
    ]
    return "\n".join([_joined(f"🎲 {len(run)} rolls", comment), *lines])


def _in_brief(run: list[Rolled], escape: Escape) -> str:
    totals = ", ".join(_marked_total(result) for result in run)
    first = run[0]
    notation = escape(first.expression.text.replace("*", _SYMBOLS["*"]))
    return _joined(f"🎲 {totals}", notation, escape(first.comment) if first.comment else "")


def _joined(*parts: str) -> str:
    return " · ".join(part for part in parts if part)


def _marked_total(result: Rolled) -> str:
    marks = "".join(_NATURALS[natural] for natural in _naturals(result))
    return f"**{result.total}** {marks}".rstrip()


def _named_naturals(result: Rolled) -> str:
    return _joined(*(f"{_NATURALS[natural]} natural {natural}" for natural in _naturals(result)))


def _naturals(result: Rolled) -> list[int]:
    """Which of 20 and 1 show on a d20 that counts."""
    pools = [piece for piece in pieces(result.expression.root) if isinstance(piece, Pool)]
    showing = {
        face.natural
        for pool, faces in zip(pools, result.pools, strict=True)
        if pool.sides == 20
        for face in faces
        if face.kept
    }
    return [natural for natural in _NATURALS if natural in showing]


def _working(result: Rolled, dice: int, escape: Escape) -> str:
    """`1d20 (13) + 5`, with up to that many dice shown for each pool."""
    pools = iter(result.pools)
    text = ""
    for piece in pieces(result.expression.root):
        if isinstance(piece, Pool):
            faces = next(pools)
            shown = [_face(face, piece.sides) for face in faces[:dice]]
            if len(faces) > dice:
                shown.append(f"… {len(faces) - dice} more")
            text += f"{piece.text} ({', '.join(shown)})" if shown else piece.text
        elif isinstance(piece, Step):
            text += f" {_SYMBOLS[piece.symbol]} "
        elif isinstance(piece, Labelled):
            text += f" [{escape(piece.label)}]"
        else:
            text += _SYMBOLS.get(str(piece), str(piece))
    return text


def _face(face: Face, sides: int) -> str:
    text = str(face.natural) if face.value == face.natural else f"{face.natural}→{face.value}"
    if face.exploded:
        text += "!"
    if not face.kept:
        return f"~~{text}~~↻" if face.rerolled else f"~~{text}~~"
    return f"**{text}**" if sides == 20 and face.natural in _NATURALS else text
