"""The letters that a child takes for others, in their own practice."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from engine.exercises.exercise import SPELLING_SKILLS
from engine.learning.history import Dated
from engine.phonics.spelling_lessons import NO_SPELLING, Spelling
from engine.texts import text

DAYS_LOOKED_BACK = 30
LEAST_TIMES = 3
# A child who practises daily makes every slip a few times. A confusion is made in at least one answer in this many,
# of those that needed its spelling.
_ONE_ANSWER_IN = 6


class Confusion(NamedTuple):
    """`spelling` is the one that was missed. Letters that changed places, as in "ra" for "ar", have none."""

    taken: str
    right: str
    times: int
    spelling: Spelling = NO_SPELLING

    def worded(self, language: str) -> str:
        taken, right = quoted([self.taken, self.right], language)
        return text("needs.confusion", language, taken=taken, right=right, n=self.times)


def quoted(groups: list[str], language: str) -> list[str]:
    """Several letters, such as "ou" or "on", would be read as a word of the sentence. Single letters stay bare."""
    if all(len(letters) <= 1 for letters in groups):
        return groups
    return [text("needs.quoted", language, letters=letters) for letters in groups]


def from_detail(detail: str, times: int) -> Confusion:
    taken, _, right = detail.partition("/")
    return Confusion(taken, right, times)


def lately(history: Iterable[Dated], today: datetime.date) -> list[Confusion]:
    """Among one child's latest attempts in one skill, the commonest first."""
    first_day = today - datetime.timedelta(DAYS_LOOKED_BACK)
    # Outside practice, `detail` holds other things.
    answers = [
        attempt
        for day, attempt in history
        if attempt.rung and day >= first_day and attempt.skill in SPELLING_SKILLS and attempt.result != "rushed"
    ]
    missed: dict[str, Counter[Spelling]] = defaultdict(Counter)
    for attempt in answers:
        if attempt.result == "missed" and "/" in attempt.detail:
            missed[attempt.detail][attempt.spelling] += 1

    found = []
    for detail, by_spelling in missed.items():
        confusion = from_detail(detail, by_spelling.total())
        if confusion.times < LEAST_TIMES:
            continue
        ((spelling, _),) = by_spelling.most_common(1)
        chances = sum(spelling in attempt.at_stake for attempt in answers)
        if confusion.times * _ONE_ANSWER_IN >= chances:
            is_a_swap = sorted(confusion.taken) == sorted(confusion.right)
            found.append(confusion if is_a_swap else confusion._replace(spelling=spelling))
    return sorted(found, key=lambda confusion: (-confusion.times, confusion.right, confusion.taken))
