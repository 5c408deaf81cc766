"""Players' own text: forum profiles, Markdown sheets, and blocks typed from memory."""

from fullround_rules.readers.player_sheet.parser import read_text

__all__ = ["read_text"]
