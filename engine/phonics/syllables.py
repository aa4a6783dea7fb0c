"""Spoken syllables: *école* has two."""

import re

from engine.phonics.alignment import Part
from engine.phonics.codes import DROPPED_E, GLIDES, VOWELS

# A syllable starts with one consonant, or one followed by l or r, and then perhaps a glide.
_ONSET = re.compile(f"(?:[pbkgfv][lR]|[td]R|[^{VOWELS}{DROPPED_E}])?[{GLIDES}]?[{VOWELS}]")


def _starts(sounds: str) -> list[int]:
    return [0, *[match.start() for match in _ONSET.finditer(sounds)][1:]]


def spoken(sounds: str) -> list[str]:
    starts = _starts(sounds)
    return [sounds[a:b].replace(DROPPED_E, "") for a, b in zip(starts, [*starts[1:], None], strict=True)]


def shape(sounds: str) -> str:
    """Such as "CV-CVC". A glide counts as a consonant."""
    return "-".join("".join("V" if code in VOWELS else "C" for code in part) for part in spoken(sounds))


def written(word: str, parts: tuple[Part, ...]) -> list[str]:
    """The word's letters, cut where its spoken syllables start."""
    starts = _starts("".join(part.sounds for part in parts))[1:]
    cuts, at, said = [0], 0, 0
    for letters, sounds in parts:
        if sounds and starts and said >= starts[0]:
            cuts.append(at)
            starts.pop(0)
        at += len(letters)
        said += len(sounds)
    return [word[a:b] for a, b in zip(cuts, [*cuts[1:], None], strict=True)]
