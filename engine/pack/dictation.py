"""Graded dictations: syllables for everyone, then words, then a sentence."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from engine.exercises import spellings
from engine.phonics import codes, spelling_lessons
from engine.reading import analysis, days, materials, picture_work, readable_words
from engine.reading.days import Day
from engine.reading.decodable import Knowledge
from engine.reading.picture_work import ToHear
from engine.reading.steps import STEPS, Step

_COUNTS: dict[Step, int] = {"syllable": 4, "word": 4, "sentence": 1}
_LOOKED_AT: dict[Step, int] = {"syllable": 24, "word": 60, "sentence": 30}
# Enough for each day, and for swaps.
_POOL_IN_DAYS = 5
_SHORTEST_WORD = 3
_UNHEARD_ACCENTS = frozenset("àâîïôûù")
_MOST_TRAPS_IN_A_WORD = 1
# A trap weighs as much as this many more letters to write.
_LETTERS_FOR_A_TRAP = 6


class Dictation(NamedTuple):
    day: Day
    # The items of each grade that has any, the easiest grade first.
    grades: dict[Step, tuple[str, ...]]
    # While few words can be written: words to say, for the child to write the spelling when they hear its sound.
    to_hear: ToHear | None = None


def _is_the_usual_way(label: str) -> bool:
    """A child who hears a sound writes its first spelling. The e of *le* is heard apart from eu."""
    sound = spelling_lessons.lessons()[label].sound
    return bool(sound) and label in (spelling_lessons.first_for(sound), picture_work.sound_of(label))


def traps(item: str, spelling: str, known: Knowledge) -> int:
    """How many of its graphemes the ear cannot give, besides the spelling that is being learnt and sight words."""
    count = 0
    follows_a_vowel = False
    for grapheme in spellings.spans(item, known):
        is_doubled = grapheme.letters[:1] == grapheme.letters[1:2]
        if grapheme.letters == "e" and not grapheme.sounds:
            count += follows_a_vowel
        elif grapheme.spellings and spelling not in grapheme.spellings:
            count += is_doubled or not grapheme.sounds or not all(map(_is_the_usual_way, grapheme.spellings))
        else:
            count += is_doubled and spelling != spelling_lessons.DOUBLES
        count += not _UNHEARD_ACCENTS.isdisjoint(grapheme.letters)
        follows_a_vowel = bool(grapheme.sounds) and grapheme.sounds[-1] in codes.VOWELS
    return count


def _pool(step: Step, spelling: str, known: Knowledge) -> list[str]:
    """The easiest to write first."""
    found = materials.of(step, spelling, known, _LOOKED_AT[step], 0)
    if step == "word":
        # Alone, "roules" and "roule" sound the same.
        base_forms = {word.word for word in readable_words.readable(known, spelling) if word.word == word.lemma}
        words = [word for word in found if len(word) >= _SHORTEST_WORD and not _has_two_readings(word)]
        syllables = _pool("syllable", spelling, known)
        words = [
            word for word in words if word not in syllables and traps(word, spelling, known) <= _MOST_TRAPS_IN_A_WORD
        ]
        words = [word for word in words if word in base_forms] or words
        # One word would come back every day.
        found = tuple(words) if len(words) > 1 else ()
    if step == "syllable":
        found = tuple(item for item in found if not traps(item, spelling, known))
    ranked = sorted(found, key=lambda item: len(item) + _LETTERS_FOR_A_TRAP * traps(item, spelling, known))
    return ranked[: _POOL_IN_DAYS * _COUNTS[step]]


def _has_two_readings(word: str) -> bool:
    return any(placed.word.ambiguous for placed in analysis.place_words(word))


def _days_pool(step: Step, day: Day, by_spelling: Sequence[Sequence[str]]) -> list[str]:
    own = days.in_turn(by_spelling[::-1])
    if step != "syllable" or not own:
        return own
    # In a vowel's week, the vowels before it make up the number.
    earlier = materials.of(step, None, day.known, _LOOKED_AT[step], 0) if len(own) < _COUNTS[step] else ()
    fair = (item for item in earlier if not traps(item, day.spellings[-1], day.known))
    return list(dict.fromkeys((*own, *fair)))[: max(len(own), _COUNTS[step])]


def _dealt(step: Step, week: Sequence[Day], swapped: Sequence[str]) -> list[tuple[str, ...]]:
    shares = [[_pool(step, spelling, day.known) for spelling in day.spellings] for day in week]
    pools = [_days_pool(step, day, by_spelling) for day, by_spelling in zip(week, shares, strict=True)]
    return days.deal(pools, _COUNTS[step], swapped, shares=shares)


def dictations(week: Sequence[Day], swapped: Sequence[str]) -> tuple[Dictation, ...]:
    dealt = {step: _dealt(step, week, swapped) for step in STEPS}
    to_hear = picture_work.to_hear([day.spellings[-1] for day in week], "word", 1, swapped)
    made = []
    for at, day in enumerate(week):
        grades = {step: items[at] for step, items in dealt.items() if items[at]}
        if syllables := grades.get("syllable"):
            # The same few vowels come back every day, but not in one order.
            grades["syllable"] = tuple(sorted(random.Random(at).sample(syllables, len(syllables)), key=len))
        has_little = "sentence" not in grades and len(grades.get("word", ())) < _COUNTS["word"]
        made.append(Dictation(day, grades, to_hear[at] if has_little else None))
    return tuple(made)
