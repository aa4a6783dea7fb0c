"""A set of exercises, and a student's way through it."""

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
_DRAWS, TRIES = 60, 2


def draw(game: Game, level: Level, seed: int) -> list[Exercise]:
    """One of each form that the game allows."""
    rng = random.Random(seed)
    found = (
        next(filter(None, (form(Window(game, level, rng)) for _ in range(_DRAWS))), None) for form in FORMS if game.turn
    )
    return list(filter(None, found))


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

    def answer(self, number: int, answer: Answer) -> None:
        """The same answer again is no new try."""
        if number == self.at < len(self.exercises) and not self.is_settled(number):
            tried = self.given.setdefault(number, [])
            tried += [answer] * (answer not in tried)

    def move_on(self, number: int) -> None:
        self.at += number == self.at < len(self.exercises) and self.is_settled(number)

    @property
    def marks(self) -> list[str]:
        """For each: "first" or "second" for the try that was right, "missed", or nothing yet."""
        return [
            ("first" if len(self.given[n]) == 1 else "second") if self.is_right(n) else "missed" * self.is_settled(n)
            for n in range(len(self.exercises))
        ]
