"""One child in one skill."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from engine.activity import Attempt
from engine.exercises.assignment import Question
from engine.exercises.exercise import Exercise
from engine.learning import history, mastery, reviews
from engine.learning.history import Dated
from engine.learning.mastery import Mastery
from engine.learning.standing import Standing
from engine.reading.steps import STEPS

# How many of a child's latest attempts are worth reading.
LOOKED_BACK = 400
_OWED_IN_ONE_GAME = 20


@dataclass(frozen=True)
class Snapshot:
    """What the learner knew of a child when a game began. The save carries it, so that the game needs no database."""

    child: int
    standing: Standing = field(default_factory=Standing)
    owed: tuple[Question, ...] = ()


class Learner:
    """`attempts` are the child's in one skill, the oldest first. `chosen_step` is the teacher's, if she set one."""

    def __init__(self, child: int, attempts: Iterable[Dated], today: datetime.date, chosen_step: str = "") -> None:
        self._child = child
        self._answers = list(history.first_answers(attempts))
        self._today = today
        self._chosen_step = chosen_step

    @cached_property
    def mastery(self) -> dict[str, Mastery]:
        """By spelling in reading and writing, and otherwise by sound. What is unseen is left out."""
        return mastery.of(self._answers, self._today)

    @property
    def fragile(self) -> list[str]:
        return [subject for subject, known in self.mastery.items() if known.state == "fragile"]

    @property
    def standing_by_results(self) -> Standing:
        answers = [dated.attempt for dated in self._answers if dated.attempt.step in STEPS]
        if not answers:
            return Standing()
        first_step = STEPS[STEPS.index(answers[0].step)]
        return Standing(first_step).after(answers)

    @property
    def standing(self) -> Standing:
        if self._chosen_step in STEPS:
            return Standing(STEPS[STEPS.index(self._chosen_step)], fixed=True)
        return self.standing_by_results

    @property
    def unsettled(self) -> list[Attempt]:
        """The misses that no right answer on a later day has settled, the oldest first."""
        return [debt.miss for debt in reviews.debts(self._answers)]

    @property
    def owed(self) -> list[Attempt]:
        """Those of them that are due today."""
        return [debt.miss for debt in reviews.debts(self._answers) if debt.is_due(self._today)]

    def snapshot(self, exercise: Exercise) -> Snapshot:
        """With the latest of the items that this exercise can ask again."""
        questions = [question for miss in self.owed if (question := exercise.asking_again(miss))]
        return Snapshot(self._child, self.standing, tuple(questions[-_OWED_IN_ONE_GAME:]))
