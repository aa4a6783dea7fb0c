"""A child's own practice: exercises that the app corrects, picked one by one for that child."""

from engine.practice.run import Run, start

__all__ = ["Run", "start"]
