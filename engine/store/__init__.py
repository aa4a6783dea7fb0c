"""Everything that Préau keeps, in one SQLite file. It names no activity, and nothing here is public."""
