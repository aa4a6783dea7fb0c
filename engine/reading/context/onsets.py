"""Whether a word starts in a way that lets the one before make a liaison."""

import re
from functools import cache

from engine.phonics import codes, typed_text
from engine.reading.context import syntax, word_lists
from engine.reading.context.tokens import Token


@cache
def _mute_h() -> re.Pattern[str]:
    starts = word_lists.liaisons()["h"]
    return re.compile(f"(?!{'|'.join(starts['aspirated'].split())})(?:{'|'.join(starts['mute'].split())})")


def starts_with_a_vowel(token: Token) -> bool:
    """By its letter and by its sound, which may be a glide."""
    sounds = token.entries[0].sounds if token.entries else ""
    return (
        bool(sounds) and sounds[0] in codes.VOWELS + codes.GLIDES and typed_text.unaccented(token.key)[:1] in "aeiouyh"
    )


def allows_a_liaison(token: Token) -> bool:
    if not starts_with_a_vowel(token) or token.is_a("closed"):
        return False
    if token.key.startswith("h"):
        return bool(_mute_h().match(typed_text.unaccented(token.key)))
    if token.key.startswith("y"):
        return token.entries[0].sounds[0] in codes.VOWELS or token.is_a("open_y")
    return True


def may_allow_a_liaison(token: Token) -> bool:
    """For a name or an unknown word, the teacher knows best."""
    is_uncertain = syntax.is_a_name(token) or token.candidates.guessed
    return allows_a_liaison(token) or (is_uncertain and starts_with_a_vowel(token))
