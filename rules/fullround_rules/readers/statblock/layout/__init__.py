"""Splitting a text into creatures, fields and list items."""
