"""Readings that are in doubt, where nobody can be asked about each one."""

from collections.abc import Iterable, Sequence

from fullround_rules.errors import Refusal
from fullround_rules.readers.statblock.parser import SKIPPED, ParsedSheet
from fullround_rules.records import changed


def doubts_of(reading: ParsedSheet) -> str:
    return " ".join(dict.fromkeys(doubt.reason for doubt in reading.doubts))


def settled(readings: Sequence[ParsedSheet]) -> tuple[ParsedSheet, ...]:
    """Without those in doubt, which are listed as skipped."""
    unsure = [each for each in readings if each.doubts]
    reasons = [f"{each.sheet.name}: {doubts_of(each)}" for each in unsure]
    sure = [each for each in readings if not each.doubts]
    if unsure and all(each.master for each in sure):
        raise Refusal(f"I am not sure of {reasons[0]} Correct that, and bring it again.")
    notes = (note for each in unsure for note in each.unread if note.startswith(SKIPPED))
    return with_skipped(sure, [*reasons, *(note.removeprefix(SKIPPED) for note in notes)])


def with_skipped(
    readings: Iterable[ParsedSheet], reasons: Iterable[str]
) -> tuple[ParsedSheet, ...]:
    """Every one is listed, however many there are."""
    first, *rest = readings
    return (changed(first, unread=(*(SKIPPED + each for each in reasons), *first.unread)), *rest)
