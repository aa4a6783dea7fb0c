"""Syllables: *école* has two spoken ones, and three written ones."""

import re
from itertools import accumulate, groupby

from engine.phonics.alignment import Part
from engine.phonics.codes import DROPPED_E, GLIDES, VOWELS

# A syllable starts with one consonant, or one followed by l or r, and then perhaps a glide.
_ONSET = re.compile(f"(?:[pbkgfv][lR]|[td]R|[^{VOWELS}{DROPPED_E}])?[{GLIDES}]?[{VOWELS}]")
_DOUBLE = 2


def _starts(sounds: str) -> list[int]:
    return [0, *[match.start() for match in _ONSET.finditer(sounds)][1:]]


def spoken(sounds: str) -> list[str]:
    starts = _starts(sounds)
    return [sounds[start:end].replace(DROPPED_E, "") for start, end in zip(starts, [*starts[1:], None], strict=True)]


def shape(sounds: str) -> str:
    """Such as "CV-CVC". A glide counts as a consonant."""
    return "-".join("".join("V" if code in VOWELS else "C" for code in part) for part in spoken(sounds))


def _is_a_written_vowel(before: str, rest: str) -> bool:
    """For a silent e: that of "pou·le" and "chan·tent", not that of "rue"."""
    return bool(before) and before[-1] not in VOWELS and not re.match("[aeiouyéèêâ]", rest)


def _onsets(parts: tuple[Part, ...], written: bool) -> tuple[str, list[int]]:
    """The pronunciation, and for each of its codes where a syllable that starts with it would be cut."""
    word = "".join(part.letters for part in parts)
    sounds = ""
    cuts = []
    at = 0
    previous = Part("", "")
    for part in parts:
        said = part.sounds
        if written and part.letters == "e" and said in ("", DROPPED_E):
            said = "°" if _is_a_written_vowel(sounds, word[at + 1 :]) else ""
        if written and part.letters == "h" and sounds[-1:] == "W":
            sounds = sounds[:-1] + "u"
        # The first l of "bel·le" is what makes its e an è, so it stays with it.
        is_double = len(part.letters) == _DOUBLE and part.letters[0] == part.letters[1]
        letters_kept_before = int(is_double and previous.letters == "e" and previous.sounds in tuple("eEéè"))
        for index in range(len(said)):
            follows_a_vowel = index > 0 and said[index - 1] in VOWELS
            # The y of "crayon" and the n of "enivrer" go with the next syllable; the i of "crier" stays.
            cuts.append(at + max(1, len(part.letters) - 1) if follows_a_vowel else at + letters_kept_before)
        sounds += said
        at += len(part.letters)
        previous = part
    return sounds, cuts


def letters(word: str, parts: tuple[Part, ...], written: bool) -> list[str]:
    """The word's letters, cut where its syllables start. Written ones keep the silent e: pou·le, a·ve·nue."""
    cuts = [0]
    offset = 0
    has_vowel = False
    for _, group in groupby(parts, key=lambda part: part.letters in ("-", " ")):
        piece = tuple(group)
        spelt = "".join(part.letters for part in piece)
        sounds, places = _onsets(piece, written)
        if _ONSET.search(sounds):
            if has_vowel:
                cuts.append(offset)
            has_vowel = True
        starts_of_parts = set(accumulate(len(part.letters) for part in piece))
        for start in _starts(sounds)[1:]:
            at = places[start]
            is_silent_h = spelt[at - 1] == "h" and at - 1 in starts_of_parts and sounds[start] in VOWELS + GLIDES
            cuts.append(offset + at - 1 if is_silent_h else offset + at)
        offset += len(spelt)
    cuts = sorted({cut for cut in cuts if cut < len(word)}) or [0]
    return [word[start:end] for start, end in zip(cuts, [*cuts[1:], None], strict=True)]
