"""Attack lines: `2 claws +8 (1d6+4 plus grab), bite +8 (1d6+4) or rock +5 (2d6+4)`."""

from fullround_rules.readers.attack_line.parser import parse_attacks, read_printed
from fullround_rules.readers.attack_line.writer import write_attacks

__all__ = ["parse_attacks", "read_printed", "write_attacks"]
