"""Casting a spell or using a special ability."""
