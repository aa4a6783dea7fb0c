"""A patient's results, visit by visit."""

import datetime
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from engine.exercises import registry
from engine.exercises.speech_words import DISTORTED, OMITTED
from engine.progress.measures import Tally, place_name, total
from engine.reading.steps import STEPS
from engine.texts import text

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

    def target(self, language: str) -> str:
        if self.skill == "listening" and self.detail:
            return f"[{self.sound}] / [{self.detail}]"
        return f"[{self.sound}] {place_name(self.position, language)}"

    def work(self, language: str) -> str:
        """An attempt whose game was too damaged to replay has no exercise."""
        exercise = registry.find(self.exercise)
        if exercise is None:
            return text(f"skill.{self.skill}", language)
        return exercise.title_in_results(self.step).in_language(language)

    @property
    def rank(self) -> tuple[int, int]:
        skill = _SKILLS_IN_ORDER.index(self.skill) if self.skill in _SKILLS_IN_ORDER else len(_SKILLS_IN_ORDER)
        return skill, STEPS.index(self.step) if self.step in STEPS else 0


def _tally(rows: list[Row]) -> Tally:
    results = Counter(row.result for row in rows)
    return Tally(results["alone"], results["helped"], results["missed"])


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

    def by_target(self, language: str) -> dict[tuple[str, str], dict[datetime.date, Tally]]:
        """By target and kind of work, then by day. Those worked on most lately come first."""
        groups: dict[tuple[str, str], dict[datetime.date, list[Row]]] = {}
        for row in self.rows:
            groups.setdefault((row.target(language), row.work(language)), {}).setdefault(row.day, []).append(row)
        rank = {row.work(language): row.rank for row in {(row.exercise, row.step): row for row in self.rows}.values()}
        ranked = sorted(groups, key=lambda key: (-max(groups[key]).toordinal(), key[0], rank[key[1]], key[1]))
        return {key: {day: _tally(rows) for day, rows in groups[key].items()} for key in ranked}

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
        for key, by_day in self.by_target(language).items():
            cells = [cell(by_day[day]) if day in by_day else "" for day in days]
            if has_a_total:
                cells.append(cell(total(by_day.values())))
            rows.append([*key, *cells])
        return rows

    def substitutions_worded(self, language: str, most: int = 6) -> list[str]:
        keys = {OMITTED: "omitted", DISTORTED: "distorted"}
        return [
            text(f"visit.{keys.get(said, 'said_instead')}", language, sound=sound, said=said, n=count)
            for (sound, said), count in self.substitutions[:most]
        ]
