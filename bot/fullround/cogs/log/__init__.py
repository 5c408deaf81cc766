"""A channel's record, and the dice behind each result."""
