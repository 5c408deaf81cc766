"""The odds of an attack, and simulated fights."""
