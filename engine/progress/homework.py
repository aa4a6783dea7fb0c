"""What a patient takes home: words already said right, and listening.

A parent cannot correct a sound that is not there yet, so a missed word is on no page unless the therapist adds it.
"""

from collections.abc import Collection
from dataclasses import dataclass

from engine.exercises import speech_words
from engine.exercises.assignment import Assignment
from engine.phonics import naming
from engine.phonics.naming import Item
from engine.progress.visits import History
from engine.therapy import patient_material
from engine.therapy.patient_material import Pair

# What fits on one page to say, and on one to listen to.
_MOST_TO_SAY = 12
_MOST_TO_HEAR = 8
_MOST_PAIRS = 6


@dataclass(frozen=True)
class Homework:
    """`said_right` and `missed` have the latest word first. `added` are those of `missed` that go home."""

    said_right: list[Item]
    missed: list[Item]
    added: list[Item]
    to_hear: list[Item]
    pairs: list[Pair]

    @property
    def to_say(self) -> list[Item]:
        """Every word that she added, and as many said right as fill the page."""
        room = max(0, _MOST_TO_SAY - len(self.added))
        return self.said_right[:room] + self.added

    @property
    def left_over(self) -> list[Item]:
        """The words said right for which the page has no room."""
        return [item for item in self.said_right if item not in self.to_say]

    @property
    def is_empty(self) -> bool:
        return not (self.to_say or self.to_hear or self.pairs)


def _last_tries(history: History, assignment: Assignment) -> list[tuple[Item, bool]]:
    """Each word of today's targets that was tried, the latest first, and whether it was right alone all that day."""
    on_target = {
        (item.word.word, sound, place): item
        for (sound, place), pile in speech_words.piles(assignment).items()
        for item in pile
    }
    not_right = {(row.day, row.item) for row in history.rows if row.skill == "saying" and row.result != "alone"}
    tries = []
    for row in reversed(history.rows):
        is_right = row.result == "alone"
        # To say a word's syllable is not yet to say the word.
        if row.skill != "saying" or (row.step == "syllable" and is_right):
            continue
        if item := on_target.pop((row.item, row.sound, row.position), None):
            tries.append((item, (row.day, row.item) not in not_right))
    return tries


def plan(history: History, assignment: Assignment, added: Collection[str]) -> Homework:
    """A word goes by its last day. One said with help counts as missed, and so does one missed for any target."""
    tries = _last_tries(history, assignment)
    missed = {item.word.word: item for item, is_right in tries if not is_right}
    said_right = naming.distinct(item for item, _ in tries if item.word.word not in missed)
    kept_back = missed.keys() - set(added)
    # One page asks the child to say a word, and the other not to, so no word is on both.
    tried = {item.word.word for item, _ in tries}
    to_hear = [item for item in patient_material.words(assignment) if item.word.word not in tried]
    pairs = [
        pair
        for pair in patient_material.pairs(assignment, assignment.cards)
        if kept_back.isdisjoint(item.word.word for item in pair)
    ]
    going_home = [item for word, item in missed.items() if word in added]
    return Homework(said_right, list(missed.values()), going_home, to_hear[:_MOST_TO_HEAR], pairs[:_MOST_PAIRS])
