"""Texts for beginners: what a class can read with the spellings taught so far."""

from engine.reading.analysis import Analysis
from engine.reading.materials import material
from engine.reading.notebook import analyse
from engine.reading.progression import taught
from engine.reading.puzzles import Puzzle, puzzle

__all__ = ["Analysis", "Puzzle", "analyse", "material", "puzzle", "taught"]
