"""Full attacks, single attacks and called shots: typed, from the panel, and by Again."""
