"""A child's attempts, as the learner reads them."""

import datetime
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.activity import Attempt

FAILED = ("missed", "no answer", "noted")


class Dated(NamedTuple):
    day: datetime.date
    attempt: Attempt


class Totals(NamedTuple):
    """A child's answers on one spelling, over some weeks."""

    right: int
    slips: int
    last_day: datetime.date


def is_a_first_answer(attempt: Attempt, before: Attempt | None) -> bool:
    """Only the first answer to a prompt counts. Games of earlier releases recorded the later ones too."""
    return not (attempt.retry and before is not None and before.item != "" and before.item == attempt.item)


def first_answers(history: Iterable[Dated]) -> Iterator[Dated]:
    """A rushed answer is none."""
    before = None
    for dated in history:
        if dated.attempt.result != "rushed" and is_a_first_answer(dated.attempt, before):
            yield dated
        before = dated.attempt
