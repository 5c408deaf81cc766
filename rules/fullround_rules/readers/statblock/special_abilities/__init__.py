"""A stat block's special abilities, with the numbers in their brackets and paragraphs."""
