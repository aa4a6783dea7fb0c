"""Everything that Préau keeps, in one SQLite file. Nothing here is public."""
