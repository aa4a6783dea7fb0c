"""Answers that came too fast to have been read."""

from collections.abc import Sequence

from engine.practice.asked import Answered

_SECONDS_TO_READ, _SECONDS_FOR_EACH_OTHER_TILE, _MOST_SECONDS = 1.0, 0.25, 2.0
# A child is only tapping when this many of their latest answers were hasty misses.
_HASTY_MISSES, _AMONG = 2, 5


def _hasty_misses(answers: Sequence[Answered]) -> int:
    return sum(answered.attempt.result == "rushed" and not answered.is_right for answered in answers[-_AMONG:])


def result(is_right: bool, seconds: float | None, tiles: int, before: Sequence[Answered]) -> str:
    """A quick right answer counts, unless it comes among quick wrong ones. Untimed, no answer is rushed."""
    needed = min(_MOST_SECONDS, _SECONDS_TO_READ + _SECONDS_FOR_EACH_OTHER_TILE * max(0, tiles - 1))
    is_hasty = seconds is not None and seconds < needed
    if is_hasty and (not is_right or _hasty_misses(before)):
        return "rushed"
    return "alone" if is_right else "missed"


def is_tapping(answers: Sequence[Answered]) -> bool:
    return _hasty_misses(answers) >= _HASTY_MISSES
