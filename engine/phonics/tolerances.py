"""Marks on a pronunciation where "Judging a sound" is tolerant. See codes.py for the marks."""

import re

from engine.phonics.alignment import Part
from engine.phonics.codes import CONSONANTS, DROPPED_E, GLIDES, VOWELS

_VOWEL = re.compile(f"[{VOWELS}]")
_TWO_CONSONANTS = re.compile(f"[{CONSONANTS}]{{2}}$")
_EITHER_E_ENDING = re.compile(r"(?:ai|ais|a[iî]t|aient|ets?)$")
_EITHER_E = str.maketrans("eE", "éè")


def mark(parts: tuple[Part, ...]) -> tuple[Part, ...]:
    marked: list[Part] = []
    before = ""
    for index, part in enumerate(parts):
        sounds = _marked_sounds(part, before, parts[index + 1 :])
        marked.append(Part(part.letters, sounds))
        before += sounds
    return tuple(marked)


def _marked_sounds(part: Part, before: str, rest: tuple[Part, ...]) -> str:
    """`before` holds the sounds that come before this part, and `rest` the parts that follow it."""
    letters, sounds = part
    after = "".join(later.sounds for later in rest)
    if letters == "e" and sounds in ("", "°", "2"):
        return _unstressed_e(sounds, before, after, rest)
    if "e" in sounds.lower():
        tail = letters + "".join(later.letters for later in rest)
        return _open_or_closed_e(letters, sounds, after, tail)
    if sounds == "j" and letters in ("i", "ï", "y", "hi") and _VOWEL.match(after):
        is_between_vowels = letters == "y" and _VOWEL.match(before[-1:]) is not None
        return "j" if is_between_vowels else "J"
    if sounds == "w" and (letters == "ou" or after[:1] not in "a5"):
        return "W"
    return sounds


def _unstressed_e(sounds: str, before: str, after: str, rest: tuple[Part, ...]) -> str:
    first_syllable = not _VOWEL.search(before)
    if not _VOWEL.search(after):
        if after:
            return sounds
        # Lexique ends some words with a schwa that nobody says.
        return "°" if sounds and first_syllable else ""
    if not sounds:
        is_inside_a_word = len(rest) > 1 and rest[0].sounds != "" and rest[1].letters.isalpha()
        is_between_consonants = before != "" and before[-1] in CONSONANTS + GLIDES and after[0] in CONSONANTS
        if not (is_inside_a_word and is_between_consonants):
            return ""
    return "°" if first_syllable or _TWO_CONSONANTS.search(before) else DROPPED_E


def _open_or_closed_e(letters: str, sounds: str, after: str, tail: str) -> str:
    if letters == "é":
        return sounds
    before_last_syllable = _VOWEL.search(sounds[1:] + after)
    if before_last_syllable or (not after and _EITHER_E_ENDING.fullmatch(tail)):
        return sounds.translate(_EITHER_E)
    return sounds
