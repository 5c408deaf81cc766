"""A stat block's spells and spell-like abilities."""
