"""How children are doing on each sound."""

import datetime
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from engine.texts import text

# A sound is put forward only on this many attempts, and when fewer than this share were right without help.
ENOUGH_ATTEMPTS = 5
MASTERED = 0.8


class Tally(NamedTuple):
    alone: int = 0
    helped: int = 0
    missed: int = 0
    seconds: float = 0

    @property
    def attempts(self) -> int:
        return self.alone + self.helped + self.missed

    @property
    def success(self) -> int:
        """The percentage that was right without help."""
        return round(100 * self.alone / self.attempts) if self.attempts else 0

    @property
    def pace(self) -> float | None:
        """The mean seconds for a good answer."""
        return round(self.seconds / (self.alone + self.helped), 1) if self.alone + self.helped else None


def total(tallies: Iterable[Tally]) -> Tally:
    return Tally(*map(sum, zip(*tallies, strict=True)))


@dataclass(frozen=True)
class Progress:
    by_place: dict[tuple[str, str], Tally]
    by_week: dict[str, Tally]

    @property
    def overall(self) -> Tally:
        return total(self.by_week.values())

    @property
    def by_sound(self) -> dict[str, Tally]:
        """The weakest first."""
        sounds = {
            sound: total(t for (other, _), t in self.by_place.items() if other == sound) for sound, _ in self.by_place
        }
        return dict(sorted(sounds.items(), key=lambda pair: (pair[1].success, -pair[1].attempts)))

    @property
    def to_work_on(self) -> dict[str, Tally]:
        weak = [
            (s, t) for s, t in self.by_sound.items() if t.attempts >= ENOUGH_ATTEMPTS and t.success < 100 * MASTERED
        ]
        return dict(weak[:4])


def export_rows(weekly: Iterable[tuple[str, datetime.date, str, str, Tally]], language: str) -> Iterator[list[object]]:
    """A header, then one row for each child, week, sound and position."""
    titles = ("child", "week", "sound", "position", "attempts", "alone", "helped", "missed", "success", "pace")
    yield [text(f"progress.{title}", language) for title in titles]
    for child, week, sound, position, tally in weekly:
        place = text(f"position.{position}", language)
        yield [child, week, sound, place, tally.attempts, *tally[:3], tally.success, tally.pace]
