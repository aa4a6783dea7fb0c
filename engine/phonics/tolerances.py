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
    for index, (letters, sounds) in enumerate(parts):
        rest = parts[index + 1 :]
        after = "".join(part.sounds for part in rest)
        if letters == "e" and sounds in ("", "°", "2"):
            sounds = _unstressed_e(sounds, before, after, rest)
        elif "e" in sounds.lower():
            tail = letters + "".join(part.letters for part in rest)
            sounds = _open_or_closed_e(letters, sounds, after, tail)
        elif sounds == "j" and letters in ("i", "ï", "y", "hi") and _VOWEL.match(after):
            between_vowels = letters == "y" and _VOWEL.match(before[-1:])
            sounds = "j" if between_vowels else "J"
        elif sounds == "w" and (letters == "ou" or after[:1] not in "a5"):
            sounds = "W"
        marked.append(Part(letters, sounds))
        before += sounds
    return tuple(marked)


def _unstressed_e(sounds: str, before: str, after: str, rest: tuple[Part, ...]) -> str:
    first_syllable = not _VOWEL.search(before)
    if not _VOWEL.search(after):
        if after:
            return sounds
        # Lexique ends some words with a schwa that nobody says.
        return "°" if sounds and first_syllable else ""
    if not sounds:
        inside_a_word = len(rest) > 1 and rest[0].sounds and rest[1].letters.isalpha()
        if not (inside_a_word and before and before[-1] in CONSONANTS + GLIDES and after[0] in CONSONANTS):
            return ""
    return "°" if first_syllable or _TWO_CONSONANTS.search(before) else DROPPED_E


def _open_or_closed_e(letters: str, sounds: str, after: str, tail: str) -> str:
    if letters == "é":
        return sounds
    before_last_syllable = _VOWEL.search(sounds[1:] + after)
    if before_last_syllable or (not after and _EITHER_E_ENDING.fullmatch(tail)):
        return sounds.translate(_EITHER_E)
    return sounds
