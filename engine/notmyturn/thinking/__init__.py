"""The solver, the bots and the hints."""
