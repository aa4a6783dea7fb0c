"""An item's letters, cut into parts, with the lesson's spelling picked out and silent letters told apart."""

import re
from collections.abc import Iterable
from itertools import accumulate, groupby

from engine.exercises import spellings
from engine.exercises.spellings import Span
from engine.lesson.slides import Part
from engine.phonics import spelling_lessons
from engine.phonics.marking import Letters
from engine.reading import analysis, double_consonants, key_words, practising
from engine.reading.decodable import Knowledge

# French sets a space before these signs, and after «.
_SPACE_BETWEEN_WORDS = re.compile(r"(?<!«) (?![?!:;»])")


def graphemes(text: str) -> tuple[Span, ...]:
    return spellings.spans(text, Knowledge.of(spelling_lessons.lessons()))


def of_the_spelling(text: str, label: str, doubles: bool = False) -> list[Span]:
    """The graphemes that practise it."""
    as_read = (grapheme for placed in analysis.place_words(text) for grapheme in placed.word.graphemes)
    return [
        span
        for span, grapheme in zip(graphemes(text), as_read, strict=True)
        if label in practising.spellings([grapheme], doubles)
    ]


def is_silent(label: str) -> bool:
    if spelling_lessons.lessons()[label].sound:
        return False
    word = key_words.key_word(label)
    return word is None or not any(span.sounds for span in of_the_spelling(word.word, label))


def _roles(text: str, label: str, known: Knowledge) -> list[str]:
    roles = ["plain"] * len(text)

    def give(spans: Iterable[Span], role: str) -> None:
        for at in (at for span in spans for at in span.places if text[at].isalpha()):
            roles[at] = role

    ours = of_the_spelling(text, label, known.doubles)
    give((span for span in graphemes(text) if not span.sounds), "silent")
    give((span for span in ours if span.sounds), "sound")
    if is_silent(label):
        give((span for span in ours if not span.sounds), "mute")
    for placed in analysis.place_words(text):
        end = placed.start + len(placed.word.text)
        if placed.makes_a_liaison and roles[end - 1] != "sound":
            roles[end - 1] = "plain"
        if placed.liaison and known.marks_liaisons:
            roles[end] = "liaison"
    return roles


def _cut(text: str, roles: list[str], cuts: Iterable[int]) -> tuple[Part, ...]:
    def part(places: range) -> Part:
        runs = groupby(places, key=roles.__getitem__)
        return tuple(Letters("".join(text[at] for at in run), role) for role, run in runs)

    starts = [0, *cuts]
    return tuple(map(part, map(range, starts, [*starts[1:], len(text)])))


def cut_at(text: str, cuts: Iterable[int], label: str, known: Knowledge) -> tuple[Part, ...]:
    return _cut(text, _roles(text, label, known), cuts)


def by_syllable(word: str, label: str, known: Knowledge) -> tuple[Part, ...]:
    syllables = double_consonants.syllables(analysis.place_words(word)[0].word, known.splits_doubles)
    return cut_at(word, accumulate(map(len, syllables[:-1])), label, known)


def by_word(text: str, label: str, known: Knowledge) -> tuple[Part, ...]:
    """Words that a liaison joins are one part, so that they stay on one line."""
    roles = _roles(text, label, known)
    spaces = (space for space in _SPACE_BETWEEN_WORDS.finditer(text) if roles[space.start()] != "liaison")
    return _cut(text, roles, (space.end() for space in spaces))
