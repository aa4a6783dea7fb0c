"""Whether each of a patient's targets has met the therapist's criterion."""

import datetime
from dataclasses import dataclass

from engine.progress.visits import History, Series
from engine.texts import Phrase, phrase
from engine.therapy.patients import Criterion


@dataclass(frozen=True)
class Standing:
    """`met_on` is the day on which the criterion was first met. `running` counts the latest visits at its level."""

    series: Series
    criterion: Criterion
    met_on: datetime.date | None
    running: int

    @property
    def has_slipped(self) -> bool:
        """It was met, and the last visit was under it."""
        *_, last = self.series.by_day.values()
        return self.met_on is not None and last.success < self.criterion.percent

    @property
    def worded(self) -> Phrase:
        if self.met_on:
            return phrase("criterion.slipped" if self.has_slipped else "criterion.met", day=f"{self.met_on:%d/%m/%Y}")
        if self.running:
            return phrase("criterion.under_way", n=self.running, visits=self.criterion.visits)
        if not any(tally.has_a_rate for tally in self.series.by_day.values()):
            return phrase("criterion.too_few")
        return phrase("criterion.not_yet")


def standing(series: Series, criterion: Criterion) -> Standing:
    """A visit under the level starts the count again. One at the level, on too few attempts, leaves it as it is."""
    met_on = None
    running = 0
    for day, tally in series.by_day.items():
        if tally.success < criterion.percent:
            running = 0
        elif tally.has_a_rate:
            running += 1
        if met_on is None and running >= criterion.visits:
            met_on = day
    return Standing(series, criterion, met_on, running)


def standings(history: History, criterion: Criterion) -> list[Standing]:
    """One for each line of the history's table, in the same order."""
    return [standing(series, criterion) for series in history.series]


def summary(history: History, criterion: Criterion) -> Phrase:
    """The criterion, and the targets that have met it and still do."""
    met = [
        phrase("criterion.met_by", target=found.series.target, work=found.series.work, day=f"{found.met_on:%d/%m/%Y}")
        for found in standings(history, criterion)
        if found.met_on and not found.has_slipped
    ]
    if not met:
        return phrase("criterion.none_met", criterion=criterion.worded)
    return phrase("criterion.summary", criterion=criterion.worded, met=met)
