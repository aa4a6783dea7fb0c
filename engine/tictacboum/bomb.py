"""Chronos's count and the bomb cards."""

from dataclasses import dataclass, replace
from typing import Self

GRACE_SECONDS = 3
# A child with extra time gets this many seconds for each second of the count.
EXTRA_TIME = 2


@dataclass(frozen=True)
class Bomb:
    """`explosion` is the secret place of the explosion card in the pile, from 1.

    `count` is how far Chronos has counted, and `held` how long the active player has had the bomb.
    """

    explosion: int = 0
    turned: int = 0
    count: float = 0
    held: float = 0

    def explodes_in(self, length: int, slowness: int) -> float:
        """A burnt-out fuse waits until its holder has had the bomb for the grace time."""
        fuse = (self.explosion - self.turned) * length - self.count
        return max(fuse * slowness, GRACE_SECONDS * slowness - self.held, 0)

    def burn(self, seconds: float, length: int, slowness: int) -> Self:
        count = self.count + seconds / slowness
        fuses = min(int(count // length), self.explosion - 1 - self.turned)
        count = min(count - fuses * length, length)
        return replace(self, turned=self.turned + fuses, count=count, held=self.held + seconds)

    def passed(self, restart: bool) -> Self:
        return replace(self, held=0, count=0 if restart else self.count)
