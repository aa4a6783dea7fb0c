"""Children's attempts, and what they say."""

from engine.progress.frames import attempts

__all__ = ["attempts"]
