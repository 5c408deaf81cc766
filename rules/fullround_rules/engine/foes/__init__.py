"""Foes that no book prints: templates, and creatures improvised from a CR."""
