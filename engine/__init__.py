"""Préau's rules, words and files, with no user interface. See docs/api.md for the public names."""
