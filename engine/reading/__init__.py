"""Texts for beginners: what a class can read with the spellings taught so far."""

from engine.reading.analysis import Analysis, analyse
from engine.reading.progression import taught

__all__ = ["Analysis", "analyse", "taught"]
