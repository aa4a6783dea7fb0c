"""Letters that the lexicon lists, and that are no word."""

import re
from functools import cache

from engine import resources
from engine.phonics import grammar, lookup, typed_text
from engine.phonics.lookup import Piece
from engine.phonics.own import OwnWords

_ONE_LETTER_WORDS = ("a", "à", "y", "ô")


@cache
def _listed() -> frozenset[str]:
    return frozenset(resources.lines("lexicon/fragments.txt"))


def _is_a_fragment(piece: Piece) -> bool:
    letters = piece.text
    if letters.endswith("'"):
        return False
    if len(letters) == 1:
        return letters not in _ONE_LETTER_WORDS
    is_an_acronym = any(entry.word.isupper() for entry in piece.readings)
    lacks_a_vowel = not re.search("[aeiouy]", typed_text.unaccented(letters))
    is_listed = any(entry.word in _listed() for entry in piece.readings)
    return is_listed or f"{letters}'" in grammar.elided() or (lacks_a_vowel and not is_an_acronym)


def holds_a_fragment(typed: str, own: OwnWords) -> bool:
    """A letter, a syllable, an abbreviation, or an elided word with nothing after it: "b", "pa", "km", "qu"."""
    return any(
        _is_a_fragment(piece) for piece in lookup.pieces(typed, own) if typed_text.key(piece.text) not in own.words
    )
