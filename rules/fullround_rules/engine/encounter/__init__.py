"""Joining and leaving a fight, turns and rounds, and rest between fights."""
