"""The class's bomb. The fuse burns, and each right answer gives some of it back.

A right answer is worth more in a class that answers slowly or has few tablets, so that the fuse follows the share of
right answers and not the speed. It burns faster while it is long, so that a good round still ends near the bomb.
"""

import math
from dataclasses import dataclass, replace
from typing import Literal

SECONDS = 180
# The share of right answers that holds the fuse still, when it is about to end and when it is whole.
_HOLDS_THE_END, _HOLDS_THE_WHOLE = 0.58, 1.4
# With no right answer at all, this much of the fuse burns each second, times the share that would hold it.
_SPEED = 0.025
# The class's pace is taken over about this long. Until it has one, a child is taken to answer this often.
_SECONDS_OF_PACE, _SECONDS_FOR_AN_ANSWER = 20, 8
# A class that is slower than this is not trying, and its answers are worth no more for it.
_MOST_SECONDS_FOR_AN_ANSWER = 25

Phase = Literal["ready", "burning", "won", "lost"]


@dataclass(frozen=True)
class Round:
    """`fuse` is what is left of it, from 0 to 1. `pace` is the class's, in answers a second."""

    phase: Phase = "ready"
    calm: bool = False
    seconds: float = 0
    fuse: float = 1
    right: int = 0
    pace: float = 0

    @property
    def burning_rate(self) -> float:
        if self.phase != "burning" or self.calm:
            return 0
        return _SPEED * (_HOLDS_THE_END + (_HOLDS_THE_WHOLE - _HOLDS_THE_END) * self.fuse)

    def after(self, seconds: float) -> "Round":
        """For a second or so at a time."""
        if self.phase != "burning":
            return self
        seconds = min(seconds, SECONDS - self.seconds)
        later = replace(
            self,
            seconds=self.seconds + seconds,
            fuse=max(0, self.fuse - self.burning_rate * seconds),
            pace=self.pace * math.exp(-seconds / _SECONDS_OF_PACE),
        )
        if later.fuse == 0:
            return replace(later, phase="lost")
        return replace(later, phase="won") if later.seconds >= SECONDS else later

    def answered(self, is_right: bool, children: int) -> "Round":
        """By one of so many children. A rushed answer must not come here: it neither helps nor harms."""
        if self.phase != "burning":
            return self
        pace = self.pace + 1 / _SECONDS_OF_PACE
        given_back = _SPEED / max(pace, children / _MOST_SECONDS_FOR_AN_ANSWER) if is_right else 0
        return replace(self, pace=pace, right=self.right + is_right, fuse=min(1, self.fuse + given_back))


def lit(children: int, calm: bool) -> Round:
    return Round("burning", calm, pace=children / _SECONDS_FOR_AN_ANSWER)
