"""Starting and ending a fight, passing the turn, and resting."""
