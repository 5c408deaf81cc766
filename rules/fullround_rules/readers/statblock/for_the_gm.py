"""What a block tells the GM besides its numbers: its CR, its tactics and its morale."""

import re

from fullround_rules.model.creatures.challenge import rating_named
from fullround_rules.model.creatures.sheet import MAX_ADVICE, Sheet
from fullround_rules.readers.statblock.layout.blocks import Block
from fullround_rules.records import changed

_RATING = r"(?:1 ?[/⁄] ?\d\d?|0?[.,]\d{1,4}|\d\d?(?:\.0+)?|[⅛⅙¼⅓½])(?!\d)"
_IN_HEADING = re.compile(rf"(?:CR|Challenge Rating):?\s{{0,3}}({_RATING})")
_IN_FIELD = re.compile(rf"(?:CR|[\s:])*({_RATING})")
_GLUED = re.compile(rf"(?<=[a-z])Challenge Rating:?\s{{0,3}}({_RATING})")
_END = re.compile(
    r"\b(?:Before Combat|During Combat|Morale|Base Statistics?|STATISTICS|SPECIAL ABILITIES)\b"
    r"|\b(?:Statistics|Special Abilities|Ecology)\s*\n|\b(?:Statistics\s+)?Str:? +(?:\d+|-),? +Dex"
)
_DURING = re.compile(r"\bDuring [Cc]ombat\b[:.]?\s+(?=[^a-z])|(?:^|\n)Tactics:\s+(?!Before|During)")
_MORALE = re.compile(r"\bMorale\b[:.]?\s+(?=[A-Z\"“'])(?!Bonus)")


def with_advice(sheet: Sheet, block: Block) -> Sheet:
    text = "" if block.shares_text else block.text
    return changed(
        sheet,
        cr=_rating(block),
        tactics=_paragraph(_DURING, text),
        morale=_paragraph(_MORALE, text),
    )


def _rating(block: Block) -> str | None:
    """The heading's last CR is the creature's, since one before it may be an encounter's."""
    field = _IN_FIELD.match(block.first("cr"))
    # With its line break lost, the label is glued to the word before it.
    field = field or _GLUED.search("" if block.shares_text else block.text)
    printed = [field[1]] if field else _IN_HEADING.findall(block.heading)
    return rating_named(printed[-1]) if printed else None


def _paragraph(label: re.Pattern[str], text: str) -> str:
    if not (found := label.search(text)):
        return ""
    words = " ".join(_END.split(text[found.end() :][: 2 * MAX_ADVICE])[0].split())
    return words if len(words) <= MAX_ADVICE else words[: MAX_ADVICE - 1] + "…"
