"""Damage, healing and conditions that need no attack roll."""
