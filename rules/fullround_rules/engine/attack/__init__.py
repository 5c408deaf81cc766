"""The one procedure for every attack, from its order to its last blow."""
