"""Which spellings a word gives practice in. They are fewer than those it needs: *duo* needs "ui", and has no ui."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from engine.phonics import spelling_lessons
from engine.phonics.alignment import Part
from engine.phonics.graphemes import Grapheme
from engine.reading import decodable


@lru_cache(maxsize=4096)
def _practised_by(grapheme: Grapheme, doubles: bool) -> frozenset[str]:
    lessons = spelling_lessons.lessons()
    packed = "|".join(f"{letters}:{sounds}" for letters, sounds in grapheme.parts)
    needed = decodable.finest(grapheme) | decodable.needs(grapheme) | decodable.needs(grapheme, doubles)
    needed -= {decodable.UNTAUGHT}
    return frozenset(
        label for label in needed if not lessons[label].practice or re.fullmatch(lessons[label].practice, packed)
    )


def spellings(graphemes: Iterable[Grapheme], doubles: bool = False) -> frozenset[str]:
    """Labels of spellings.tsv: both "an" and "am" for *jambe*. With `doubles`, "ll" is practice in "l" too."""
    return frozenset().union(*(_practised_by(grapheme, doubles) for grapheme in graphemes))


def has_eu_read_as_u(parts: Iterable[Part]) -> bool:
    """In "j'ai eu", the letters of one grapheme are two, and a child who applies the lesson reads it wrong."""
    return (Part("e", ""), Part("u", "y")) in pairwise(parts)
