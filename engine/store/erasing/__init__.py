"""Erasing children: from the database, from its copies, and from what users typed."""
