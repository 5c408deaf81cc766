"""Rolls one pool through its operators, and remembers what became of each die."""

from typing import NamedTuple

from fullround_rules.dice.expression import Operator, Pool
from fullround_rules.dice.limits import MAX_DRAWS
from fullround_rules.dice.source import Die
from fullround_rules.errors import Refusal


class Face(NamedTuple):
    """One die as it fell."""

    natural: int
    value: int
    """The value that the die counts as, which `mi` and `ma` can change."""
    kept: bool = True
    """Neither dropped nor rerolled."""
    rerolled: bool = False
    """The die was rerolled, and the next face replaces it."""
    exploded: bool = False
    """The die exploded, and the next face is the extra die."""

    @property
    def dropped(self) -> bool:
        return not (self.kept or self.rerolled)


# Building a `Face` costs more than rolling a die, so the faces up to 100 are built once.
_USUAL = {natural: Face(natural, natural) for natural in range(1, 101)}


def roll_pool(pool: Pool, die: Die, budget: int) -> list[Face]:
    """Draws all the pool's dice, then applies each operator in turn to those still kept."""
    dice, sides, operators = pool
    faces = [_USUAL.get(natural := die(sides)) or Face(natural, natural) for _ in range(dice)]
    for operator in operators:
        if operator.name in ("e", "ro", "rr"):
            faces = _roll_again(faces, operator, sides, die, budget)
        elif operator.name in ("mi", "ma"):
            _clamp(faces, operator)
        else:
            _drop(faces, operator)
    return faces


def kept_total(faces: list[Face]) -> int:
    total = 0
    for face in faces:
        if face.kept:
            total += face.value
    return total


def _roll_again(
    faces: list[Face], operator: Operator, sides: int, die: Die, budget: int
) -> list[Face]:
    explodes = operator.name == "e"
    spare = budget - len(faces)
    after = []
    for face in faces:
        while face.kept and operator.matches(face.value):
            spare -= 1
            if spare < 0:
                raise Refusal(f"Those dice were still going after {MAX_DRAWS:,} rolls.", "3d6!")
            kept, rerolled, exploded = explodes, not explodes, explodes or face.exploded
            after.append(Face(face.natural, face.value, kept, rerolled, exploded))
            natural = die(sides)
            face = _USUAL.get(natural) or Face(natural, natural)
            if operator.name == "ro":
                break
        after.append(face)
    return after


def _clamp(faces: list[Face], operator: Operator) -> None:
    raises, limit = operator.name == "mi", operator.number
    for place, face in enumerate(faces):
        if face.kept and (face.value < limit if raises else face.value > limit):
            faces[place] = Face(face.natural, limit, exploded=face.exploded)


def _drop(faces: list[Face], operator: Operator) -> None:
    sign = -1 if operator.name[1] == "h" else 1
    ranked = sorted([(sign * face.value, place) for place, face in enumerate(faces) if face.kept])
    keeps = operator.name[0] == "k"
    for _, place in ranked[operator.number :] if keeps else ranked[: operator.number]:
        face = faces[place]
        faces[place] = Face(face.natural, face.value, kept=False, exploded=face.exploded)
