"""French words by their sounds: a judge, a word finder and minimal pairs."""

from engine.phonics.frames import find_words, minimal_pairs
from engine.phonics.hearing import judge
from engine.phonics.topics import judge_theme
from engine.phonics.verdict import Verdict

__all__ = ["Verdict", "find_words", "judge", "judge_theme", "minimal_pairs"]
