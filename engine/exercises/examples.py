"""The word that stands for a sound on its card."""

from dataclasses import replace
from functools import lru_cache

from engine.exercises import spellings
from engine.exercises.assignment import Target
from engine.phonics import search
from engine.phonics.search import Word
from engine.phonics.sounds import sound_named
from engine.reading.decodable import Knowledge

_LOOKED_AT = 80
_SINGLE_LETTERS = Knowledge(frozenset(), doubles=True)


def is_spelt_as_wanted(word: Word, target: Target) -> bool:
    return not target.spelling or spellings.of_the_sound(word.word, target, _SINGLE_LETTERS) == target.spelling


@lru_cache(maxsize=256)
def of(target: Target, taught: tuple[str, ...] | None) -> Word | None:
    """It has the sound at the target's position, in the target's spelling, and needs only what is `taught`."""
    if not target.sound:
        return None
    any_word = search.Query(target.finest_sound, target.position, "CM", decodable=taught)
    usual_word = replace(any_word, among=(sound_named(target.finest_sound).keyword,))
    for query in (usual_word, replace(any_word, pictured=True), any_word):
        for word in search.search(query, _LOOKED_AT):
            if is_spelt_as_wanted(word, target):
                return word
    return None
