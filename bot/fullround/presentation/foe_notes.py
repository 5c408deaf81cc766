"""What only the GM is told of a foe: its block's advice, and where its numbers came from."""

from fullround.presentation.text import escape, shortened
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.state import Combatant

_ON_A_PANEL = 280


def made_by(sheet: Sheet) -> list[str]:
    return ["improvised"] * sheet.improvised + list(map(escape, sheet.templates))


def advice_lines(sheet: Sheet, most: int) -> list[str]:
    paragraphs = {"Tactics": sheet.tactics, "Morale": sheet.morale}
    return [
        f"**{label}** {escape(shortened(text, most))}" for label, text in paragraphs.items() if text
    ]


def panel_advice(foe: Combatant) -> list[str]:
    """In small print, under the choice. Only the GM can open the panel of one with no owner."""
    lines = advice_lines(foe.sheet, _ON_A_PANEL) if foe.owner is None else []
    return [f"-# {line}" for line in lines]
