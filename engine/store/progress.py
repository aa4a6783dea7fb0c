"""How children are doing on each sound."""

import datetime
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.store.database import Database
from engine.store.tallies import monday
from engine.texts import text

# A sound is put forward only on this many attempts, and when fewer than this share were right without help.
ENOUGH_ATTEMPTS = 5
MASTERED = 0.8
_SUMS = "sum(alone), sum(helped), sum(missed), sum(seconds)"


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


def _where(children: Sequence[int], since: datetime.date | None) -> tuple[str, list[object]]:
    marks = ", ".join("?" * len(children))
    return f"FROM tallies WHERE child_id IN ({marks}) AND week >= ?", [*children, monday(since) if since else ""]


def measure(database: Database, children: Sequence[int], since: datetime.date | None) -> Progress:
    where, parameters = _where(children, since)
    places = database.rows(f"SELECT sound, position, {_SUMS} {where} GROUP BY sound, position", parameters)
    weeks = database.rows(f"SELECT week, {_SUMS} {where} GROUP BY week ORDER BY week", parameters)
    return Progress(
        {(sound, position): Tally(*sums) for sound, position, *sums in places},
        {week: Tally(*sums) for week, *sums in weeks},
    )


def by_child(database: Database, children: Sequence[int], since: datetime.date | None) -> dict[int, Tally]:
    where, parameters = _where(children, since)
    return {
        child: Tally(*sums)
        for child, *sums in database.rows(f"SELECT child_id, {_SUMS} {where} GROUP BY 1", parameters)
    }


def export_rows(
    database: Database, children: dict[int, str], since: datetime.date | None, language: str
) -> Iterator[list[object]]:
    """A header, then one row for each child, week, sound and position."""
    titles = ("child", "week", "sound", "position", "attempts", "alone", "helped", "missed", "success", "pace")
    yield [text(f"progress.{title}", language) for title in titles]
    where, parameters = _where(list(children), since)
    columns = "child_id, week, sound, position, alone, helped, missed, seconds"
    for child, week, sound, position, *counts in database.rows(f"SELECT {columns} {where}", parameters):
        tally, place = Tally(*counts), text(f"position.{position}", language)
        day = datetime.date.fromisoformat(week)
        yield [children[child], day, sound, place, tally.attempts, *tally[:3], tally.success, tally.pace]
