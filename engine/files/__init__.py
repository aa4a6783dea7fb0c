"""Reading and writing users' files."""

from engine.files.prose import read_text
from engine.files.rosters import read_roster
from engine.files.word_lists import read_word_list

__all__ = ["read_roster", "read_text", "read_word_list"]
