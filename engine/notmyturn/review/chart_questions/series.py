"""A set of questions, and a student's way through it."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field

from engine.notmyturn.review.chart_questions import building, reading
from engine.notmyturn.review.chart_questions.model import Answer, Exercise, Level, Window
from engine.notmyturn.rules.game import Game

FORMS: tuple[Callable[[Window], Exercise | None], ...] = (
    reading.value,
    reading.compare,
    reading.lowest,
    reading.total,
    reading.difference,
    reading.drop,
    reading.change,
    reading.count,
    building.table,
    building.place,
    building.story,
    building.predict,
)
# How many parts of the game are tried before a form is given up.
_DRAWS = 60
# How many answers a student may give to one question.
TRIES = 2


def draw(game: Game, level: Level, seed: int) -> list[Exercise]:
    """One of each form that the game allows."""
    rng = random.Random(seed)
    if not game.turn:
        return []
    questions = []
    for form in FORMS:
        for _ in range(_DRAWS):
            if question := form(Window(game, level, rng)):
                questions.append(question)
                break
    return questions


@dataclass
class Series:
    """`given` holds the answers tried for each exercise, by its number."""

    exercises: list[Exercise]
    at: int = 0
    given: dict[int, list[Answer]] = field(default_factory=dict)

    def is_right(self, number: int) -> bool:
        return any(answer in self.exercises[number].answers for answer in self.given.get(number, ()))

    def is_settled(self, number: int) -> bool:
        return self.is_right(number) or len(self.given.get(number, ())) >= TRIES

    def _is_current(self, number: int) -> bool:
        return number == self.at and number < len(self.exercises)

    def answer(self, number: int, answer: Answer) -> None:
        """The same answer again is no new try."""
        if self._is_current(number) and not self.is_settled(number):
            tried = self.given.setdefault(number, [])
            if answer not in tried:
                tried.append(answer)

    def move_on(self, number: int) -> None:
        if self._is_current(number) and self.is_settled(number):
            self.at += 1

    def _mark(self, number: int) -> str:
        if self.is_right(number):
            return "first" if len(self.given[number]) == 1 else "second"
        return "missed" if self.is_settled(number) else ""

    @property
    def marks(self) -> list[str]:
        """For each: "first" or "second" for the try that was right, "missed", or nothing yet."""
        return [self._mark(number) for number in range(len(self.exercises))]
