"""Which words go on paper: clear-cut ones, shared fairly among the sounds of a set."""

import math
import random
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, combinations, islice

from engine.exercises import speech_words
from engine.exercises.assignment import Assignment
from engine.phonics import codes, naming, pairs
from engine.phonics.naming import Item
from engine.phonics.own import OwnWords
from engine.phonics.search import Word
from engine.phonics.sets import PhonemeCard
from engine.phonics.sounds import sound_named
from engine.therapy import patient_material

_MOST_BOXES = 5
# On a listening sheet, this many words have the sound for each one that lacks it.
_HAVING_PER_LACKING = 3
# A patient's pictures that lack a sound are found through these, one of which most words hold.
_COMMON_VOWELS = ("a", "i", "o", "ou", "on")


def from_set(cards: Sequence[PhonemeCard], level: str, own: OwnWords) -> list[Item]:
    """Pictured words, the simplest first. A word for one of two confused sounds does not hold the other."""

    def pile(card: PhonemeCard, place: str) -> list[Item]:
        others = naming.rivals(cards, card.sound)
        found = naming.pile(card.sound, place, level, own)
        return [item for item in found if not any(naming.may_have(item.word, other) for other in others)]

    def hardness(item: Item) -> tuple[bool, bool]:
        _, clusters, *_ = naming.difficulty(item.word, item.sound)
        return clusters > 0, len(item.by_syllable) > naming.SYLLABLES_IN_A_SHORT_WORD

    mixed = naming.in_turn(naming.in_turn(pile(card, place) for place in naming.places(card)) for card in cards)
    return naming.distinct(sorted(mixed, key=hardness))


def _is_written_where_it_is_heard(item: Item) -> bool:
    """Not so in *taxi*, whose [k] ends the first spoken syllable while its x starts the second written one."""
    is_marked = [run.role == "sound" for run in item.letters for _ in run.text]
    ends = list(accumulate(map(len, item.word.syllables)))
    written = [any(is_marked[start:end]) for start, end in zip([0, *ends], ends, strict=False)]
    heard = item.by_syllable
    return len(written) == len(heard) and all(written[at] for at, is_heard in enumerate(heard) if is_heard)


def has_one_answer(word: Word, sound: str) -> bool:
    """Whether everyone would cross the same boxes, and the key's letters would agree with them.

    So there is no sound that is there by tolerance, and no e that some drop.
    """
    taught = naming.as_taught(sound)
    item = naming.item(word, sound)
    boxes = item.by_syllable
    clear = len(re.findall(taught.clear, word.sounds))
    straddles_syllables = sum(boxes) > clear
    doubtful = len(re.findall(taught.lenient, word.sounds)) != clear or codes.DROPPED_E in word.sounds
    return not (straddles_syllables or doubtful) and len(boxes) <= _MOST_BOXES and _is_written_where_it_is_heard(item)


def _questions(sound: str, found: Iterable[Item], others: Iterable[Word], count: int, own: OwnWords) -> list[Item]:
    """`count` pictures at most. Three in four are `found` with the sound, and the fourth is one of the `others`."""
    having = [item._replace(position="anywhere") for item in found if has_one_answer(item.word, sound)]
    # One box is no question.
    having.sort(key=lambda item: len(item.by_syllable) == 1)
    having = naming.distinct(having)[: count - count // (_HAVING_PER_LACKING + 1)]
    lacking = (word for word in others if not naming.may_have(word, sound) and has_one_answer(word, sound))
    wanted = min(count - len(having), math.ceil(len(having) / _HAVING_PER_LACKING))
    return having + [naming.item(word, sound, own=own) for word in islice(lacking, wanted)]


def _confusable_first(words: Sequence[Word], sound: str, confused_with: Sequence[str]) -> list[Word]:
    shuffled = random.Random(sound).sample(words, len(words))
    return sorted(
        shuffled, key=lambda word: (not any(naming.has(word, other) for other in confused_with), word.pos != "NOM")
    )


def to_listen_for(cards: Sequence[PhonemeCard], level: str, count: int, own: OwnWords) -> list[Item]:
    """For each sound in turn, `count` pictures. One in four lacks it, and has a sound confused with it if one can."""
    items = []
    pictured = naming.with_pictures(None, level, own)
    for card in cards:
        found = naming.in_turn(naming.pile(card.sound, place, level, own) for place in naming.places(card))
        others = _confusable_first(pictured, card.sound, naming.rivals(cards, card.sound))
        items += _questions(card.sound, found, others, count, own)
    return items


def for_a_patient_to_listen_for(cards: Sequence[PhonemeCard], assignment: Assignment, count: int) -> list[Item]:
    """The pictures that lack the sound keep to the patient's targets too."""
    vowels = tuple(PhonemeCard(vowel) for vowel in _COMMON_VOWELS if vowel not in assignment.avoid)
    suitable = [item.word for item in patient_material.words(replace(assignment, cards=vowels))]
    items = []
    for card in cards:
        found = naming.in_turn(speech_words.pile(assignment, card.sound, place) for place in naming.places(card))
        others = _confusable_first(suitable, card.sound, speech_words.substitutes(assignment, card.sound))
        items += _questions(card.sound, found, others, count, assignment.own)
    return items


def minimal_pairs(cards: Sequence[PhonemeCard], level: str, own: OwnWords) -> list[tuple[Item, Item]]:
    piles = []
    for card, other in combinations(cards, 2):
        if sound_named(card.sound).lenient != sound_named(other.sound).lenient:
            found = (
                (naming.paired(word, card.sound, "anywhere", own), naming.paired(partner, other.sound, "anywhere", own))
                for place in naming.places(card)
                for word, partner in pairs.find_pairs(card.sound, other.sound, place, level, tuple(own.pictures))
            )
            piles.append(list(dict.fromkeys(found)))
    return sorted(naming.in_turn(piles), key=lambda pair: sum(not item.picture for item in pair))
