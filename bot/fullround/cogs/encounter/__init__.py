"""Who is in the fight: adding, joining, editing and showing them."""
