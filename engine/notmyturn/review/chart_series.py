"""A visitor's series of questions on a game's charts. Nothing is stored: a seed and the picks give it all again."""

from typing import Annotated, NamedTuple

from pydantic import BaseModel, Field, NonNegativeInt

from engine.activity import Attempt
from engine.exercises import chart_lesson, registry
from engine.exercises.assignment import Assignment
from engine.exercises.chart_forms import FORMS
from engine.exercises.figures import Gauges
from engine.exercises.prompts import Outcome, Prompt
from engine.phonics.sounds import NO_SOUND

KINDS = tuple(FORMS)
_KindPlace = Annotated[int, Field(ge=0, lt=len(KINDS))]


class Work(BaseModel):
    """`first` and `last` are places in `KINDS`. `picks` holds, for each question answered, the places picked."""

    seed: NonNegativeInt
    first: _KindPlace
    last: _KindPlace
    picks: list[list[NonNegativeInt]]
    shows_correction: bool

    @property
    def kinds(self) -> tuple[str, ...]:
        return KINDS[self.first : self.last + 1]


class Standing(NamedTuple):
    """`prompt` is None once the series is over. It has an `outcome` while its correction is shown."""

    answered: list[Attempt]
    prompt: Prompt | None
    outcome: Outcome | None


def standing(gauges: Gauges, work: Work) -> Standing:
    """Raises a ValueError if the picks are not answers to this series."""
    exercise = registry.first_in("charts")
    answered: list[Attempt] = []
    outcome = None
    for picked in work.picks:
        prompt = chart_lesson.next_prompt(gauges, work.kinds, answered, str(work.seed))
        if prompt is None or not picked or max(picked) >= len(prompt.choices):
            raise ValueError("These picks answer another series.")
        answer = exercise.spelt([prompt.choices[place] for place in picked])
        outcome = exercise.outcome(prompt, answer, Assignment())
        result = "alone" if outcome.is_right else "missed"
        answered.append(Attempt(0, exercise.skill, NO_SOUND, "", prompt.item, result, 0, prompt.step))
    if outcome and work.shows_correction:
        return Standing(answered, prompt, outcome)
    return Standing(answered, chart_lesson.next_prompt(gauges, work.kinds, answered, str(work.seed)), None)
