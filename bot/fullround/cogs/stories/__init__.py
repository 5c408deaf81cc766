"""Each round's recap, and the story of a whole fight."""
