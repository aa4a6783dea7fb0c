"""A missed item comes back once, a little later, and then on another day until it is right."""

import datetime
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine.activity import Attempt
from engine.learning.history import FAILED, Dated

# A missed item waits for this many others.
OTHERS_BETWEEN = 3
RETURNS_IN_A_DAY = 1


class Debt(NamedTuple):
    """The first `miss` of the last day on which an item was tried, and how often it came back that day."""

    day: datetime.date
    miss: Attempt
    returns: int = 0

    def is_due(self, today: datetime.date) -> bool:
        return self.day < today or self.returns < RETURNS_IN_A_DAY


def debts(first_answers: Iterable[Dated]) -> list[Debt]:
    """Of one child in one skill, the oldest first. A right answer on a later day settles one."""
    owed: dict[str, Debt] = {}
    for day, attempt in first_answers:
        debt = owed.get(attempt.item)
        if debt and debt.day == day:
            owed[attempt.item] = debt._replace(returns=debt.returns + 1)
            continue
        owed.pop(attempt.item, None)
        if attempt.item and attempt.result in FAILED:
            owed[attempt.item] = Debt(day, attempt)
    return list(owed.values())


def still_to_return(todays_answers: Iterable[Attempt]) -> list[Attempt]:
    """The misses of one child that have not yet come back today."""
    any_day = datetime.date.min
    return [debt.miss for debt in debts(Dated(any_day, attempt) for attempt in todays_answers) if debt.is_due(any_day)]


def times_returned(todays_answers: Sequence[Attempt]) -> int:
    """How often the item of the last of these answers has come back, if it was missed today."""
    last = todays_answers[-1]
    of_this_item = (attempt for attempt in todays_answers if (attempt.skill, attempt.item) == (last.skill, last.item))
    return sum(debt.returns for debt in debts(Dated(datetime.date.min, attempt) for attempt in of_this_item))


def has_waited(item: str, asked: Sequence[Attempt]) -> bool:
    """`asked` holds what everyone in the game was asked, in order."""
    return all(attempt.item != item for attempt in asked[-OTHERS_BETWEEN:])
