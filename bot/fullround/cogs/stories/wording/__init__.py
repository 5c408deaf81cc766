"""Plans put into words, from the phrases in `phrases/`."""
