"""A series of questions on a contrast, and what the patient answered. It is immutable."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from engine.activity import Attempt
from engine.errors import RefusalError
from engine.exercises import registry
from engine.exercises.exercise import Exercise
from engine.exercises.prompts import Prompt
from engine.exercises.written_contrast import Contrast
from engine.practice.written.choice import Choice

# Written work has a skill of its own, so that it moves nothing of a patient's speech work, nor of a class's figures.
SKILL = "written"


@dataclass(frozen=True)
class Item:
    exercise_name: str
    prompt: Prompt
    contrast: Contrast

    @property
    def exercise(self) -> Exercise:
        return registry.named(self.exercise_name)


@dataclass(frozen=True)
class Setup:
    child: int
    seed: int
    choice: Choice
    items: Annotated[tuple[Item, ...], Field(min_length=1)]
    is_on_paper: bool = False
    is_for_an_adult: bool = False


@dataclass(frozen=True)
class Answer:
    """A miss `is_a_confusion` if the other side was taken. On paper, what was written is not `given`."""

    is_right: bool
    is_a_confusion: bool = False
    given: str = ""
    seconds: float = 0
    do: Literal["answer"] = "answer"


@dataclass(frozen=True)
class Next:
    do: Literal["next"] = "next"


Action = Annotated[Answer | Next, Field(discriminator="do")]


@dataclass(frozen=True)
class Series:
    setup: Setup
    actions: tuple[Action, ...] = ()

    @classmethod
    def replay(cls, setup: Setup, actions: Sequence[Action]) -> "Series":
        series = cls(setup)
        for action in actions:
            series = series.do(action)
        return series

    @cached_property
    def answers(self) -> list[Answer]:
        return [action for action in self.actions if isinstance(action, Answer)]

    @property
    def correction(self) -> Answer | None:
        """The answer that is being corrected on the screen."""
        latest = self.actions[-1] if self.actions and not self.setup.is_on_paper else None
        return latest if isinstance(latest, Answer) else None

    @property
    def item(self) -> Item | None:
        """The one that is asked or corrected. There is none at the end."""
        at = len(self.answers) - 1 if self.correction else len(self.answers)
        return self.setup.items[at] if at < len(self.setup.items) else None

    def do(self, action: Action) -> "Series":
        expected = Next if self.correction else Answer
        if self.item is None or not isinstance(action, expected):
            raise RefusalError("stale")
        return replace(self, actions=(*self.actions, action))

    def _attempt(self, item: Item, answer: Answer) -> Attempt:
        result = "alone" if answer.is_right else "missed"
        attempt = item.exercise.attempt(self.setup.child, item.prompt, result, answer.given)
        confusion = f"{item.contrast.other}/{item.contrast.asked}" if answer.is_a_confusion else ""
        return attempt._replace(skill=SKILL, seconds=answer.seconds, detail=confusion)

    @cached_property
    def attempts(self) -> list[Attempt]:
        return list(map(self._attempt, self.setup.items, self.answers))
