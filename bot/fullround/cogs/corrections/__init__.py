"""Taking back or fixing the last change."""
