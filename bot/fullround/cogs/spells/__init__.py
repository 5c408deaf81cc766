"""Spells, special abilities and saved actions."""
