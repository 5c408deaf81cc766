"""The frozen records that describe a fight, and the notation that they are written in."""
