"""Things to read that hold a spelling, and need nothing that is not yet taught."""

import random
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice, pairwise

from engine.errors import RefusalError, require_choice
from engine.phonics import codes, spelling_lessons
from engine.phonics.search import Word
from engine.reading import analysis, inventing, library, readable_words
from engine.reading.decodable import Knowledge

KINDS = ("syllable", "pseudo-word", "word", "sentence")
_LETTERS_PER_LEVEL = 3
_LEVELS_FOR_AN_INFLECTION = 1
_LEVELS_FOR_A_PLURAL = 2
# How far chance may move a word, or a sentence, from its place among the easiest.
_LEVELS_OF_CHANCE = 3
_LETTERS_OF_CHANCE = 30
_ENOUGH_WITHOUT_CLUSTERS = 8


def difficulty(word: Word) -> float:
    """In levels: a long word, an inflected one and above all a plural count as less familiar."""
    levels = word.level + len(word.word) / _LETTERS_PER_LEVEL
    if word.word != word.lemma:
        if word.word[-1] in "sxz":
            levels += _LEVELS_FOR_A_PLURAL
        levels += _LEVELS_FOR_AN_INFLECTION
    return levels


def _words(known: Knowledge, spelling: str | None, rng: random.Random) -> Iterator[str]:
    """Familiar, short words tend to come first, and one form of each word before any second."""
    readable = readable_words.readable(known, spelling)
    ranked = sorted(readable, key=lambda word: difficulty(word) + _LEVELS_OF_CHANCE * rng.random())
    firsts = {word.lemma: word for word in reversed(ranked)}
    return (word.word for word in sorted(ranked, key=lambda word: firsts[word.lemma] is not word))


def _once_each(items: Iterable[str]) -> Iterator[str]:
    seen: set[str] = set()
    for item in items:
        if item not in seen:
            seen.add(item)
            yield item


def _best_first(kind: str, spelling: str | None, known: Knowledge, seed: int) -> Iterator[str]:
    rng = random.Random(f"{seed}/{kind}")
    if kind == "sentence":
        sentences = library.readable_sentences(known, spelling)
        found: Iterable[str] = sorted(sentences, key=lambda sentence: len(sentence) / _LETTERS_OF_CHANCE + rng.random())
    else:
        makers = {"syllable": inventing.syllables, "pseudo-word": inventing.pseudo_words, "word": _words}
        found = makers[kind](known, spelling, rng)
    return _once_each(found)


@lru_cache(maxsize=256)
def of(kind: str, spelling: str | None, known: Knowledge, limit: int | None, seed: int) -> tuple[str, ...]:
    return tuple(islice(_best_first(kind, spelling, known, seed), limit))


def has_a_cluster(item: str) -> bool:
    """Whether two consonants are read in a row, as in "pli" and "porte"."""
    return any(
        first.sounds[-1] in codes.CONSONANTS and second.sounds[0] in codes.CONSONANTS
        for placed in analysis.place_words(item)
        for first, second in pairwise(grapheme for grapheme in placed.word.graphemes if not grapheme.silent)
    )


@lru_cache(maxsize=256)
def easiest(kind: str, spelling: str | None, known: Knowledge, limit: int, seed: int) -> tuple[str, ...]:
    """For the first step. Items with a cluster come last, and only while there are too few without."""
    without: list[str] = []
    with_a_cluster: list[str] = []
    for item in _best_first(kind, spelling, known, seed):
        (with_a_cluster if has_a_cluster(item) else without).append(item)
        if len(without) >= max(limit, _ENOUGH_WITHOUT_CLUSTERS):
            break
    found = without if len(without) >= _ENOUGH_WITHOUT_CLUSTERS else without + with_a_cluster
    return tuple(found[:limit])


def first_kind(spelling: str, known: Knowledge) -> str:
    """Where a beginner starts. An ending such as -er has no syllables."""
    return "syllable" if of("syllable", spelling, known, 1, 0) else "word"


def checked_seed(seed: int | None) -> int:
    if seed is not None and not hasattr(seed, "__index__"):
        raise RefusalError("bad_seed", seed=seed)
    return random.getrandbits(32) if seed is None else int(seed)


def material(
    kind: str,
    spelling: str | None = None,
    taught: Iterable[str] | None = None,
    sight_words: Iterable[str] | None = (),
    limit: int | None = 8,
    seed: int | None = 0,
) -> list[str]:
    """A "syllable", "pseudo-word", "word" or "sentence" each. There are fewer than `limit` if no more exist."""
    require_choice("kind", kind, KINDS)
    known = Knowledge.of(taught, sight_words)
    if spelling is not None:
        require_choice("spelling", spelling, spelling_lessons.lessons())
        if known.labels is not None and spelling not in known.labels:
            raise RefusalError("not_taught", spelling=spelling)
    if limit is not None and (not hasattr(limit, "__index__") or limit < 0):
        raise RefusalError("bad_limit", value=limit)
    return list(of(kind, spelling, known, None if limit is None else int(limit), checked_seed(seed)))
