"""The prompts of one series."""

import random
from dataclasses import replace

from engine.exercises.assignment import Assignment
from engine.exercises.exercise import Exercise
from engine.learning import choosing
from engine.phonics.own import OwnWords
from engine.reading.steps import Step
from engine.therapy.visit import Begin, Visit

TRIALS = 10


def assignment_now(visit: Visit, own: OwnWords) -> Assignment:
    """With the substitutions noted today."""
    before = visit.state.brief.assignment(own)
    today = [(attempt.sound, attempt.detail) for attempt in visit.state.attempts if attempt.skill == "saying"]
    substitutes = dict.fromkeys(pair for pair in (*before.substitutes, *today) if pair[1])
    return replace(before, substitutes=tuple(substitutes), seed=visit.setup.seed)


def begin(visit: Visit, exercise: Exercise, step: Step, own: OwnWords) -> Visit:
    state = visit.state
    assignment = assignment_now(visit, own)
    its_step = step if step in exercise.steps else next(iter(exercise.steps), "")
    questions = choosing.for_a_series(exercise, its_step, assignment, state.brief.missed, state.attempts)
    rng = random.Random(f"{visit.setup.seed}/{len(visit.actions)}")
    return visit.do(Begin(exercise.name, step, tuple(exercise.prompts(questions, assignment, rng, TRIALS))))
