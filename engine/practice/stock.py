"""The prompts that can be made for a child who works alone, on one spelling and at one rung."""

import random
from collections.abc import Collection, Iterator
from functools import lru_cache

from engine.errors import RefusalError
from engine.exercises import spellings
from engine.exercises.assignment import Assignment, Question, Target
from engine.exercises.exercise import SPELLING_SKILLS, Exercise
from engine.exercises.prompts import Prompt
from engine.exercises.showing import Stage
from engine.learning.ladder import Rung
from engine.phonics import spelling_lessons
from engine.phonics.spelling_lessons import Spelling
from engine.reading import shortcuts
from engine.reading.decodable import Knowledge

# Items are listed the easiest first. The top rungs draw among them all, and the others among this many.
_EASIEST = 40
_ITEMS_TRIED = 6


def taught(assignment: Assignment) -> list[Spelling]:
    labels = assignment.knowledge.labels
    if labels is None:
        labels = assignment.knowledge.apart.union(spelling_lessons.usual())
    return [Spelling(label) for label in spelling_lessons.lessons() if label in labels]


def target_of(spelling: Spelling) -> Target:
    return Target(spelling_lessons.lessons()[spelling].sound, spelling)


@lru_cache(maxsize=16384)
def _size(item: str, step: str, knowledge: Knowledge) -> int:
    return len(spellings.spans(item, knowledge)) if step == "syllable" else len(item)


def items(exercise: Exercise, target: Target, rung: Rung, assignment: Assignment) -> list[str]:
    found = exercise.items(target, assignment, rung.step)
    if rung.longest is None or exercise.skill not in SPELLING_SKILLS:
        return list(found)
    return [item for item in found if _size(item, rung.step, assignment.knowledge) <= rung.longest][:_EASIEST]


def can_be_said(exercise: Exercise, prompt: Prompt, assignment: Assignment) -> bool:
    """A tablet may have no voice of its own, so all needs a clip or a recording."""
    shown = exercise.shown(prompt, assignment, Stage())
    corrected = exercise.corrected(prompt, assignment, exercise.outcome(prompt, prompt.answer, assignment))
    said = (*exercise.spoken_instruction(prompt.target, prompt, assignment), *shown.speech, *corrected.speech)
    return all(speech.recording for speech in said)


def prompt(exercise: Exercise, question: Question, assignment: Assignment, rng: random.Random) -> Prompt | None:
    """None if this item gives no fair prompt, or none that can be said."""
    try:
        drawn = exercise.prompts([question], assignment, rng, 1)
    except RefusalError:
        return None
    return drawn[0] if drawn and can_be_said(exercise, drawn[0], assignment) else None


def prompts(
    exercise: Exercise, target: Target, rung: Rung, assignment: Assignment, stale: Collection[str], rng: random.Random
) -> Iterator[Prompt]:
    """On a few items, taken at random among those that are not `stale`."""
    fresh = [item for item in items(exercise, target, rung, assignment) if item not in stale]
    step = rung.step if exercise.skill in SPELLING_SKILLS else ""
    for item in rng.sample(fresh, min(len(fresh), _ITEMS_TRIED)):
        if drawn := prompt(exercise, Question(item, target, step, rung.options), assignment, rng):
            yield drawn


def gains(exercise: Exercise, drawn: Prompt, assignment: Assignment) -> tuple[float, ...]:
    """What each way of picking without reading would gain here."""
    if exercise.answered_by != "picking":
        return ()
    letters = [spelling_lessons.letters_of(spelling) for spelling in assignment.spellings]
    return shortcuts.gains(drawn.choices, drawn.answer, letters)
