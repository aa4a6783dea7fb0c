"""The teacher's side of class mode."""
