"""How children are doing on each sound."""

import datetime
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from engine.texts import text

SKILLS = ("reading", "listening", "finding", "saying")
# A percentage is shown, and a sound put forward, only on this many attempts.
ENOUGH_ATTEMPTS = 5
# The share right without help above which nothing needs work.
MASTERED = 0.8


class Tally(NamedTuple):
    """`silent` counts the turns with no answer, which are neither attempts nor mistakes."""

    alone: int = 0
    helped: int = 0
    missed: int = 0
    seconds: float = 0
    silent: int = 0

    @property
    def turns(self) -> int:
        return self.attempts + self.silent

    @property
    def has_a_rate(self) -> bool:
        return self.attempts >= ENOUGH_ATTEMPTS

    @property
    def attempts(self) -> int:
        return self.alone + self.helped + self.missed

    @property
    def success(self) -> int:
        """The percentage that was right without help."""
        return round(100 * self.alone / self.attempts) if self.attempts else 0

    @property
    def pace(self) -> float | None:
        """The mean seconds for a good answer, where answers are timed."""
        return (
            round(self.seconds / (self.alone + self.helped), 1) if self.seconds and self.alone + self.helped else None
        )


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
        cells = [(sound or position, tally) for (sound, position), tally in self.by_place.items()]
        sounds = {sound: total(tally for other, tally in cells if other == sound) for sound in dict(cells)}
        return dict(sorted(sounds.items(), key=lambda pair: (pair[1].success, -pair[1].attempts)))

    @property
    def to_work_on(self) -> dict[str, Tally]:
        weak = [
            (s, t) for s, t in self.by_sound.items() if t.attempts >= ENOUGH_ATTEMPTS and t.success < 100 * MASTERED
        ]
        return dict(weak[:4])


class Fluency(NamedTuple):
    id: str
    child: int
    day: datetime.date
    kind: str
    title: str
    score: int
    missed: str


class Week(NamedTuple):
    """`score` is the mean of the week's fluency readings."""

    child: str
    monday: datetime.date
    skill: str
    sound: str
    position: str
    tally: Tally
    score: float | None


def place_name(position: str, language: str) -> str:
    return position and text(f"position.{position}", language)


def export_rows(weekly: Iterable[Week], language: str) -> Iterator[list[object]]:
    """A header, then one row for each child, week, skill, sound and position."""
    titles = ("child", "week", "sound", "position", "attempts", "alone", "helped", "missed", "success", "pace")
    yield [text(f"progress.{title}", language) for title in (*titles, "skill", "silent", "score")]
    for child, week, skill, sound, position, tally, score in weekly:
        # Finding words is always timed, so there an answer that came at once took 0 seconds.
        pace = 0.0 if tally.pace is None and skill == "finding" and tally.alone + tally.helped else tally.pace
        results = [*tally[:3], tally.success if tally.attempts else None, pace] if score is None else [None] * 5
        added = [text(f"skill.{skill}", language), tally.silent, score and round(score, 1)]
        yield [child, week, sound, place_name(position, language), tally.attempts, *results, *added]
