"""What the exercises in which a child hears a syllable or a word have in common."""

from collections.abc import Sequence
from dataclasses import replace

from engine.exercises import heard
from engine.exercises.assignment import Assignment, Target
from engine.exercises.exercise import Exercise
from engine.exercises.prompts import Prompt
from engine.exercises.showing import Face, Shown, Stage
from engine.phonics import pictures
from engine.voice import sources

USUAL_OPTIONS = 4


class ByEar(Exercise):
    offered_in = ("practice",)
    works_on_spellings = True
    keeps_to_taught = True

    def items(self, target: Target, assignment: Assignment, step: str) -> Sequence[str]:
        return heard.items(target, assignment, step)

    def shown(self, prompt: Prompt, assignment: Assignment, stage: Stage) -> Shown:
        """A word comes with its picture, if it has one."""
        picture = pictures.of(prompt.item, assignment.own.pictures) if prompt.step == "word" else ""
        return replace(
            super().shown(prompt, assignment, stage),
            model=Face(picture=picture) if picture else None,
            speech=sources.in_turn([prompt.item], assignment.own),
        )
