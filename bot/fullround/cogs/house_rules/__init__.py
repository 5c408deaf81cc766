"""A channel's rules, its wounds charts, and A20's manoeuvres."""
