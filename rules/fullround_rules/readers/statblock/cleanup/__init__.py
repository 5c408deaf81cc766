"""Rewriting pasted text as a book would print it, before it is parsed."""
