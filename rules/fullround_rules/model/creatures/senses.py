"""Which of a creature's senses the bot plays, and which need the table."""

import re

from fullround_rules.model.creatures.sheet import Sheet

PLAYED = {
    "all-around vision": "all-around vision",
    "blindsight": "blindsight",
    "see invisibility": "see invisibility",
    "see invisible": "see invisibility",
    "true seeing": "true seeing",
}
"""The feat that plays each sense."""
_SEES_IN_THE_DARK = re.compile(r"darkvis|low.?light|see in darkness|dragon senses|keen senses")
_FINDS_BUT_DOES_NOT_SEE = re.compile(
    r"scent|tremorsense|blindsense|^detect |deathwatch|arcane sight|know alignment|all-around"
)


def played_as(sense: str) -> str | None:
    return next((feat for name, feat in PLAYED.items() if sense.startswith(name)), None)


def may_pierce_concealment(sense: str) -> bool:
    """Whether only the table can say if the sense cancels a miss chance, as mist vision may."""
    return may_see_more(sense) and not (played_as(sense) or _SEES_IN_THE_DARK.search(sense))


def may_see_more(sense: str) -> bool:
    """Whether the sense cancels concealment of some kind."""
    return not _FINDS_BUT_DOES_NOT_SEE.search(sense)


def senses_of(sheet: Sheet) -> tuple[str, ...]:
    """A 3.5 block has no line of senses, and lists them among its qualities."""
    names = (special.name for special in sheet.specials)
    return sheet.senses or tuple(n for n in names if played_as(n) or _SEES_IN_THE_DARK.search(n))
