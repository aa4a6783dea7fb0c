"""When a child's own practice stops for a text and its questions."""

import random
from collections.abc import Collection

from engine.exercises import registry
from engine.exercises.assignment import Question, Target
from engine.learning import ladder
from engine.learning.ladder import RUNGS
from engine.practice.asked import Asked
from engine.practice.run import Run

_TOP_RUNG = max(RUNGS)
# A run starts with its usual exercises.
_ANSWERS_BEFORE_A_TEXT = 6


def question_on(title: str, run: Run, answered: Collection[tuple[str, str]]) -> Asked | None:
    """The first of that text's questions that is not among `answered`, which holds items with their steps."""
    exercise = registry.first_in("text")
    step = next((step for step in exercise.steps if (title, step) not in answered), None)
    if step is None:
        return None
    rng = random.Random(f"{run.seed}/{title}/{step}")
    drawn = exercise.prompts([Question(title, Target(), step)], run.assignment, rng, 1)
    return Asked(exercise.name, drawn[0], _TOP_RUNG) if drawn else None


def begun(run: Run) -> list[str]:
    """The titles of the texts of which this run has had a question."""
    name = registry.first_in("text").name
    return list(dict.fromkeys(answered.attempt.item for answered in run.answers if answered.attempt.exercise == name))


def _is_on_the_top_rung(run: Run) -> bool:
    """A step that the teacher set holds."""
    learner = run.learners["reading"]
    if learner.chosen_step:
        return ladder.rungs_of(learner.chosen_step) == [_TOP_RUNG]
    return learner.level is not None and ladder.rung_at(learner.level) == _TOP_RUNG


def is_due(run: Run) -> bool:
    """Once in a run at most, and never for a child whose exercises the teacher chose."""
    has_warmed_up = len(run.answers) >= _ANSWERS_BEFORE_A_TEXT
    return has_warmed_up and not run.exercises and _is_on_the_top_rung(run) and not begun(run)


def on_a_new_text(run: Run, met: Collection[str]) -> Asked | None:
    """The first question of a decodable text whose title is not among `met`."""
    titles = registry.first_in("text").items(Target(), run.assignment, "")
    title = next((title for title in titles if title not in met), None)
    return question_on(title, run, ()) if title else None
