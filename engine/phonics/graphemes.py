"""Graphemes: letters, or groups of them, as they are taught. An alignment's parts are cut for sound alone."""

import re
from itertools import takewhile
from typing import NamedTuple

from engine.phonics import codes
from engine.phonics.alignment import Part

# Small words whose last letters are learnt with their vowel, not as silent ones.
_WHOLE_ENDING = re.compile("[cdlmst]?es|est")
_SILENT_ENT = (Part("e", ""), Part("n", ""), Part("t", ""))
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


def _parts_in_grapheme(word: str, parts: tuple[Part, ...], at: int) -> int:
    """How many parts, from the one at `at`, make one grapheme."""
    letters, sounds = parts[at]
    following = parts[at + 1] if at + 1 < len(parts) else Part("", "")
    if letters == "e" and sounds in tuple("eEéè") and not following.sounds and _WHOLE_ENDING.fullmatch(word):
        # A letter that is said, such as the t of "c'est-à-dire", is a grapheme of its own.
        ending = parts[at + 1 : at + len(word) - word.index("e")]
        return 1 + len(list(takewhile(lambda part: not part.sounds, ending)))
    if parts[at : at + len(_SILENT_ENT)] == _SILENT_ENT:
        return len(_SILENT_ENT)
    is_ill = letters == "i" and following == ("ll", "j")
    is_ien = letters == "i" and sounds != "i" and following == ("en", "5")
    starts_uill = parts[at + 2 : at + 3] == (Part("ll", "j"),)
    is_ui = parts[at] == ("u", "8") and following.letters in ("i", "î") and not starts_uill
    return 2 if is_ill or is_ien or is_ui else 1


def _word_at(text: str, at: int) -> str:
    """The word of a phrase or a compound that holds this place."""
    if text.isalpha():
        return text
    return re.split("[ '-]", text[:at])[-1] + re.split("[ '-]", text[at:])[0]


def of(parts: tuple[Part, ...]) -> list[Grapheme]:
    word = "".join(part.letters for part in parts)
    found: list[Grapheme] = []
    at = end = 0
    while at < len(parts):
        group = parts[at : at + _parts_in_grapheme(_word_at(word, end), parts, at)]
        letters, sounds = ("".join(column) for column in zip(*group, strict=True))
        at += len(group)
        end += len(letters)
        if not letters.isalpha() and not sounds and found:
            found[-1] = found[-1]._replace(letters=found[-1].letters + letters)
        elif letters == "ay" and sounds[1:] == "i":
            found += [Grapheme("a", sounds[0], group), Grapheme("y", "i", group)]
        else:
            is_final_e = letters == "e" and not sounds and bool(_FINAL_E.match(word, end))
            found.append(Grapheme(letters, sounds, group, is_final_e))
    return found


def spans(parts: tuple[Part, ...]) -> list[tuple[int, int]]:
    """For each code of the pronunciation, where the letters that make it start and end."""
    found: list[tuple[int, int]] = []
    start = 0
    for grapheme in of(parts):
        letters = grapheme.letters.rstrip(" '-")
        sounds = grapheme.sounds
        end = start + len(letters)
        whole = (start, end)
        first_letter = (start, start + 1)
        other_letters = (start + 1, end)
        has_several_sounds = len(sounds) > 1
        is_shared_out = has_several_sounds and len(grapheme.parts) > 1
        ends_with_y_glide = has_several_sounds and letters[1:] == "y" and sounds.endswith("j")
        if is_shared_out and letters == "ill":
            found += [first_letter] * (len(sounds) - 1) + [whole]
        elif is_shared_out:
            in_first_part = len(grapheme.parts[0].sounds)
            found += [first_letter] * in_first_part + [other_letters] * (len(sounds) - in_first_part)
        elif ends_with_y_glide and sounds[0] in codes.VOWELS + codes.GLIDES:
            found += [whole] * (len(sounds) - 1) + [other_letters]
        else:
            found += [whole] * len(sounds)
        start += len(grapheme.letters)
    return found
