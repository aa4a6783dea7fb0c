"""Attempts, measures and charts."""
