"""What the exercises that are built from tiles have in common."""

import random
from abc import abstractmethod
from dataclasses import replace

from engine.exercises.assignment import Assignment
from engine.exercises.by_ear import ByEar
from engine.exercises.prompts import Outcome, Prompt
from engine.exercises.showing import Face, Shown, Stage


def mixed(tiles: list[str], rng: random.Random) -> tuple[str, ...]:
    """In any order but this one. They must not all be the same."""
    shuffled = list(tiles)
    while shuffled == tiles:
        rng.shuffle(shuffled)
    return tuple(shuffled)


class Tiles(ByEar):
    """A prompt's choices are its tiles, and its answer is what the right ones spell."""

    answered_by = "building"
    panel = "tiles"

    @abstractmethod
    def right_tiles(self, item: str, assignment: Assignment) -> list[str]:
        """In order."""

    def shown(self, prompt: Prompt, assignment: Assignment, stage: Stage) -> Shown:
        return replace(super().shown(prompt, assignment, stage), slots=len(self.right_tiles(prompt.item, assignment)))

    def corrected(self, prompt: Prompt, assignment: Assignment, outcome: Outcome) -> Shown:
        """The whole answer takes the place of the tiles."""
        return replace(self.shown(prompt, assignment, Stage()), choices=(Face(outcome.letters),), answer=0)
