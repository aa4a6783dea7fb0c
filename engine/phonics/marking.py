"""A word's letters, with those that make a sound picked out and the silent ones told apart."""

import re
from itertools import groupby
from typing import NamedTuple

from engine.phonics import alignment, codes


class Letters(NamedTuple):
    """`role` is "sound", "silent" or "plain"."""

    text: str
    role: str


def _roles(parts: tuple[alignment.Part, ...], heard: set[int]) -> list[str]:
    roles, said = [], 0
    for letters, sounds in parts:
        if sounds in ("", codes.DROPPED_E):
            roles.append("silent" if letters.isalpha() else "plain")
        elif heard.isdisjoint(range(said, said + len(sounds))):
            roles.append("plain")
        else:
            # Children learn the sound of "fille" as written ill, though its i is heard too.
            if (letters, sounds) == ("ll", "j") and roles:
                roles[-1] = "sound"
            roles.append("sound")
        said += len(sounds)
    return roles


def marked(word: str, packed_parts: str, listener: re.Pattern[str] | None) -> tuple[Letters, ...]:
    """With no alignment, nothing is picked out."""
    parts = alignment.unpack(packed_parts)
    if not parts:
        return (Letters(word, "plain"),)
    matches = listener.finditer("".join(part.sounds for part in parts)) if listener else ()
    roles = _roles(parts, {at for match in matches for at in range(*match.span())})
    by_letter = [role for part, role in zip(parts, roles, strict=True) for _ in part.letters]
    runs = groupby(zip(word, by_letter, strict=False), key=lambda pair: pair[1])
    return tuple(Letters("".join(letter for letter, _ in run), role) for role, run in runs)


def first_letter_marked(word: str) -> tuple[Letters, ...]:
    return Letters(word[:1], "sound"), Letters(word[1:], "plain")


def spelling_of_sound(letters: tuple[Letters, ...]) -> str:
    return next((run.text.lower() for run in letters if run.role == "sound"), "")
