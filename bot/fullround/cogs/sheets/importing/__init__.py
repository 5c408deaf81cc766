"""Sheets from any file that people bring. Its kind is told by its content, never by its name."""
