"""Chronos's count and the bomb cards."""

from dataclasses import dataclass, replace
from typing import Annotated, Self

from pydantic import Field

GRACE_SECONDS = 3
# A child with extra time gets this many seconds for each second of the count.
EXTRA_TIME = 2
BOMB_CARDS = 7
SILENT_COUNTS = 1


@dataclass(frozen=True)
class Numbers:
    """The rules' own numbers. A save carries them, so that changing one cannot alter its replay."""

    grace_seconds: Annotated[float, Field(ge=0, le=60)]
    extra_time: Annotated[float, Field(ge=1, le=10)]
    bomb_cards: Annotated[int, Field(ge=1, le=99)]
    # How many counts of silence are "no answer". Format 1 recorded none.
    silent_counts: Annotated[float, Field(ge=0)] | None = None
    # Formats 1 and 2 recorded each try at one prompt, where only the first counts now.
    counts_every_try: bool = False
    # In those formats the fuse also burnt on while a child was helped to read again.
    waits_after_a_misreading: bool = False


def todays_numbers() -> Numbers:
    return Numbers(GRACE_SECONDS, EXTRA_TIME, BOMB_CARDS, SILENT_COUNTS, waits_after_a_misreading=True)


@dataclass(frozen=True)
class Bomb:
    """`explosion` is the secret place of the explosion card in the pile, from 1.

    `count` is how far Chronos has counted, and `held` how long the active player has had the bomb.
    """

    explosion: int = 0
    turned: int = 0
    count: float = 0
    held: float = 0

    def explodes_in(self, length: int, slowness: float, grace: float) -> float:
        """A burnt-out fuse waits until its holder has had the bomb for the grace time."""
        fuse = (self.explosion - self.turned) * length - self.count
        return max(fuse * slowness, grace * slowness - self.held, 0)

    def burn(self, seconds: float, length: int, slowness: float) -> Self:
        count = self.count + seconds / slowness
        fuses = min(int(count // length), self.explosion - 1 - self.turned)
        count = min(count - fuses * length, length)
        return replace(self, turned=self.turned + fuses, count=count, held=self.held + seconds)

    def passed(self, restart: bool) -> Self:
        return replace(self, held=0, count=0 if restart else self.count)
