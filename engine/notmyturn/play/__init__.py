"""A game at a table: the turn under way, its commands and its screens."""
