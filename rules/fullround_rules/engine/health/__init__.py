"""Damage and healing, of hit points, ability scores and wounds."""
