"""Screening a child's speech: what was said, against what was meant."""

from engine.speech.analysis import Profile, profile
from engine.speech.pictures import screening

__all__ = ["Profile", "profile", "screening"]
