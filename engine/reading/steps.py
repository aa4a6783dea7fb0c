"""Whether a child reads syllables, words or sentences."""

from collections.abc import Iterable
from itertools import groupby
from typing import Literal, NamedTuple

Step = Literal["syllable", "word", "sentence"]
STEPS: tuple[Step, ...] = ("syllable", "word", "sentence")
# Up after this many in a row alone; down after this many of the last three were missed or not answered.
_TO_RISE, _TO_FALL = 4, 2


class Try(NamedTuple):
    step: str
    item: str
    result: str


class Standing(NamedTuple):
    """`recent` holds the latest results at this step. A `fixed` step is the teacher's choice."""

    step: Step = "word"
    recent: tuple[str, ...] = ()
    fixed: bool = False

    def after(self, tries: Iterable[Try]) -> "Standing":
        """Only the first try at an item counts."""
        at, recent = STEPS.index(self.step), self.recent
        for (step, _), same in groupby(() if self.fixed else tries, key=lambda one: (one.step, one.item)):
            result = next(same).result
            # An easier item, given for want of others, can only show that the step is too hard.
            if step in STEPS and (step == STEPS[at] or (STEPS.index(step) < at) == (result != "alone")):
                recent = (*recent, result)[-_TO_RISE:]
            if recent == ("alone",) * _TO_RISE and at + 1 < len(STEPS):
                at, recent = at + 1, ()
            elif sum(one in ("missed", "no answer") for one in recent[-3:]) >= _TO_FALL and at:
                at, recent = at - 1, ()
        return self._replace(step=STEPS[at], recent=recent)


def to_review(tries: Iterable[Try]) -> list[Try]:
    """The items whose latest first try was missed or not answered."""
    latest = {item: next(same) for item, same in groupby(tries, key=lambda one: one.item)}
    return [one for one in latest.values() if one.item and one.result in ("missed", "no answer")]
