"""Préau's own voice: clips that were rendered when it was built."""

from engine.voice.clips import clip

__all__ = ["clip"]
