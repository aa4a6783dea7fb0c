"""The second step: see the letters with their key word, and spot them among others."""

import random
import re
from collections.abc import Iterator
from itertools import islice

from engine.exercises import decoys, heard
from engine.lesson import hearing, marking
from engine.lesson.slides import Card, Said, Slide, naming
from engine.phonics import spelling_lessons, typed_text
from engine.reading import key_words
from engine.reading.decodable import Knowledge
from engine.texts import phrase

_TO_SPOT = 4
_AMONG = 8
_WORDS = 3
_ODD_VOWELS = re.compile("ï|oo")
# In print, it cannot be told from a small l.
_UNCLEAR_CAPITAL = "I"


def _pictured(word: str, label: str, known: Knowledge) -> Card:
    return Card(word, marking.cut_at(word, (), label, known), is_pictured=True)


def see(label: str, known: Knowledge, example: Card | None) -> Slide:
    """The `example`, which the class can read, stands in where there is no key word."""
    word = key_words.key_word(label)
    if word is None:
        return Slide("see", (example,) if example else ())
    sound = hearing.sound_of(label)
    said = [Said(sound.name)] if sound else []
    if heard.is_said_one_way(word.word):
        said += [Said(phrase("spoken.as_in").fr), Said(word.word, 0)]
    return Slide("see", (_pictured(word.word, label, known),), tuple(said))


def _others(letters: str, rng: random.Random) -> list[str]:
    """Letters of other lessons: first those that children take for these, then the most alike."""
    close = decoys.close_spellings().get(letters, [])
    every = {forms.small for label in spelling_lessons.lessons() for forms in key_words.letter_forms(label)}
    found = sorted(other for other in every if letters not in other)
    rng.shuffle(found)

    def rank(other: str) -> tuple[int, bool, bool]:
        shares_a_letter = bool(set(typed_text.unaccented(letters)) & set(typed_text.unaccented(other)))
        return abs(len(other) - len(letters)), other not in close, not shares_a_letter

    return sorted(found, key=rank)[:_AMONG]


def spot(label: str, rng: random.Random) -> Slide:
    """A lone letter is there in capitals too."""
    forms = key_words.letter_forms(label)[0]
    ours, others = [forms.small] * _TO_SPOT, _others(forms.small, rng)
    if len(forms.small) == 1:
        ours[-1] = forms.capitals
        others[-2:] = [other if other.upper() == _UNCLEAR_CAPITAL else other.upper() for other in others[-2:]]
    cards = [*(Card(text, is_an_answer=True) for text in ours), *map(Card, others)]
    rng.shuffle(cards)
    return Slide("spot", tuple(cards), answers=((),))


def spot_in_words(label: str, known: Knowledge) -> Iterator[Slide]:
    """For a class that reads no word yet: the voice says them, and the class only looks for the letters."""
    letters = spelling_lessons.letters_of(label)

    def is_plain_to_see(word: str) -> bool:
        """Unlike "maman", whose second a is part of another spelling, or "ail", which looks as if its a were."""
        if not key_words.holds(word, label) or word.count(letters) != len(marking.of_the_spelling(word, label)):
            return False
        is_letter_by_letter = all(len(span.letters) == 1 or span.letters == letters for span in marking.graphemes(word))
        return is_letter_by_letter and not _ODD_VOWELS.search(word) and heard.is_said_one_way(word)

    familiar = (word.word for word in key_words.pictured_words() if not word.level and len(word.syllables) > 1)
    words = islice(filter(is_plain_to_see, familiar), _WORDS)
    if cards := tuple(_pictured(word, label, known) for word in words):
        yield Slide("spot_in_words", cards, naming(cards), (naming(cards),))
