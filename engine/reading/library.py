"""The sentences and the short texts of content/reading/."""

from functools import lru_cache
from typing import NamedTuple

from engine import resources
from engine.deferred import once
from engine.reading import analysis, decodable, practising
from engine.reading.decodable import Knowledge
from engine.reading.words import Word


class Text(NamedTuple):
    title: str
    body: str


@once
def sentences() -> tuple[str, ...]:
    return tuple(resources.lines("reading/sentences.txt"))


@once
def texts() -> tuple[Text, ...]:
    """From the easiest to the hardest, in the default order of the spellings."""
    return tuple(Text(entry["title"], entry["body"].strip()) for entry in resources.toml("reading/texts.toml")["texts"])


class _Spelt(NamedTuple):
    """A word of a text, with the spellings that it needs and those that it practises."""

    key: str
    needed: frozenset[str]
    practised: frozenset[str]
    misleads: bool


@lru_cache(maxsize=4096)
def _spelt(text: str, doubles: bool) -> tuple[_Spelt, ...]:
    def spelt(word: Word) -> _Spelt:
        return _Spelt(
            word.key,
            frozenset().union(*(decodable.finest(grapheme, doubles) for grapheme in word.graphemes)),
            practising.spellings(word.graphemes, doubles),
            practising.has_eu_read_as_u(part for grapheme in word.graphemes for part in grapheme.parts),
        )

    return tuple(spelt(placed.word) for placed in analysis.place_words(text))


def _to_decode(text: str, known: Knowledge) -> list[_Spelt]:
    return [word for word in _spelt(text, known.doubles) if word.key not in known.sight_words]


def fits(text: str, known: Knowledge, spelling: str | None = None) -> bool:
    """Whether it is wholly decodable, and practises the spelling outside its sight words."""
    words = _to_decode(text, known)
    if not all(known.reads(word.needed) for word in words):
        return False
    return spelling is None or any(known.finds_practice(spelling, word.practised) for word in words)


@lru_cache(maxsize=128)
def readable_sentences(known: Knowledge, spelling: str | None) -> tuple[str, ...]:
    fitting = (sentence for sentence in sentences() if fits(sentence, known, spelling))
    return tuple(sentence for sentence in fitting if not any(word.misleads for word in _to_decode(sentence, known)))


def readable_texts(known: Knowledge) -> list[Text]:
    return [text for text in texts() if fits(f"{text.title}.\n{text.body}", known)]


def words_of(text: str) -> list[str]:
    return list(dict.fromkeys(placed.word.key for placed in analysis.place_words(text)))
