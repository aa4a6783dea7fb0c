"""Things to read that hold a spelling, and need nothing that is not yet taught."""

import random
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice, pairwise

from engine import resources
from engine.deferred import once
from engine.errors import RefusalError, require_choice
from engine.phonics import codes, lexicon, spelling_lessons
from engine.phonics.search import Word
from engine.reading import analysis, inventing, library, readable_words
from engine.reading.decodable import Knowledge

KINDS = ("syllable", "pseudo-word", "word", "sentence")
_LETTERS_PER_LEVEL = 3
_LEVELS_FOR_AN_INFLECTION = 1
_LEVELS_FOR_A_PLURAL = 2
_LEVELS_FOR_A_LATE_TENSE = 2
_LEVELS_FOR_A_DOUBLE = 1
_LEVELS_FOR_RARE_LETTERS = 2
# As in "maïs" and "scotch". No lesson is about them.
_RARE_LETTERS = re.compile("ï|tch")
_LATE_TENSE = re.compile("..(ra|ait|ons)$")
_DOUBLE = re.compile(r"([^aeiou])\1")
# How far chance may move a word, or a sentence, from its place among the easiest.
_LEVELS_OF_CHANCE = 3
_LETTERS_OF_CHANCE = 30
_ENOUGH_EASY_ITEMS = 8
_LONGEST_EASY_WORD, _MOST_LETTERS_BESIDES_THE_SPELLING = 6, 4
_ENOUGH_DIFFERENT_WORDS = 20


def difficulty(word: Word) -> float:
    """In levels: a long word, an inflected one and above all a plural or a late tense count as less familiar."""
    levels = word.level + len(word.word) / _LETTERS_PER_LEVEL
    if word.word != word.lemma:
        if word.word[-1] in "sxz":
            levels += _LEVELS_FOR_A_PLURAL
        if word.pos in ("VER", "AUX") and _LATE_TENSE.search(word.word):
            levels += _LEVELS_FOR_A_LATE_TENSE
        levels += _LEVELS_FOR_AN_INFLECTION
    return levels


def _shows(item: str, spelling: str | None) -> bool:
    """Whether it has the very letters of the lesson. *œuf* is for "eu" and *temps* for "en", but neither shows it."""
    return spelling is None or any(letters in item.lower() for letters in spelling_lessons.letters_of(spelling).split())


def _novelty(word: str, known: Knowledge, spelling: str | None) -> float:
    """In levels: what it asks beyond the lesson, though it is decodable."""
    levels = 0 if _shows(word, spelling) else _LEVELS_OF_CHANCE
    doubles_are_to_come = known.labels is not None and spelling_lessons.DOUBLES not in known.labels
    if doubles_are_to_come and _DOUBLE.search(word):
        levels += _LEVELS_FOR_A_DOUBLE
    if _RARE_LETTERS.search(word):
        levels += _LEVELS_FOR_RARE_LETTERS
    return levels


@once
def _extra_words() -> tuple[str, ...]:
    """First names, little words and others that no level lists, for a week that has few words."""
    return tuple(word for line in resources.lines("reading/extra_words.txt") for word in line.split())


def _enough_words(known: Knowledge, spelling: str | None) -> tuple[Word, ...]:
    readable = readable_words.readable(known, spelling)
    if len({word.lemma for word in readable}) >= _ENOUGH_DIFFERENT_WORDS:
        return readable
    fitting = (text for text in _extra_words() if library.fits(text, replace(known, sight_words=frozenset()), spelling))
    level = lexicon.LEVELS.index("CE")
    return (*readable, *(Word(text, sounds="", parts="", lemma=text, pos="", level=level) for text in fitting))


def _words(known: Knowledge, spelling: str | None, rng: random.Random) -> Iterator[str]:
    """Familiar, short words tend to come first, and one form of each word before any second."""

    def rank(word: Word) -> float:
        return difficulty(word) + _novelty(word.word, known, spelling) + _LEVELS_OF_CHANCE * rng.random()

    ranked = sorted(_enough_words(known, spelling), key=rank)
    firsts = {word.lemma: word for word in reversed(ranked)}
    return (word.word for word in sorted(ranked, key=lambda word: firsts[word.lemma] is not word))


def _once_each(items: Iterable[str]) -> Iterator[str]:
    seen: set[str] = set()
    for item in items:
        if item not in seen:
            seen.add(item)
            yield item


def _best_first(kind: str, spelling: str | None, known: Knowledge, seed: int) -> Iterator[str]:
    rng = random.Random(f"{seed}/{kind}/{spelling}")
    if kind == "sentence":
        sentences = library.readable_sentences(known, spelling)
        by_length = sorted(sentences, key=lambda sentence: len(sentence) / _LETTERS_OF_CHANCE + rng.random())
        found: Iterable[str] = sorted(by_length, key=lambda sentence: not _shows(sentence, spelling))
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


def is_short_and_plain(word: str, spelling: str | None) -> bool:
    """A double consonant counts against it unless it is what the lesson is about, as with ss or ill."""
    forms = spelling_lessons.letters_of(spelling).split() if spelling else []
    longest = max([_LONGEST_EASY_WORD, *(len(form) + _MOST_LETTERS_BESIDES_THE_SPELLING for form in forms)])
    doubles = (double.group() for double in _DOUBLE.finditer(word))
    is_plain = spelling == spelling_lessons.DOUBLES or all(double in " ".join(forms) for double in doubles)
    return is_plain and len(word) <= longest


@lru_cache(maxsize=256)
def easiest(kind: str, spelling: str | None, known: Knowledge, limit: int, seed: int) -> tuple[str, ...]:
    """For the first step. Items with a cluster or another form of the spelling come last, and only if needed."""
    plain: list[str] = []
    in_another_form: list[str] = []
    with_a_cluster: list[str] = []
    for item in _best_first(kind, spelling, known, seed):
        if has_a_cluster(item):
            with_a_cluster.append(item)
        else:
            (plain if _shows(item, spelling) else in_another_form).append(item)
        if len(plain) >= max(limit, _ENOUGH_EASY_ITEMS):
            break
    found = plain
    for harder in (in_another_form, with_a_cluster):
        if len(found) < _ENOUGH_EASY_ITEMS:
            found += harder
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
