"""A patient's results, visit by visit."""

import datetime
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from engine.exercises import registry
from engine.exercises.speech_words import DISTORTED, OMITTED
from engine.phonics.sounds import POSITIONS
from engine.progress.measures import Tally, total
from engine.reading.steps import STEPS
from engine.texts import Phrase, phrase, text

# Hearing comes before saying, and then the steps in their order.
_SKILLS_IN_ORDER = ("listening", "saying")


class Row(NamedTuple):
    day: datetime.date
    skill: str
    sound: str
    position: str
    step: str
    item: str
    result: str
    detail: str
    exercise: str

    @property
    def contrast(self) -> str:
        """The other sound of a pair that was listened to."""
        return self.detail if self.skill == "listening" else ""

    @property
    def target(self) -> Phrase:
        if self.contrast:
            return phrase("visit.contrast", sound=self.sound, other=self.contrast)
        if self.position:
            return phrase("visit.sound_at", sound=self.sound, place=phrase(f"position.{self.position}"))
        return phrase("visit.sound", sound=self.sound)

    @property
    def work(self) -> Phrase:
        """An attempt whose game was too damaged to replay has no exercise."""
        exercise = registry.find(self.exercise)
        if exercise is None:
            return phrase(f"skill.{self.skill}")
        return exercise.title_in_results(self.step)

    @property
    def rank(self) -> tuple[str, int, str, int, int, str]:
        """To sort by, the same in every language: a sound's contrasts, then its positions from the start of a word."""
        has_a_place = not self.contrast and self.position in POSITIONS
        place = POSITIONS.index(self.position) if has_a_place else -1
        skill = _SKILLS_IN_ORDER.index(self.skill) if self.skill in _SKILLS_IN_ORDER else len(_SKILLS_IN_ORDER)
        step = STEPS.index(self.step) if self.step in STEPS else 0
        return self.sound, place, self.contrast, skill, step, self.exercise


class Series(NamedTuple):
    """One kind of work on one target. `by_day` has the oldest visit first."""

    target: Phrase
    work: Phrase
    by_day: dict[datetime.date, Tally]


def _by_day(rows: list[Row]) -> dict[datetime.date, Tally]:
    counts = Counter((row.day, row.result) for row in rows)
    return {day: Tally(counts[day, "alone"], counts[day, "helped"], counts[day, "missed"]) for day, _ in counts}


@dataclass(frozen=True)
class History:
    """The oldest first."""

    rows: list[Row]

    @property
    def days(self) -> list[datetime.date]:
        return list(dict.fromkeys(row.day for row in self.rows))

    def on(self, day: datetime.date) -> "History":
        return History([row for row in self.rows if row.day == day])

    @property
    def substitutions(self) -> list[tuple[tuple[str, str], int]]:
        """A sound and what was said instead, the commonest first."""
        return Counter(
            (row.sound, row.detail) for row in self.rows if row.skill == "saying" and row.detail
        ).most_common()

    @property
    def missed(self) -> list[Row]:
        """Each word that was missed at least once."""
        return list({row.item: row for row in self.rows if row.skill == "saying" and row.result == "missed"}.values())

    @property
    def series(self) -> list[Series]:
        """Those worked on most lately come first."""
        groups: dict[tuple[Phrase, Phrase], list[Row]] = {}
        for row in self.rows:
            groups.setdefault((row.target, row.work), []).append(row)
        ranked = sorted(groups.values(), key=lambda rows: (-rows[-1].day.toordinal(), rows[0].rank))
        return [Series(rows[0].target, rows[0].work, _by_day(rows)) for rows in ranked]

    def table(self, language: str, visits: int) -> list[list[str]]:
        """Over the last `visits`, then over all."""

        def cell(tally: Tally) -> str:
            words = f"{tally.alone}/{tally.attempts}"
            if tally.has_a_rate:
                words += f" · {text('progress.percent', language, n=tally.success)}"
            return f"{words} (+{tally.helped})" if tally.helped else words

        days = self.days[-visits:]
        has_a_total = len(self.days) > 1
        header = [text("visit.target", language), text("visit.work", language), *(f"{day:%d/%m/%y}" for day in days)]
        if has_a_total:
            header.append(text("visit.overall", language))
        rows = [header]
        for target, work, by_day in self.series:
            cells = [cell(by_day[day]) if day in by_day else "" for day in days]
            if has_a_total:
                cells.append(cell(total(by_day.values())))
            rows.append([target.in_language(language), work.in_language(language), *cells])
        return rows

    def substitutions_worded(self, language: str, most: int = 6) -> list[str]:
        keys = {OMITTED: "omitted", DISTORTED: "distorted"}
        return [
            text(f"visit.{keys.get(said, 'said_instead')}", language, sound=sound, said=said, n=count)
            for (sound, said), count in self.substitutions[:most]
        ]
