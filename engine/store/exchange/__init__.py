"""Backups, and restoring one by merging it, so that two computers end with the same data."""
