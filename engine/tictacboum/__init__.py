"""Tic Tac Boum: cards, rules and the bomb. Nothing here is public."""
