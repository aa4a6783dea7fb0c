"""Slates: the projector asks, and the whole class answers at once, with fingers, on slates or in chorus."""
