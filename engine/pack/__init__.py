"""A week's printed pack, as plain data. `engine.printing.pack` draws it."""
