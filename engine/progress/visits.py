"""A patient's results, visit by visit."""

import datetime
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from engine.progress.measures import Tally, place_name, total
from engine.texts import text
from engine.therapy.visit import DISTORTED, OMITTED

_WORK = ("hear", "same", "syllable", "word", "sentence")


class Row(NamedTuple):
    day: datetime.date
    skill: str
    sound: str
    position: str
    step: str
    item: str
    result: str
    detail: str

    def target(self, language: str) -> str:
        if self.skill == "listening":
            return f"[{self.sound}] / [{self.detail}]"
        return f"[{self.sound}] {place_name(self.position, language)}"

    def work(self, language: str) -> str:
        return text(f"visit.work_{self.step}", language)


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
        rank = {text(f"visit.work_{step}", language): at for at, step in enumerate(_WORK)}
        ranked = sorted(groups, key=lambda key: (-max(groups[key]).toordinal(), key[0], rank[key[1]]))
        return {key: {day: _tally(rows) for day, rows in groups[key].items()} for key in ranked}

    def table(self, language: str, visits: int) -> list[list[str]]:
        """Over the last `visits`, then over all."""

        def cell(tally: Tally) -> str:
            rate = f" · {text('progress.percent', language, n=tally.success)}" * tally.has_a_rate
            return f"{tally.alone}/{tally.attempts}{rate}" + f" (+{tally.helped})" * bool(tally.helped)

        days, several = self.days[-visits:], len(self.days) > 1
        header = [text("visit.target", language), text("visit.work", language), *(f"{day:%d/%m/%y}" for day in days)]
        rows = [header + [text("visit.overall", language)] * several]
        for key, by_day in self.by_target(language).items():
            cells = [cell(by_day[day]) if day in by_day else "" for day in days]
            rows.append([*key, *cells, *[cell(total(by_day.values()))] * several])
        return rows

    def substitutions_worded(self, language: str, most: int = 6) -> list[str]:
        keys = {OMITTED: "omitted", DISTORTED: "distorted"}
        return [
            text(f"visit.{keys.get(said, 'said_instead')}", language, sound=sound, said=said, n=count)
            for (sound, said), count in self.substitutions[:most]
        ]
