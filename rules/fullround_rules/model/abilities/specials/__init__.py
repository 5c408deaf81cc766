"""The special abilities that a stat block prints, turned into steps that the engine plays."""
