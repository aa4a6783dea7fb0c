"""Where a class cuts a double consonant: po·mme, or pom·me."""

import re

from engine.reading.words import Word

_DOUBLE = re.compile(r"([bcdfgklmnprstvz])\1", re.IGNORECASE)


def _places_of_ill(word: Word) -> set[int]:
    places: set[int] = set()
    start = 0
    for grapheme in word.graphemes:
        end = start + len(grapheme.letters)
        if "j" in grapheme.sounds:
            places.update(range(start, end))
        start = end
    return places


def syllables(word: Word, splits_doubles: bool) -> tuple[str, ...]:
    """The word's written syllables. The ll of "fille" is never split, since a child would then read "fil"."""
    if not splits_doubles:
        return word.syllables
    ill = _places_of_ill(word)
    cut = list(word.syllables[:1])
    for syllable in word.syllables[1:]:
        start = sum(map(len, cut))
        if _DOUBLE.match(syllable) and start not in ill:
            cut[-1] += syllable[0]
            cut.append(syllable[1:])
        else:
            cut.append(syllable)
    return tuple(cut)
