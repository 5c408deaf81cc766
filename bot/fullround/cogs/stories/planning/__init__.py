"""What a story is about, what it tells and in what order. No words are chosen here."""
