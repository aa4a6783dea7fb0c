"""A child's attempts, as the learner reads them."""

import datetime
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.activity import Attempt

FAILED = ("missed", "no answer")


class Dated(NamedTuple):
    day: datetime.date
    attempt: Attempt


def is_a_first_answer(attempt: Attempt, before: Attempt | None) -> bool:
    """Only the first answer to a prompt counts. Games of earlier releases recorded the later ones too."""
    return not (attempt.retry and before is not None and before.item != "" and before.item == attempt.item)


def first_answers(history: Iterable[Dated]) -> Iterator[Dated]:
    before = None
    for dated in history:
        if is_a_first_answer(dated.attempt, before):
            yield dated
        before = dated.attempt
