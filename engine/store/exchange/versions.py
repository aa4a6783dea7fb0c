"""Which of two values of one field wins. The answer is the same whichever computer asks."""

from typing import Any, NamedTuple, Self

from engine.store.changes import Stamp, as_text


class Version(NamedTuple):
    """`value` is None for a blank."""

    value: Any
    stamp: Stamp

    @classmethod
    def of(cls, value: Any, stamp: Stamp | None) -> Self:
        return cls(value, stamp or Stamp.undated(value))

    def follows(self, other: "Version") -> bool:
        """Whether it was written in sight of the other, and after it."""
        return self.stamp.has_seen(other.stamp) and not other.stamp.has_seen(self.stamp)


class Settled(NamedTuple):
    """`lost` is the other value, if both were written apart and it is not blank."""

    winner: Version
    lost: Any = None


def _rank(version: Version) -> tuple[float, int, str]:
    """The later first. Of two with no date, the longer has often been added to."""
    text = "" if version.value is None else as_text(version.value)
    return version.stamp.at, len(text), text


def settle(ours: Version, theirs: Version) -> Settled:
    stamp = ours.stamp.joined(theirs.stamp)
    if as_text(ours.value) == as_text(theirs.value) or ours.follows(theirs):
        return Settled(Version(ours.value, stamp))
    if theirs.follows(ours):
        return Settled(Version(theirs.value, stamp))
    loser, winner = sorted((ours, theirs), key=_rank)
    if winner.value is None and not loser.stamp.at:
        # Nothing says which came first, and then a value beats a blank.
        return Settled(Version(loser.value, stamp))
    return Settled(Version(winner.value, stamp), loser.value)
