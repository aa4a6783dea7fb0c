"""Tic Tac Boum as it comes in its box: the child says a word that fits the cards."""

from collections.abc import Sequence

from engine.exercises.assignment import Assignment, Target
from engine.exercises.exercise import Answering, Exercise, Runner


class Oral(Exercise):
    name = "oral"
    skill = "finding"
    offered_in: tuple[Runner, ...] = ("projector", "week")
    answered_by: Answering = "speaking"
    icon = "bomb"
    is_open = True
    uses_level = True
    asks_for_positions = True
    usual_positions = ("start", "end", "anywhere")
    shows_the_sound = True
    has_a_word_wall = True

    def items(self, target: Target, assignment: Assignment, step: str) -> Sequence[str]:
        """None: the child brings the word."""
        return ()
