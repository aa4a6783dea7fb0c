"""The home page: its three doors, both games, and the work behind each door."""
