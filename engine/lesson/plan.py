"""The slides of one spelling, in order."""

import random
from dataclasses import replace
from functools import lru_cache

from engine.errors import require_choice
from engine.lesson import hearing, marking, reading, seeing
from engine.lesson.slides import Said, Slide
from engine.phonics import spelling_lessons
from engine.reading import key_words
from engine.reading.decodable import Knowledge
from engine.reading.progression import Progression
from engine.texts import phrase

_MOST_LETTERS_TO_SPOT = 2


def knowledge_at(method: Progression, label: str) -> Knowledge:
    """What the class knows on the day of this spelling: nothing that comes later, even in the same week."""
    method = method.at(label)
    known = method.knowledge
    order = list(method.by_period)
    return replace(known, labels=(known.labels or frozenset()) - set(order[order.index(label) + 1 :]))


@lru_cache(maxsize=32)
def slides(label: str, known: Knowledge) -> tuple[Slide, ...]:
    """Always the same for one spelling and one knowledge. A step with nothing to show is skipped."""
    require_choice("spelling", label, spelling_lessons.lessons())
    rng = random.Random(label)
    syllables = reading.syllables(label, known)
    words = reading.words(label, known)
    letters = spelling_lessons.letters_of(label)
    is_an_ending = label.startswith("-")
    is_worth_spotting = len(letters) <= _MOST_LETTERS_TO_SPOT and not is_an_ending and not marking.is_silent(label)

    found = list(hearing.slides(label, rng))
    found.append(seeing.see(label, known, reading.word_card(words[0], label, known) if words else None))
    if len(key_words.letter_forms(label)) == 1 and (is_worth_spotting or not words):
        found.append(seeing.spot(label, rng))
    if not words:
        found += seeing.spot_in_words(label, known)
    found += reading.blends(label, known, syllables, words)
    found += reading.chorus(label, known, syllables, words)
    if not syllables and not words:
        found.append(Slide("copy", opening=(Said(phrase("spoken.on_slate").fr),)))
    found += reading.dictations(label, known, syllables, words)
    return tuple(found)
