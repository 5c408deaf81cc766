"""A language model, if the host has one, retells a story that has already been posted."""
