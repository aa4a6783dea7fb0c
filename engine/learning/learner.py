"""One child in one skill."""

import datetime
import statistics
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile

from engine.activity import Attempt
from engine.exercises.assignment import Question
from engine.exercises.exercise import Exercise
from engine.learning import history, ladder, mastery, reviews
from engine.learning.history import Dated, Totals
from engine.learning.mastery import Beliefs, Mastery
from engine.learning.standing import Standing
from engine.reading.steps import STEPS

# How many of a child's latest attempts are worth reading one by one, and of how many days before them the totals are.
LOOKED_BACK = 400
DAYS_OF_TOTALS = 56
# The level goes up and down all the time, so a step is taken from this many.
_LEVELS_AVERAGED = 15
_OWED_IN_ONE_GAME = 20


@dataclass(frozen=True)
class Snapshot:
    """What the learner knew of a child when a game began. The save carries it, so that the game needs no database."""

    child: int
    standing: Standing = field(default_factory=Standing)
    owed: tuple[Question, ...] = ()


class Learner:
    """`attempts` are the child's in one skill, the oldest first, and `earlier` sums up those before them.

    `chosen_step` is the teacher's, if she set one.
    """

    def __init__(
        self,
        child: int,
        attempts: Iterable[Dated],
        today: datetime.date,
        chosen_step: str = "",
        earlier: Mapping[str, Totals] | None = None,
    ) -> None:
        self._child = child
        self._answers = list(history.first_answers(attempts))
        self._today = today
        self.chosen_step = chosen_step
        self._earlier = earlier or {}

    @cached_property
    def _beliefs(self) -> Beliefs:
        return mastery.after(mastery.from_totals(self._earlier), self._answers)

    def after(self, attempt: Attempt) -> "Learner":
        """With one more answer, made today. The others are not weighed again."""
        later = Learner(self._child, (), self._today, self.chosen_step, self._earlier)
        new = list(history.first_answers([Dated(self._today, attempt)]))
        later._answers = self._answers + new
        later._beliefs = mastery.after(self._beliefs, new)
        return later

    @cached_property
    def _weighed(self) -> dict[str, Mastery]:
        return mastery.of(self._beliefs, self._today)

    @cached_property
    def mastery(self) -> dict[str, Mastery]:
        """By spelling in reading and writing, and otherwise by sound. What is unseen is left out."""
        return {subject: known for subject, known in self._weighed.items() if known.seen}

    def chance(self, subject: str) -> float:
        """That it is known. Even one that was never at stake is in doubt if the items that hold it are missed."""
        return self._weighed.get(subject, Mastery()).chance

    @property
    def fragile(self) -> list[str]:
        return [subject for subject, known in self.mastery.items() if known.state == "fragile"]

    @cached_property
    def _levels(self) -> list[float]:
        return ladder.levels(dated.attempt for dated in self._answers)

    @property
    def level(self) -> float | None:
        """On the ladder of the child's own practice, if they have done any."""
        return self._levels[-1] if self._levels else None

    @property
    def standing_by_results(self) -> Standing:
        """Where their own practice has settled, moved by what they have read in games since."""
        answers = [dated.attempt for dated in self._answers if dated.attempt.step in STEPS]
        if not answers:
            return Standing()
        if not self._levels:
            return Standing(STEPS[STEPS.index(answers[0].step)]).after(answers)
        settled = ladder.rung_at(statistics.fmean(self._levels[-_LEVELS_AVERAGED:]))
        since = list(takewhile(lambda attempt: not attempt.rung, reversed(answers)))
        return Standing(ladder.RUNGS[settled].step).after(reversed(since))

    @property
    def standing(self) -> Standing:
        if self.chosen_step in STEPS:
            return Standing(STEPS[STEPS.index(self.chosen_step)], fixed=True)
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
