"""The figures of a child or a class. The progress page, its PDF and its export only word them."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeVar

from engine.exercises.exercise import SPELLING_SKILLS
from engine.progress import chart_kinds
from engine.progress.chart_kinds import ChartKinds
from engine.progress.confusions import Confusion
from engine.texts import text

Key = TypeVar("Key", bound=Hashable)

SKILLS = ("reading", "writing", "understanding", "listening", "finding", "saying", "charts")
# The label of attempts that have no spelling, or neither a sound nor a position.
OTHER = ""
# A percentage is shown, and a sound put forward, only on this many attempts.
ENOUGH_ATTEMPTS = 5
# The share right without help above which nothing needs work.
MASTERED = 0.8
_MOST_TO_WORK_ON = 4


class Tally(NamedTuple):
    """Answers, counted by their result."""

    alone: int = 0
    helped: int = 0
    missed: int = 0
    # The time that the good answers took, together.
    seconds: float = 0
    # The times that a child gave no answer. They are neither attempts nor mistakes.
    silent: int = 0
    # How many of all these followed a miss of the same child, in the same turn.
    retries: int = 0
    # How many of the good answers had no clock running.
    untimed: int = 0
    # These two are in no rate, and are no turns: answers too fast to have been read, and misses that the teacher
    # marked without crediting the children who were right.
    rushed: int = 0
    noted: int = 0

    @property
    def attempts(self) -> int:
        return self.alone + self.helped + self.missed

    @property
    def chances(self) -> int:
        """The times that an answer was expected, whether or not one came."""
        return self.attempts + self.silent

    @property
    def turns(self) -> int:
        return self.chances - self.retries

    @property
    def has_a_rate(self) -> bool:
        return self.attempts >= ENOUGH_ATTEMPTS

    @property
    def success(self) -> int:
        """The percentage right without help, on however few attempts. It is for ranking: users are shown `rate`."""
        if not self.attempts:
            return 0
        return round(100 * self.alone / self.attempts)

    @property
    def rate(self) -> int | None:
        """The percentage right without help, or None on too few attempts."""
        return self.success if self.has_a_rate else None

    @property
    def timed(self) -> int:
        """The good answers on which the pace rests."""
        return self.alone + self.helped - self.untimed

    @property
    def pace(self) -> float | None:
        """The mean seconds for a good answer, or None if none was timed."""
        if not self.timed:
            return None
        return round(self.seconds / self.timed, 1)


def total(tallies: Iterable[Tally]) -> Tally:
    return Tally(*map(sum, zip(*tallies, strict=True)))


class Entry(NamedTuple):
    """What one child did in one week, on one sound, spelling and position. Every figure is a sum of entries."""

    child: int
    monday: datetime.date
    sound: str
    spelling: str
    position: str
    tally: Tally


@dataclass(frozen=True)
class Overview:
    """One skill's totals, which are far quicker to get than its `Progress`. `by_week` has the oldest Monday first."""

    skill: str
    by_child: dict[int, Tally]
    by_week: dict[datetime.date, Tally]

    @property
    def overall(self) -> Tally:
        return total(self.by_child.values())


@dataclass(frozen=True)
class Progress:
    """The figures of one skill."""

    skill: str
    entries: list[Entry]

    def label(self, entry: Entry) -> str:
        """What an entry is counted under. A question on no sound, such as a rhyme, goes by its position."""
        if self.skill in SPELLING_SKILLS:
            return entry.spelling or OTHER
        return entry.sound or entry.position or OTHER

    def grouped(self, key: Callable[[Entry], Key]) -> dict[Key, list[Entry]]:
        groups = defaultdict(list)
        for entry in self.entries:
            groups[key(entry)].append(entry)
        return dict(groups)

    def _totals(self, key: Callable[[Entry], Key]) -> dict[Key, Tally]:
        return {group: total(entry.tally for entry in entries) for group, entries in self.grouped(key).items()}

    @cached_property
    def overall(self) -> Tally:
        return total(self.by_child.values())

    @cached_property
    def by_child(self) -> dict[int, Tally]:
        """Only the children of whom there is anything."""
        return self._totals(lambda entry: entry.child)

    @cached_property
    def grid(self) -> dict[tuple[int, str], Tally]:
        """By child and label."""
        return self._totals(lambda entry: (entry.child, self.label(entry)))

    @cached_property
    def by_place(self) -> dict[tuple[str, str], Tally]:
        """By label and position."""
        return self._totals(lambda entry: (self.label(entry), entry.position))

    @cached_property
    def by_week(self) -> dict[datetime.date, Tally]:
        """By Monday, the oldest first."""
        return dict(sorted(self._totals(lambda entry: entry.monday).items()))

    @cached_property
    def by_label(self) -> dict[str, Tally]:
        """The weakest first, and `OTHER` last. One that has only what is in no rate is left out."""
        tallies = {label: tally for label, tally in self._totals(self.label).items() if tally.chances}

        def rank(label: str) -> tuple[bool, int, int, str]:
            return label == OTHER, tallies[label].success, -tallies[label].attempts, label

        return {label: tallies[label] for label in sorted(tallies, key=rank)}

    @property
    def to_work_on(self) -> dict[str, Tally]:
        weak = [
            (label, tally)
            for label, tally in self.by_label.items()
            if label != OTHER and tally.has_a_rate and tally.success < 100 * MASTERED
        ]
        return dict(weak[:_MOST_TO_WORK_ON])


class Effort(NamedTuple):
    """A child's own practice, in all skills. `exercises` holds the answers by exercise, the most used first."""

    days: int
    exercises: dict[str, int]

    @property
    def answers(self) -> int:
        return sum(self.exercises.values())


class Fluency(NamedTuple):
    """One reading, as it was scored. `score` is in words read correctly in a minute."""

    id: str
    child: int
    day: datetime.date
    kind: str
    title: str
    score: int
    missed: str


# By skill, child, Monday, spelling and position, as the rows of the export are.
LettersTaken = dict[tuple[str, int, datetime.date, str, str], list[Confusion]]


@dataclass(frozen=True)
class Figures:
    """`skills` holds those in which there is anything. `readings` come the oldest first."""

    names: dict[int, str]
    skills: dict[str, Progress]
    readings: list[Fluency]
    letters_taken: LettersTaken = field(default_factory=dict)
    on_charts: ChartKinds = field(default_factory=ChartKinds)


def monday_of(day: datetime.date) -> datetime.date:
    return day - datetime.timedelta(days=day.weekday())


def place_name(position: str, language: str) -> str:
    if position in chart_kinds.kinds():
        return chart_kinds.kind_name(position, language)
    return text(f"position.{position}", language) if position else ""
