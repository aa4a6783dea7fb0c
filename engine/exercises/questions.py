"""Questions on a text: the child reads it, hears each question, and picks among written answers."""

import random
from collections.abc import Sequence
from dataclasses import replace

from engine.exercises.assignment import Assignment, Question, Target
from engine.exercises.exercise import Exercise
from engine.exercises.prompts import Outcome, Prompt
from engine.exercises.showing import Face, Passage, Shown, Stage, written
from engine.phonics import pictures
from engine.reading import library
from engine.voice import sources

# A beginner reads about 15 words a minute. The longest texts are for children who read faster.
_SECONDS_FOR_A_WORD = 4
_MOST_SECONDS_TO_READ = 480
_SECONDS_TO_LOOK_BACK = 60


class TextQuestions(Exercise):
    """An item is a text's title, and each step is one of its questions."""

    name = "questions"
    skill = "understanding"
    offered_in = ("text",)
    panel = "passage"
    icon = "quiz"
    steps = ("question 1", "question 2", "question 3")
    keeps_to_taught = True
    leads_to_the_answer = "the_answer_is"

    def possible_targets(self, assignment: Assignment) -> list[Target]:
        return [Target()]

    def items(self, target: Target, assignment: Assignment, step: str) -> Sequence[str]:
        """The easiest first, which leaves the latest texts new for a scored reading."""
        return [text.title for text in library.readable_texts(assignment.knowledge)]

    def prompt(self, question: Question, assignment: Assignment, rng: random.Random) -> Prompt | None:
        text = library.titled(question.item)
        if text is None:
            return None
        asked = text.questions[self.steps.index(question.step)]
        target = Target(variant="inference" if asked.inference else "literal")
        choices = tuple(rng.sample(asked.choices, len(asked.choices)))
        return Prompt(target, text.title, question.step, choices, asked.answer, cue=asked.ask)

    def shown(self, prompt: Prompt, assignment: Assignment, stage: Stage) -> Shown:
        text = library.titled(prompt.item) or library.Text(prompt.item, "")
        picture = pictures.of(text.picture, assignment.own.pictures)
        return replace(
            super().shown(prompt, assignment, stage),
            passage=Passage(text.title, tuple(text.body.splitlines()), picture),
            model=Face(written(prompt.cue)),
            speech=sources.in_turn([prompt.cue], assignment.own),
        )

    def corrected(self, prompt: Prompt, assignment: Assignment, outcome: Outcome) -> Shown:
        shown = super().corrected(prompt, assignment, outcome)
        return replace(shown, speech=sources.in_turn([prompt.answer], assignment.own))

    def seconds_to_read(self, prompt: Prompt) -> int:
        text = library.titled(prompt.item)
        if text is None or prompt.step != self.steps[0]:
            return _SECONDS_TO_LOOK_BACK
        return min(_MOST_SECONDS_TO_READ, _SECONDS_FOR_A_WORD * len(text.body.split()))
