"""Saving throws, skill checks and ability checks."""
