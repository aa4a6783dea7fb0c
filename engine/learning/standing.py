"""Whether a child reads syllables, words or sentences."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.activity import Attempt
from engine.learning.history import FAILED
from engine.reading.steps import STEPS, Step

# A child goes up a step after this many in a row alone.
_TO_RISE = 4
# They go down after this many failures, among this many of their latest answers.
_TO_FALL, _AMONG = 2, 3


class Standing(NamedTuple):
    """`recent` holds the latest results at this step. A `fixed` step is the teacher's choice."""

    step: Step = "word"
    recent: tuple[str, ...] = ()
    fixed: bool = False

    def _counts(self, attempt: Attempt) -> bool:
        """An easier item can only show that the step is too hard, and a harder one that it is too easy."""
        if attempt.step not in STEPS:
            return False
        difference = STEPS.index(attempt.step) - STEPS.index(self.step)
        was_read_alone = attempt.result == "alone"
        if difference < 0:
            return not was_read_alone
        return difference == 0 or was_read_alone

    def _moved(self, result: str) -> "Standing":
        recent = (*self.recent, result)[-_TO_RISE:]
        place = STEPS.index(self.step)
        if recent == ("alone",) * _TO_RISE and place + 1 < len(STEPS):
            return Standing(STEPS[place + 1])
        if sum(result in FAILED for result in recent[-_AMONG:]) >= _TO_FALL and place > 0:
            return Standing(STEPS[place - 1])
        return Standing(self.step, recent)

    def after(self, first_answers: Iterable[Attempt]) -> "Standing":
        standing = self
        for attempt in first_answers:
            if not self.fixed and standing._counts(attempt):
                standing = standing._moved(attempt.result)
        return standing
