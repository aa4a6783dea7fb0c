"""Graphemes: letters, or groups of them, as they are taught. An alignment's parts are cut for sound alone."""

import re
from typing import NamedTuple

from engine.phonics import codes
from engine.phonics.alignment import Part

# Small words whose last letters are learnt with their vowel, not as silent ones.
_WHOLE_ENDING = re.compile("[cdlmst]?es|est")
_FINAL_E = re.compile(r"s?(?:$|[ -])")


class Grapheme(NamedTuple):
    """`parts` are those of the alignment that it is made of. A hyphen or an apostrophe stays with the one before."""

    letters: str
    sounds: str
    parts: tuple[Part, ...]
    is_final_e: bool = False

    @property
    def silent(self) -> bool:
        return not self.sounds


def _together(word: str, parts: tuple[Part, ...], at: int) -> int:
    """How many parts, from this one, make one grapheme."""
    letters, sounds = parts[at]
    then = parts[at + 1] if at + 1 < len(parts) else Part("", "")
    if letters == "e" and sounds in tuple("eEéè") and not then.sounds and _WHOLE_ENDING.fullmatch(word):
        return len(word) - word.index("e")
    if parts[at : at + 3] == (Part("e", ""), Part("n", ""), Part("t", "")):
        return 3
    is_ill = letters == "i" and then == ("ll", "j")
    is_ien = letters == "i" and sounds != "i" and then == ("en", "5")
    return (
        2
        if is_ill
        or is_ien
        or (parts[at] == ("u", "8") and then.letters in ("i", "î") and parts[at + 2 : at + 3] != (Part("ll", "j"),))
        else 1
    )


def _word_at(text: str, at: int) -> str:
    return re.split("[ '-]", text[:at])[-1] + re.split("[ '-]", text[at:])[0] if not text.isalpha() else text


def of(parts: tuple[Part, ...]) -> list[Grapheme]:
    word = "".join(part.letters for part in parts)
    found: list[Grapheme] = []
    at = end = 0
    while at < len(parts):
        group = parts[at : at + _together(_word_at(word, end), parts, at)]
        letters, sounds = ("".join(column) for column in zip(*group, strict=True))
        at, end = at + len(group), end + len(letters)
        if not letters.isalpha() and not sounds and found:
            found[-1] = found[-1]._replace(letters=found[-1].letters + letters)
        elif letters == "ay" and sounds[1:] == "i":
            found += [Grapheme("a", sounds[0], group), Grapheme("y", "i", group)]
        else:
            is_final_e = letters == "e" and not sounds and bool(_FINAL_E.match(word, end))
            found.append(Grapheme(letters, sounds, group, is_final_e))
    return found


def spans(parts: tuple[Part, ...]) -> list[tuple[int, int]]:
    """For each code of the pronunciation, the letters that make it."""
    found: list[tuple[int, int]] = []
    start = 0
    for grapheme in of(parts):
        letters, sounds = grapheme.letters.rstrip(" '-"), grapheme.sounds
        whole, split = (start, start + len(letters)), len(grapheme.parts) > 1 and len(sounds) > 1
        if split and letters == "ill":
            found += [(start, start + 1), whole]
        elif split:
            found += [(start, start + 1)] * len(grapheme.parts[0].sounds)
            found += [(start + 1, whole[1])] * len(grapheme.parts[1].sounds)
        elif letters[1:] == "y" and sounds[-1:] == "j" and sounds[0] in codes.VOWELS + codes.GLIDES and sounds[1:]:
            found += [*[whole] * (len(sounds) - 1), (start + 1, start + 2)]
        else:
            found += [whole] * len(sounds)
        start += len(grapheme.letters)
    return found
