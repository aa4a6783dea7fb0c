"""A text, word by word, against what a class has learnt."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from engine.deferred import pd
from engine.phonics import codes
from engine.phonics.own import NO_OWN_WORDS, OwnWord, OwnWords
from engine.reading import words
from engine.reading.context import cutting, homographs, liaisons, tokens
from engine.reading.context.tokens import Token
from engine.reading.corrections import NO_CORRECTIONS, Corrections
from engine.reading.decodable import UNTAUGHT, Knowledge
from engine.reading.words import Choices, Word

MAX_WORDS = cutting.MAX_WORDS
MAX_CHARACTERS = cutting.MAX_CHARACTERS
# The types are stated, since pandas cannot infer them for a text with no word.
_COLUMN_TYPES = {
    "word": "str",
    "ipa": "str",
    "syllables": "str",
    "graphemes": "str",
    "decodable": "bool",
    "guessed": "bool",
    "liaison": "str",
    "doubtful": "bool",
}


class Placed(NamedTuple):
    """A word as it is said here, where it starts in its text, and the tidy words just before it.

    A liaison is always made by the last letter of `word.text`, which is then not silent, whatever its grapheme says.
    `word.sounds` never holds the liaison.
    """

    word: Word
    start: int
    before: tuple[str, ...]
    # The code of the sound that it carries onto the next word, if it does.
    liaison: str = ""
    # The one that it carries, or would carry if the teacher added a liaison here. Empty where there can be none.
    possible_liaison: str = ""
    # Whether it is the verb of "joue-t-il". The "-t-" is in neither word: it is left in the text between them.
    linking_t: bool = False
    # Whether it makes a liaison that is not marked, because they are switched off. Its letter is still not silent.
    has_an_unmarked_liaison: bool = False

    @property
    def makes_a_liaison(self) -> bool:
        """Marked or not."""
        return bool(self.liaison) or self.has_an_unmarked_liaison


class Help(NamedTuple):
    """What one more spelling or sight word would bring."""

    what: str
    share: float
    words: int


def _tidy_spelling(word: Word) -> str:
    return f"{word.key}'" if word.is_elided else word.key


def _words_before(token: Token) -> tuple[str, ...]:
    nearest = takewhile(lambda word: word.key and not word.span.in_digits, (token.previous, token.previous.previous))
    return tuple(word.key for word in nearest)[::-1]


def _place(token: Token, choices: Choices, corrections: Corrections) -> Placed:
    written, start, _, linking_t = token.span
    before = _words_before(token)
    wanted = corrections.readings.get(start, "")
    if not token.entries:
        word = words.said(written, token.candidates, words.Pick(OwnWord(token.key, wanted).entry), wanted)
        return Placed(word if wanted else words.unreadable(written), start, before, linking_t=linking_t)
    pick = homographs.pick(token)
    wanted = wanted or words.remembered(choices.get(token.key, {}), before, token.candidates, pick)
    word = words.said(written, token.candidates, pick, wanted)
    if wanted:
        usual = words.said(written, token.candidates, pick._replace(is_sure=True))
        if liaisons.is_its_linked_form(token, usual, wanted):
            # She kept the /bɔ/ that she was shown for "bon ami", which must come and go with the liaison.
            word = usual
            wanted = ""
    possible = liaisons.possible(token, word)
    if not possible:
        return Placed(word, start, before, linking_t=linking_t)
    linked = liaisons.linked(token, word)
    # A teacher who asks for "six" with its s wants no liaison.
    is_overruled = bool(wanted) and linked.sounds != word.sounds
    is_found = not is_overruled and liaisons.is_obligatory(token)
    if is_found and not corrections.finds_liaisons and start not in corrections.liaisons:
        return Placed(linked, start, before, "", possible, has_an_unmarked_liaison=True)
    if corrections.liaisons.get(start, is_found):
        return Placed(linked, start, before, possible, possible)
    return Placed(word, start, before, "", possible)


def place_words(
    text: str, own: OwnWords = NO_OWN_WORDS, choices: Choices | None = None, corrections: Corrections = NO_CORRECTIONS
) -> list[Placed]:
    """Each word as it is said in its sentence. A number in digits is no word."""
    return [_place(token, choices or {}, corrections) for token in tokens.of(text, own) if not token.span.in_digits]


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
                codes.ipa(liaison),
                word.is_doubtful,
            )
            for (word, _, _, liaison, *_), lacks in zip(self._placed, self._lacking, strict=True)
        ]
        return pd.DataFrame(rows, columns=list(_COLUMN_TYPES)).astype(_COLUMN_TYPES)

    def __repr__(self) -> str:
        return f"<Analysis of {len(self._placed)} words, {self.decodable:.0%} decodable>"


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
