"""A word's letters, with those that make a sound picked out and the silent ones told apart."""

import re
from itertools import groupby
from typing import NamedTuple

from engine.phonics import alignment, codes, graphemes


class Letters(NamedTuple):
    """`role` is "sound", "silent" or "plain"; or "gap", for letters that a child must supply."""

    text: str
    role: str


def roles(parts: tuple[alignment.Part, ...], listener: re.Pattern[str] | None) -> list[str]:
    """The role of each letter: "sound", "silent" or "plain"."""
    found = [
        "silent" if grapheme.sounds in ("", codes.DROPPED_E) and letter.isalpha() else "plain"
        for grapheme in graphemes.of(parts)
        for letter in grapheme.letters
    ]
    if listener and (matches := list(listener.finditer("".join(part.sounds for part in parts)))):
        spans = graphemes.spans(parts)
        for start, end in (spans[at] for match in matches for at in range(*match.span())):
            found[start:end] = [role if role == "silent" else "sound" for role in found[start:end]]
    return found


def marked(word: str, packed_parts: str, listener: re.Pattern[str] | None) -> tuple[Letters, ...]:
    """With no alignment, nothing is picked out."""
    parts = alignment.unpack(packed_parts)
    if not parts:
        return (Letters(word, "plain"),)
    runs = groupby(zip(word, roles(parts, listener), strict=False), key=lambda pair: pair[1])
    return tuple(Letters("".join(letter for letter, _ in run), role) for role, run in runs)


def first_letter_marked(word: str) -> tuple[Letters, ...]:
    return Letters(word[:1], "sound"), Letters(word[1:], "plain")


def spelling_of_sound(letters: tuple[Letters, ...]) -> str:
    return next((run.text.lower() for run in letters if run.role == "sound"), "")
