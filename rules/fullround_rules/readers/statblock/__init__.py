"""Pathfinder 1e and 3.5 stat blocks, however they were copied, into sheets."""

from fullround_rules.readers.statblock.parser import ParsedSheet, read_statblocks
from fullround_rules.readers.statblock.single_fields import (
    parse_alignment,
    parse_skills,
    parse_specials,
    parse_spells,
)

__all__ = [
    "ParsedSheet",
    "parse_alignment",
    "parse_skills",
    "parse_specials",
    "parse_spells",
    "read_statblocks",
]
