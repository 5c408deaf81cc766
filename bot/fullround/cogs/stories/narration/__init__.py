"""Fights told as stories: `moments` and `plot` find what happened, and `wording` says it."""
