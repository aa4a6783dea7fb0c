"""The first step: hear the sound in a few pictures, and find it in others. Nothing is written."""

import random
import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from engine.exercises import heard
from engine.lesson import marking
from engine.lesson.slides import Card, Said, Slide, naming
from engine.phonics import spelling_lessons
from engine.phonics.search import Word
from engine.phonics.sounds import sound_named
from engine.reading import key_words
from engine.texts import phrase

_EXAMPLES = 3
_ROUNDS = 3
_CHOICES = 3
_MOST_SYLLABLES = 3


class Sound(NamedTuple):
    """What the voice is given to say it alone, and patterns as in content/sounds.tsv."""

    name: str
    clear: str
    lenient: str
    misleading: str


@cache
def sound_of(label: str) -> Sound | None:
    """None if it is silent, or has no one sound that can be said alone, as with x."""
    letters = spelling_lessons.letters_of(label)
    if name := spelling_lessons.lessons()[label].sound:
        sound = sound_named(name)
        return Sound(name, sound.clear, sound.lenient, sound.misleading)
    word = key_words.key_word(label)
    if word and len(letters) > 1 and letters.isalpha() and key_words.holds(letters, label):
        sounds = re.escape(marking.of_the_spelling(word.word, label)[0].sounds)
        if sounds and heard.is_said_one_way(letters):
            return Sound(letters, sounds, f"[{sounds}]", letters)
    return None


def _nouns() -> list[Word]:
    return [word for word in key_words.pictured_words() if word.pos == "NOM" and len(word.syllables) <= _MOST_SYLLABLES]


def _sayable(words: Iterable[Word]) -> Iterator[Word]:
    return (word for word in words if heard.is_said_one_way(word.word))


@cache
def examples(label: str) -> tuple[Word, ...]:
    """Pictured words with the sound, the key word first. Other spellings of the sound make up the number."""
    sound = sound_of(label)
    if sound is None:
        return ()

    def is_spelt_so(word: Word) -> bool:
        if not key_words.holds(word.word, label):
            return False
        return any(re.search(sound.lenient, span.sounds) for span in marking.of_the_spelling(word.word, label))

    def is_clear(word: Word) -> bool:
        # To a beginner the a of "roi" is no clear-cut a.
        return re.search(f"(?<!w){sound.clear}", word.sounds) is not None

    def rank(word: Word) -> tuple[bool, bool, int, bool]:
        is_an_example = is_spelt_so(word)
        starts_with_it = is_an_example and re.match(sound.lenient, word.sounds) is not None
        return not is_an_example, not is_clear(word), word.level, not starts_with_it

    found = [word for word in _nouns() if re.search(sound.lenient, word.sounds)]
    ranked = sorted((word for word in found if is_clear(word) or is_spelt_so(word)), key=rank)
    by_sounds: dict[str, Word] = {}
    for word in filter(None, (key_words.key_word(label), *ranked)):
        by_sounds.setdefault(word.sounds, word)
    return tuple(islice(_sayable(by_sounds.values()), _EXAMPLES + _ROUNDS))


def _without(sound: Sound, rng: random.Random) -> Iterator[Word]:
    """The most familiar words that have neither the sound, nor letters that would make a child expect it."""
    found = [
        word
        for word in _nouns()
        if not word.level and not re.search(sound.lenient, word.sounds) and not re.search(sound.misleading, word.word)
    ]
    return _sayable(rng.sample(found, len(found)))


def slides(label: str, rng: random.Random) -> Iterator[Slide]:
    sound = sound_of(label)
    words = examples(label)
    if sound is None or not words:
        return
    cards = tuple(Card(word.word, is_pictured=True) for word in words[:_EXAMPLES])
    yield Slide("hear", cards, (Said(sound.name), Said(phrase("spoken.as_in").fr), *naming(cards)))
    others = _without(sound, rng)
    for word, place in zip(words[_EXAMPLES:], rng.sample(range(_CHOICES), _CHOICES), strict=False):
        choices = [Card(other.word, is_pictured=True) for other in islice(others, _CHOICES - 1)]
        choices.insert(place, Card(word.word, is_pictured=True, is_an_answer=True))
        question = (Said(sound.name), Said(phrase("spoken.anywhere").fr), *naming(tuple(choices)))
        yield Slide("find", tuple(choices), question, ((Said(word.word, place), Said(sound.name)),))
