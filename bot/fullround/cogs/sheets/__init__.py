"""Saved characters and foes, and the files that they come from."""
