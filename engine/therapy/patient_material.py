"""The words and the pairs of a patient's visits, each as one list, for whatever goes on paper."""

from collections.abc import Sequence

from engine.exercises import speech_words
from engine.exercises.assignment import Assignment
from engine.phonics import naming
from engine.phonics.naming import Item
from engine.phonics.sets import PhonemeCard

Pair = tuple[Item, Item]


def words(assignment: Assignment) -> list[Item]:
    """Each target in turn, the simplest words first."""
    return naming.distinct(naming.in_turn(speech_words.piles(assignment).values()))


def pairs(assignment: Assignment, cards: Sequence[PhonemeCard]) -> list[Pair]:
    """Each of these targets in turn. A pair that opposes two of them comes once."""
    found: dict[frozenset[str], Pair] = {}
    for pair in naming.in_turn(speech_words.minimal_pairs(assignment, card) for card in cards):
        found.setdefault(frozenset(item.word.word for item in pair), pair)
    return list(found.values())
