"""How hard a child's own practice is. Each right answer raises the level a little, and each miss lowers it more."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.activity import Attempt
from engine.reading.steps import Step


class Rung(NamedTuple):
    """`longest` is in graphemes for a syllable, and in letters for a word."""

    step: Step
    options: int
    longest: int | None = None


RUNGS = {
    1: Rung("syllable", 2, 2),
    2: Rung("syllable", 3, 2),
    3: Rung("syllable", 4),
    4: Rung("word", 3, 4),
    5: Rung("word", 4, 6),
    6: Rung("word", 4),
    7: Rung("sentence", 4),
}
FIRST_RUNG_OF_WORDS = 4
# A level's whole part is its rung. Under 1, even the first rung is too hard.
FIRST_LEVEL = 2.5
_LOWEST, _HIGHEST = 0.0, max(RUNGS) + 0.99
# The level settles where these balance: at 80% of right answers.
_UP, _DOWN = 0.15, 0.6
# A newcomer's first answers move it this many times as far.
_FIRST_STRIDES = (4,) * 10 + (2,) * 10
# An easy item says nothing of the rungs far above it.
_MOST_RUNGS_ABOVE_THE_ITEM = 2


def rungs_of(step: str) -> list[int]:
    return [number for number, rung in RUNGS.items() if rung.step == step]


def rung_at(level: float) -> int:
    return max(min(RUNGS), int(level))


def levels(attempts: Iterable[Attempt]) -> list[float]:
    """After each of a child's answers in their own practice, in one skill. Other attempts are passed over."""
    found: list[float] = []
    for attempt in attempts:
        if not attempt.rung:
            continue
        level = found[-1] if found else attempt.rung + 0.5
        stride = _FIRST_STRIDES[len(found)] if len(found) < len(_FIRST_STRIDES) else 1
        if attempt.result == "alone":
            ceiling = min(_HIGHEST, attempt.rung + _MOST_RUNGS_ABOVE_THE_ITEM + 0.99)
            found.append(max(level, min(ceiling, level + _UP * stride)))
        else:
            found.append(max(_LOWEST, level - _DOWN * min(stride, 2)))
    return found
