"""One package for each feature. Its `cog.py` lists its commands, buttons and suggestions."""
