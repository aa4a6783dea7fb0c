"""An attempt keeps the finest spelling, such as "am", and is counted under the one that its class teaches."""

from collections.abc import Callable, Iterable
from functools import cache

from engine.activity import Attempt
from engine.phonics import spelling_lessons
from engine.phonics.spelling_lessons import Spelling
from engine.reading import analysis, decodable
from engine.reading.progression import PROGRESSIONS
from engine.store.database import Database

# The spellings that have a place in the order of a child's class. A damaged record has none.
_PLACED = """
SELECT key FROM children JOIN items ON shelf = ? AND items.name = CAST(class_id AS TEXT),
    json_each(CASE WHEN json_valid(body) THEN body ELSE '{}' END, '$.periods')
WHERE children.id = ?
"""


def _labels(attempt: Attempt) -> tuple[Spelling, ...]:
    return (attempt.spelling, *attempt.at_stake, *attempt.held)


def _relabelled(attempt: Attempt, relabel: Callable[[Spelling], Spelling]) -> Attempt:
    def each(labels: Iterable[Spelling]) -> tuple[Spelling, ...]:
        return tuple(dict.fromkeys(map(relabel, labels)))

    return attempt._replace(
        spelling=relabel(attempt.spelling), at_stake=each(attempt.at_stake), held=each(attempt.held)
    )


def finest(attempt: Attempt) -> Attempt:
    """As it is stored. An item that holds both "an" and "am" stays under "an"."""
    finer = spelling_lessons.finer()
    labels = _labels(attempt)
    item = attempt.item.lower()
    if not any(within in labels and spelling_lessons.letters_of(label) in item for label, within in finer.items()):
        return attempt
    graphemes = (grapheme for placed in analysis.place_words(attempt.item) for grapheme in placed.word.graphemes)
    held = [label for grapheme in graphemes for label in decodable.finest(grapheme)]
    instead = {finer[label]: Spelling(label) for label in reversed(held) if label in finer and finer[label] not in held}
    return _relabelled(attempt, lambda label: instead.get(label, label))


class Counting:
    """Reads stored attempts as each child's class teaches today."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._placed = cache(self._read_placed)

    def _read_placed(self, child: int) -> frozenset[str]:
        return frozenset(label for (label,) in self._database.rows(_PLACED, [PROGRESSIONS.shelf, child]))

    def spelling(self, child: int, label: Spelling) -> Spelling:
        return (
            spelling_lessons.counted_under(label, self._placed(child)) if label in spelling_lessons.finer() else label
        )

    def attempt(self, attempt: Attempt) -> Attempt:
        if spelling_lessons.finer().keys().isdisjoint(_labels(attempt)):
            return attempt
        return _relabelled(attempt, lambda label: self.spelling(attempt.child, label))
