"""A creature's printed numbers: its sheet, attacks, spells and special abilities."""
