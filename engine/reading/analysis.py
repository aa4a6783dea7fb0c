"""A text, word by word, against what a class has learnt."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from engine.deferred import pd
from engine.errors import RefusalError
from engine.phonics import codes, grammar, lookup
from engine.phonics.own import NO_OWN_WORDS, OwnWords
from engine.reading import words
from engine.reading.corrections import NO_CORRECTIONS, Corrections
from engine.reading.decodable import UNTAUGHT, Knowledge
from engine.reading.words import Choices, Word

MAX_WORDS = 20_000
MAX_CHARACTERS = 1_000_000
_MOST_WORDS_IN_A_COMPOUND = 5
_LETTER = r"[^\W\d_²³¹º½¼¾ʼ]"
_LETTERS = rf"{_LETTER}(?:{_LETTER}|[\u0300-\u036f]|\u00ad(?={_LETTER}))*+"
_APOSTROPHES = "'’ʼ‘´`"
_HYPHENS = r"\-‐‑"
_JOINT = re.compile(f"([{_APOSTROPHES}{_HYPHENS}])")
# Letters that touch a digit (3e, CE1) belong to a number.
_TOKEN = re.compile(rf"(?P<number>{_LETTER}*+\d\w*)|{_LETTERS}(?:[{_APOSTROPHES}{_HYPHENS}]{_LETTERS}(?!\d))*")
# The types are stated, since pandas cannot infer them for a text with no word.
_COLUMN_TYPES = {
    "word": "str",
    "ipa": "str",
    "syllables": "str",
    "graphemes": "str",
    "decodable": "bool",
    "guessed": "bool",
}
_NEW_SENTENCE = re.compile(r"[^ \t\u00a0\u202f‐‑-]")


class Placed(NamedTuple):
    """A word as it is said here, where it starts in its text, and the tidy words just before it."""

    word: Word
    start: int
    before: tuple[str, ...]
    # The code of the sound that it carries onto the next word, if it does.
    liaison: str = ""
    # The one that it would carry if the teacher added a liaison here, if she can.
    possible_liaison: str = ""


class Help(NamedTuple):
    """What one more spelling or sight word would bring."""

    what: str
    share: float
    words: int


def _split(token: str, own: OwnWords) -> Iterator[tuple[int, str]]:
    """The words of "l'arc-en-ciel" and "dit-il", with their places in it."""
    # Letters and joints alternate in this list.
    bits = _JOINT.split(token)
    at = index = 0
    while index < len(bits):
        if index + 1 < len(bits) and bits[index + 1] in _APOSTROPHES and f"{bits[index].lower()}'" in grammar.elided():
            end = index + 1
            text = bits[index] + bits[index + 1]
        else:
            ends_longest_first = range(min(len(bits), index + 2 * _MOST_WORDS_IN_A_COMPOUND - 1), index + 1, -2)
            end = next(
                (end for end in ends_longest_first if lookup.word_readings("".join(bits[index:end]), own)), index + 1
            )
            text = "".join(bits[index:end])
        yield at, text
        at += len("".join(bits[index : end + 1]))
        index = end + 1


def _tokens(text: str) -> list[re.Match[str]]:
    if not isinstance(text, str):
        raise RefusalError("not_a_text", value=text)
    if len(text) > MAX_CHARACTERS:
        raise RefusalError("text_too_long", limit=MAX_WORDS)
    found = []
    for token in _TOKEN.finditer(text):
        if not token["number"]:
            found.append(token)
        if len(found) > MAX_WORDS:
            raise RefusalError("text_too_long", limit=MAX_WORDS)
    return found


def _tidy_spelling(word: Word) -> str:
    return f"{word.key}'" if word.is_elided else word.key


def place_words(
    text: str, own: OwnWords = NO_OWN_WORDS, choices: Choices | None = None, corrections: Corrections = NO_CORRECTIONS
) -> list[Placed]:
    placed: list[Placed] = []
    seen: dict[tuple[str, object], Word] = {}
    before: tuple[str, ...] = ()
    end = 0
    for token in _tokens(text):
        pieces = [(0, token[0])] if token[0].isalpha() else _split(token[0], own)
        for offset, written in pieces:
            start = token.start() + offset
            if _NEW_SENTENCE.search(text, end, start):
                before = ()
            word = seen.get((written, bool(before))) or words.read(written, before, own, choices or {})
            if not word.others:
                seen[written, bool(before)] = word
            placed.append(Placed(word, start, before))
            before = (*before[-1:], _tidy_spelling(word))
            end = start + len(written)
            if len(placed) > 2 * MAX_WORDS:
                raise RefusalError("text_too_long", limit=MAX_WORDS)
    return placed


@dataclass(frozen=True, repr=False)
class Analysis:
    """`text` is kept exactly as it was given."""

    text: str
    _placed: list[Placed]
    _knowledge: Knowledge

    @cached_property
    def _lacking(self) -> list[list[frozenset[str]]]:
        """For each grapheme of each word, the spellings that it still needs."""
        known = self._knowledge
        return [
            [frozenset() if word.key in known.sight_words else known.lacks(grapheme) for grapheme in word.graphemes]
            for word, *_ in self._placed
        ]

    @property
    def decodable(self) -> float:
        """The share of its graphemes that are taught or lie in a sight word, from 0 to 1."""
        is_known = [not lacks for word in self._lacking for lacks in word]
        return sum(is_known) / len(is_known) if is_known else 1.0

    def frame(self) -> "pd.DataFrame":
        """A row for each word. Its syllables are the written ones."""
        rows = [
            (
                word.text,
                codes.ipa(word.sounds),
                "·".join(word.syllables),
                "·".join(grapheme.letters for grapheme in word.graphemes),
                not any(lacks),
                word.guessed,
            )
            for (word, *_), lacks in zip(self._placed, self._lacking, strict=True)
        ]
        return pd.DataFrame(rows, columns=list(_COLUMN_TYPES)).astype(_COLUMN_TYPES)

    def __repr__(self) -> str:
        return f"<Analysis of {len(self._placed)} words, {self.decodable:.0%} decodable>"

    def _repr_html_(self) -> str:
        from engine.reading import colouring

        return colouring.for_a_notebook(self)


def analyse(text: str, taught: Iterable[str] | None = None, sight_words: Iterable[str] | None = ()) -> Analysis:
    """`taught` holds labels of spellings.tsv; None means everything."""
    knowledge = Knowledge.of(taught, sight_words)
    return Analysis(text, place_words(text), knowledge)


def of(
    text: str,
    knowledge: Knowledge,
    own: OwnWords = NO_OWN_WORDS,
    choices: Choices | None = None,
    corrections: Corrections = NO_CORRECTIONS,
) -> Analysis:
    return Analysis(text, place_words(text, own, choices, corrections), knowledge)


def placed(analysis: Analysis) -> Iterator[tuple[Placed, bool]]:
    """Each word, and whether it can be read."""
    return ((word, not any(lacks)) for word, lacks in zip(analysis._placed, analysis._lacking, strict=True))


def unreadable(analysis: Analysis) -> Counter[str]:
    return Counter(_tidy_spelling(word) for (word, *_), readable in placed(analysis) if not readable)


def most_helpful(analysis: Analysis, most: int = 3) -> tuple[list[Help], list[Help]]:
    """Spellings, then sight words, by how much of the text each would make decodable."""
    graphemes_by_spelling: Counter[str] = Counter()
    words_by_spelling: Counter[str] = Counter()
    graphemes_by_sight_word: Counter[str] = Counter()
    words_by_sight_word: Counter[str] = Counter()
    for (word, *_), lacks in zip(analysis._placed, analysis._lacking, strict=True):
        missing = frozenset().union(*lacks)
        if not missing:
            continue
        for labels in lacks:
            if len(labels) == 1 and UNTAUGHT not in labels:
                graphemes_by_spelling.update(labels)
        if len(missing) == 1:
            words_by_spelling.update(missing)
        if not word.is_elided:
            graphemes_by_sight_word[word.key] += sum(map(bool, lacks))
            words_by_sight_word[word.key] += 1
    total = sum(map(len, analysis._lacking))

    def best(graphemes_gained: Counter[str], words_gained: Counter[str]) -> list[Help]:
        return [Help(what, gain / total, words_gained[what]) for what, gain in graphemes_gained.most_common(most)]

    return best(graphemes_by_spelling, words_by_spelling), best(graphemes_by_sight_word, words_by_sight_word)
