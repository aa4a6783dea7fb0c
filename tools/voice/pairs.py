"""The pairs of clips that are checked. Listing them needs no model."""

from contextlib import suppress
from itertools import combinations
from typing import NamedTuple

from engine import resources
from engine.errors import RefusalError
from engine.phonics import pairs, pictures, sounds


class Pair(NamedTuple):
    """Two words, or two syllables. Only syllables have a `contrast`, such as "p/b"."""

    first: str
    second: str
    contrast: str = ""

    @property
    def texts(self) -> tuple[str, str]:
        return self.first, self.second


def pictured() -> list[Pair]:
    found: set[tuple[str, ...]] = set()
    for first, second in combinations(sounds.catalogue(), 2):
        # "o" and "o fermé" are not two sounds.
        with suppress(RefusalError):
            for pair in pairs.find_pairs(first, second, "anywhere", "all"):
                if all(pictures.in_a_pair(word.word) for word in pair):
                    found.add(tuple(sorted(word.word for word in pair)))
    return [Pair(*words) for words in sorted(found)]


def of_syllables() -> list[Pair]:
    table = resources.toml("voice/contrasts.toml")
    return [
        Pair(first + vowel, second + vowel, f"{first}/{second}")
        for first, second in combinations(table["consonants"], 2)
        for vowel in table["with_consonants"]
    ] + [
        Pair(onset + first, onset + second, f"{first}/{second}")
        for first, second in combinations(table["vowels"], 2)
        for onset in table["with_vowels"]
    ]
