"""The sentences and the short texts of content/reading/."""

from functools import lru_cache
from typing import NamedTuple

from engine import resources
from engine.deferred import once
from engine.reading import analysis, decodable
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


@lru_cache(maxsize=4096)
def _needs(text: str, doubles: bool) -> tuple[tuple[str, frozenset[str]], ...]:
    """Each word of the text, with the spellings that it needs."""

    def spellings(word: Word) -> frozenset[str]:
        return frozenset().union(*(decodable.needs(grapheme, doubles) for grapheme in word.graphemes))

    return tuple((placed.word.key, spellings(placed.word)) for placed in analysis.place_words(text))


def fits(text: str, known: Knowledge, spelling: str | None = None) -> bool:
    """Whether it is wholly decodable, and holds the spelling outside its sight words."""

    def needs(doubles: bool) -> frozenset[str]:
        return frozenset().union(*(labels for key, labels in _needs(text, doubles) if key not in known.sight_words))

    needed = needs(known.doubles)
    if known.labels is not None and not needed <= known.labels:
        return False
    return spelling is None or spelling in needed or spelling in needs(doubles=False)


@lru_cache(maxsize=128)
def readable_sentences(known: Knowledge, spelling: str | None) -> tuple[str, ...]:
    return tuple(sentence for sentence in sentences() if fits(sentence, known, spelling))


def readable_texts(known: Knowledge) -> list[Text]:
    return [text for text in texts() if fits(f"{text.title}.\n{text.body}", known)]


def words_of(text: str) -> list[str]:
    return list(dict.fromkeys(placed.word.key for placed in analysis.place_words(text)))
