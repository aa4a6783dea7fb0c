"""One data folder at work."""

from engine.school.school import ACTIVITIES, School

__all__ = ["ACTIVITIES", "School"]
