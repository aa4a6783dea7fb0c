"""Score sheets, saves and the tables of the scenario editor."""
