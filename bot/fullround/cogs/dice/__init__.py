"""Free rolls, saves, skills and combat maneuvers."""
