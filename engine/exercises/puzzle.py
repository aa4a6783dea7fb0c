"""Picture and words: the child sees and hears a picture, and picks its name among close words."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.exercises import decoys, heard, written_contrast
from engine.exercises.assignment import Assignment, Question, Target
from engine.exercises.exercise import Exercise
from engine.exercises.prompts import Outcome, Prompt
from engine.exercises.showing import Face, Shown, Stage
from engine.exercises.written_contrast import Contrast
from engine.phonics import pictures
from engine.phonics.search import Word
from engine.reading import puzzles
from engine.voice import sources


def _pictured(target: Target, assignment: Assignment) -> dict[str, Word]:
    """The user's own pictures first."""
    knowledge = assignment.knowledge
    ours = list(puzzles.answers(knowledge, target.sound, target.spelling))
    random.Random(assignment.seed).shuffle(ours)
    theirs = puzzles.own_answers(knowledge, target.sound, target.spelling, assignment.own)
    return {word.word: word for word in (*theirs, *ours)}


class PictureAndWords(Exercise):
    name = "puzzle"
    skill = "reading"
    offered_in = ("projector", "tablets", "week", "practice")
    icon = "image"
    works_on_spellings = True
    least_items = 3
    keeps_to_taught = True
    practice_steps = ("word",)
    on_slates = "fingers"

    def items(self, target: Target, assignment: Assignment, step: str) -> Sequence[str]:
        return list(_pictured(target, assignment))

    def series(
        self, questions: Sequence[Question], assignment: Assignment, rng: random.Random, count: int
    ) -> list[Prompt]:
        """A word that no decoys can hide gives way to the next one."""
        waiting = list(questions)
        prompts: list[Prompt] = []
        while waiting and len(prompts) < count:
            target = waiting[0].target
            words = _pictured(target, assignment)
            candidates = [words[question.item] for question in waiting if question.target == target]
            options = waiting[0].options or puzzles.CHOICES
            drawn = puzzles.draw(candidates, assignment.knowledge, target.sound, target.spelling, rng, options)
            prompts.append(Prompt(target, drawn.answer, choices=tuple(drawn.words), answer=drawn.answer))
            waiting = [question for question in waiting if question.item != drawn.answer]
        return prompts

    def on_a_contrast(self, contrast: Contrast, step: str, rng: random.Random) -> Iterator[Prompt]:
        pictured = puzzles.answers(written_contrast.EVERYTHING, spelling=contrast.target.spelling)
        others = heard.words(written_contrast.EVERYTHING, contrast.reversed.target.spelling)
        for item, other in written_contrast.with_neighbours(contrast, pictured, others, rng):
            yield Prompt(contrast.target, item, step, decoys.shuffled(item, [other], rng), item)

    def shown(self, prompt: Prompt, assignment: Assignment, stage: Stage) -> Shown:
        picture = Face(picture=pictures.of(prompt.item, assignment.own.pictures))
        speech = sources.in_turn([prompt.item], assignment.own)
        return replace(super().shown(prompt, assignment, stage), model=picture, speech=speech)

    def outcome(self, prompt: Prompt, answer: str, assignment: Assignment) -> Outcome:
        outcome = super().outcome(prompt, answer, assignment)
        return replace(outcome, reason=self.says("right" if outcome.is_right else "wrong", answer=prompt.answer))
