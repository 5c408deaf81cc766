"""A combatant's current numbers: its sheet's, plus the modifiers that apply."""
