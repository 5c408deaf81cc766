"""The picture that a fight leaves to share."""
