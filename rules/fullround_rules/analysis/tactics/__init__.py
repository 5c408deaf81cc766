"""How simulated combatants fight: simply, and the same way under any rules."""
