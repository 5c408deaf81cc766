"""What only the GM is told of foes: their blocks' advice, their challenge and their XP."""

from collections import Counter

from fullround.presentation.text import counted, escape, listed, shortened
from fullround_rules.engine.encounter import difficulty
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.state import Combatant, Encounter

_ON_A_PANEL = 280


def made_by(sheet: Sheet) -> list[str]:
    return ["improvised"] * sheet.improvised + list(sheet.templates)


def advice_lines(sheet: Sheet, most: int) -> list[str]:
    paragraphs = {"Tactics": sheet.tactics, "Morale": sheet.morale}
    return [
        f"**{label}** {escape(shortened(text, most))}" for label, text in paragraphs.items() if text
    ]


def panel_advice(foe: Combatant) -> list[str]:
    """In small print, under the choice. Only the GM can open the panel of one with no owner."""
    lines = advice_lines(foe.sheet, _ON_A_PANEL) if foe.owner is None else []
    return [f"-# {line}" for line in lines]


def challenge_line(encounter: Encounter) -> str:
    """Empty if no foe has a CR."""
    worth, level = difficulty.of_all_foes(encounter), difficulty.party_level(encounter)
    if not worth.ratings:
        return ""
    is_pathfinder = encounter.rules.edition == "pf1"
    line = f"⚖️ {'CR' if is_pathfinder else 'About EL'} {worth.cr}"
    if level is not None:
        line += f" against party level {level}"
        line += f": **{difficulty.difficulty(worth.cr, level)}**" * is_pathfinder
    return line + _unrated(worth)


def xp_line(encounter: Encounter) -> str:
    """For the foes who are down. Empty if none of them has a CR."""
    worth, sharing = difficulty.of_the_fallen(encounter), len(difficulty.party_of(encounter))
    if not worth.ratings:
        return ""
    if encounter.rules.edition != "pf1":
        ratings = (f"CR {cr}" + f" ×{n}" * (n > 1) for cr, n in Counter(worth.ratings).items())
        fallen = f"{listed(list(ratings), 20)}{_unrated(worth)}"
        return f"✨ Defeated: {fallen}. 3.5's XP table is left to you."
    each = f", or {worth.xp // sharing:,} each for {sharing}" if sharing > 1 else ""
    return f"✨ **{worth.xp:,} XP** for the foes who are down{each}{_unrated(worth)}."


def _unrated(worth: difficulty.Worth) -> str:
    return f", not counting {counted(worth.unrated, 'foe')} with no CR" * bool(worth.unrated)
