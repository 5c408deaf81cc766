"""Damage in words: what it came to, and the dice behind it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from fullround.presentation.secrecy import Viewer
from fullround.presentation.text import escape, shortened
from fullround_rules.model.events import Damaged, DamageRoll, Harm, Healed, Who

_MOST_FACES = 12
_REASONS = {
    "half immune": "immune to the other half",
    "DR": "after DR",
    "resistance": "resisted",
    "immunity": "immune",
    "vulnerability": "vulnerable",
    "incorporeal": "incorporeal",
    "half": "halved",
}
_OF_A_PART = {
    "resistance": "{} resisted",
    "immunity": "immune to {}",
    "vulnerability": "vulnerable to {}",
    "half": "{} halved",
}
_PLAIN_TERM = re.compile(r"([+-]?)([0-9]*)(?:d([0-9]+))?")


def damage_phrase(harm: Harm, target: Who, viewer: Viewer) -> str:
    kinds = {roll.kind for roll in harm.rolls if roll.dealt}
    kind = f"{escape(kinds.pop())} " if len(kinds) == 1 and kinds - {"weapon", "untyped"} else ""
    return f"**{harm.dealt}** {kind}damage{_notes(harm, target, viewer)}"


def dice_phrase(harm: Harm, target: Who, viewer: Viewer) -> str:
    """`1d8+4 (5) + 3d6 sneak attack (2, 5, 6) = **22**`. A fixed amount is only its total."""
    # The faces, less what was dealt, would be the size of a hidden DR or resistance.
    known = viewer.knows(target, "stats")
    reduced = any(roll.changed_by for roll in harm.rolls)
    if not any(roll.dice for roll in harm.rolls):
        return damage_phrase(harm, target, viewer)
    parts = [part for roll in harm.rolls for part in _parts(roll, known or not roll.changed_by)]
    sign = "→" if reduced else "="
    return f"{' + '.join(parts)} {sign} **{harm.dealt}**{_notes(harm, target, viewer)}"


def shared_dice_line(damaged: Sequence[Damaged], viewer: Viewer) -> str:
    """`🎲 3d6 fire (2, 5, 6) = **13**`: the one roll that these targets share, before any save."""
    known = all(
        viewer.knows(each.target, "stats") or term.label == "save"
        for each in damaged
        for roll in each.harm.rolls
        for term in roll.changed_by
    )
    rolls = damaged[0].harm.rolls
    parts = " + ".join(part for roll in rolls for part in _parts(roll, known))
    return f"🎲 {parts}" + f" = **{sum(roll.rolled for roll in rolls)}**" * known


def healing_dice_line(healed: Healed) -> str:
    roll = DamageRoll("untyped", healed.formula, healed.dice, healed.amount, healed.amount)
    return f"🎲 {' + '.join(_parts(roll, True))} = **{healed.amount}**"


def _parts(roll: DamageRoll, with_faces: bool) -> list[str]:
    """The weapon's own dice and bonus, then each extra by name."""
    terms = roll.formula
    for dice, _ in reversed(roll.extras):
        terms = "".join(terms.rpartition(f" + {dice}")[::2])
    kind = "" if roll.kind in ("weapon", "untyped") else roll.kind
    named = [(_gathered(terms), kind), *((dice, name or "extra") for dice, name in roll.extras)]
    counts = [sum(map(int, re.findall(r"([0-9]+)d[0-9]", dice))) for dice, _ in named]
    if sum(counts) != len(roll.dice):
        # Dice that were rerolled or dropped can't be told apart by counting.
        counts = [0] * (len(named) - 1) + [len(roll.dice)]
    parts, faces = [], list(roll.dice)
    for (dice, name), count in zip(named, counts, strict=True):
        own, faces = faces[:count], faces[count:]
        shown = f"({', '.join(map(str, own))})" * (with_faces and 0 < count <= _MOST_FACES)
        parts.append(" ".join(filter(None, (escape(shortened(f"{dice} {name}", 60)), shown))))
    return parts


def _gathered(formula: str) -> str:
    """`1d8+4 + 1d8+4 + 6` as `2d8+14`. Anything fancier than a sum stays as it is."""
    sums: Counter[str] = Counter()
    for term in re.split(r"(?=[+-])", formula.replace(" ", "")):
        match = _PLAIN_TERM.fullmatch(term)
        if not match:
            return formula
        if match[2] or match[3]:
            sums[f"d{match[3]}" if match[3] else ""] += int(match[1] + (match[2] or "1"))
    ordered = sorted(sums, key=lambda die: not die)
    return "".join(f"{sums[die]:+}{die}" for die in ordered if sums[die]).lstrip("+") or "0"


def _notes(harm: Harm, target: Who, viewer: Viewer) -> str:
    """How damage split is kept from players: an overflow would give away what guard was left."""
    notes = []
    where = "to the guard" if viewer.encounter.rules.on("threshold") else "absorbed"
    if harm.to_threshold == harm.dealt > 0:
        notes.append(f"all {where}")
    elif harm.to_threshold:
        known = viewer.knows(target, "threshold")
        notes.append(f"{harm.to_threshold if known else 'part'} {where}")
    if nonlethal := sum(roll.dealt for roll in harm.rolls if roll.nonlethal):
        notes.append("nonlethal" if nonlethal == harm.dealt else f"{nonlethal} nonlethal")
    notes += dict.fromkeys(reason for roll in harm.rolls for reason in _reasons(roll, harm))
    return f" ({', '.join(notes)})" if notes else ""


def _reasons(roll: DamageRoll, harm: Harm) -> Iterator[str]:
    """Of several kinds of damage, a defence names the one that it met."""
    is_a_part = any(other.kind != roll.kind for other in harm.rolls)
    for label in (term.label for term in roll.changed_by if term.label in _REASONS):
        named = is_a_part and label in _OF_A_PART
        yield _OF_A_PART[label].format(escape(roll.kind)) if named else _REASONS[label]
