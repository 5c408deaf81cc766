"""Which of a creature's senses the bot plays, and which need the table."""

import re

PLAYED = {
    "all-around vision": "all-around vision",
    "blindsight": "blindsight",
    "see invisibility": "see invisibility",
    "see invisible": "see invisibility",
    "true seeing": "true seeing",
}
"""The feat that plays each sense."""
_FINDS_BUT_DOES_NOT_SEE = re.compile(
    r"darkvis|low.light|scent|tremorsense|blindsense|dragon senses|keen senses|^detect |deathwatch"
    r"|arcane sight|know alignment"
)


def played_as(sense: str) -> str | None:
    return next((feat for name, feat in PLAYED.items() if sense.startswith(name)), None)


def may_pierce_concealment(sense: str) -> bool:
    """Whether only the table can say if the sense cancels a miss chance, as mist vision may."""
    return not (played_as(sense) or _FINDS_BUT_DOES_NOT_SEE.search(sense))
