"""Parsers for modifiers, damage and defences, which users and the catalogue both write."""
