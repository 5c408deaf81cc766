"""The channel's messages in a fight and around it, each drawn from the entries that it tells."""
