"""Combat maneuvers, and escaping from a grapple."""
