"""Whether an order leaves a week with too little to read, and the sight words that would help most."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from engine.phonics import lexicon
from engine.reading import analysis, library, readable_words
from engine.reading.decodable import Knowledge

# Of words and of sentences, for one spelling: two new ones on each of four days.
ENOUGH = 8
_MOST_SUGGESTED = 3
_CANDIDATES = 12
# Articles, pronouns, prepositions, conjunctions, adverbs, auxiliaries and determiners, as Lexique tags them.
_TOOL_WORDS = ("ART", "PRO", "PRE", "CON", "ADV", "AUX", "ADJ:")


class Thin(NamedTuple):
    """`sight_words` would bring `more_sentences`. The most useful comes first."""

    spellings: tuple[str, ...]
    words: int
    sentences: int
    sight_words: tuple[str, ...]
    more_sentences: int


@lru_cache(maxsize=4096)
def _is_a_tool_word(word: str) -> bool:
    readings = lexicon.readings(word)
    return bool(readings) and max(readings, key=lambda entry: entry.frequency).pos.startswith(_TOOL_WORDS)


def _unreadable(sentence: str, known: Knowledge) -> frozenset[str]:
    words = (placed.word for placed in analysis.place_words(sentence))
    return frozenset(word.key for word in words if any(map(known.lacks, word.graphemes))) - known.sight_words


def _sentences(known: Knowledge, spellings: tuple[str, ...]) -> set[str]:
    return {sentence for label in spellings for sentence in library.readable_sentences(known, label)}


def _most_helpful(known: Knowledge, spellings: tuple[str, ...]) -> tuple[str, ...]:
    """The few words that together open the most sentences."""
    in_the_way = [_unreadable(sentence, known) for sentence in _sentences(replace(known, labels=None), spellings)]
    within_reach = [
        words for words in in_the_way if 0 < len(words) <= _MOST_SUGGESTED and all(map(_is_a_tool_word, words))
    ]
    uses = Counter(word for words in within_reach for word in words)
    candidates = sorted(uses, key=lambda word: (-uses[word], word))[:_CANDIDATES]
    choices = (chosen for count in range(_MOST_SUGGESTED + 1) for chosen in combinations(candidates, count))
    return max(choices, key=lambda chosen: sum(words.issubset(chosen) for words in within_reach))


def _is_thin(known: Knowledge, label: str) -> bool:
    """A rare spelling, which no order gives much to read, is not."""
    everything = replace(known, labels=None)
    return any(
        len(find(known, label)) < min(ENOUGH, len(find(everything, label)))
        for find in (readable_words.readable, library.readable_sentences)
    )


@lru_cache(maxsize=64)
def of(spellings: tuple[str, ...], known: Knowledge) -> Thin | None:
    """About those of the week's spellings that have too little. None if all have enough."""
    thin = tuple(label for label in spellings if _is_thin(known, label))
    if not thin:
        return None
    words = {word for label in thin for word in readable_words.readable(known, label)}
    sentences = len(_sentences(known, thin))
    suggested = _most_helpful(known, thin)
    more = len(_sentences(replace(known, sight_words=known.sight_words.union(suggested)), thin)) - sentences
    return Thin(thin, len(words), sentences, suggested if more > 0 else (), max(more, 0))
