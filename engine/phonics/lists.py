"""A user's own list of words, read against the lexicon."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from engine.phonics import lexicon, lookup, typed_text
from engine.phonics.own import OwnWord, OwnWords
from engine.phonics.search import Query, Word
from engine.phonics.sounds import listener, sound_named

_UNLEVELLED = lexicon.LEVELS.index("all")


@lru_cache(maxsize=32)
def _read(words: tuple[str, ...], own: tuple[OwnWord, ...]) -> tuple[list[Word], list[str]]:
    own_words = OwnWords({typed_text.key(word.word): word for word in own})
    known = {}
    unknown = []
    for typed in words:
        if readings := lookup.understand(typed, own_words)[1]:
            entry = next(
                (entry for entry in readings if entry.pos == "NOM" and entry.word == readings[0].word), readings[0]
            )
            known[entry.word] = Word(entry.word, entry.sounds, entry.parts, entry.lemma, entry.pos, _UNLEVELLED)
        else:
            unknown.append(typed)
    return list(known.values()), unknown


def read(words: Sequence[str], own: OwnWords) -> tuple[list[Word], list[str]]:
    """The words whose pronunciation is known, then the others as typed."""
    return _read(tuple(words), tuple(own.words.values()))


def with_own_pictures(query: Query, own: OwnWords) -> Query:
    """The same search, which also finds the words that the user has a picture for, whatever its level."""
    pictured = tuple(own.pictures)
    known, _ = read(pictured, own)
    return replace(query, own_pictures=pictured, own_words=tuple(known))


def with_sound(words: Sequence[Word], sound: str, position: str) -> list[Word]:
    pattern = listener(sound_named(sound).clear, position)
    return [word for word in words if pattern.search(word.sounds)]
