"""Naming pictures against the bomb, for one patient."""

from collections.abc import Sequence

from engine.activity import Attempt
from engine.errors import RefusalError
from engine.exercises import speech_words
from engine.exercises.assignment import Assignment, Question, Target
from engine.exercises.exercise import Exercise
from engine.exercises.prompts import Prompt
from engine.exercises.showing import Face, Shown, Stage
from engine.phonics import naming, pictures
from engine.texts import Phrase, phrase


class NamePictures(Exercise):
    name = "naming"
    skill = "saying"
    offered_in = ("patient's game",)
    answered_by = "speaking"
    panel = "picture"
    steps = ("word",)
    least_items = 2

    def title_in_results(self, step: str) -> Phrase:
        """It is the same work as saying words in a visit, and shares its line."""
        return phrase("say.results_word")

    def nothing_to_ask(self, assignment: Assignment) -> RefusalError:
        return RefusalError("too_few_pictures")

    def possible_targets(self, assignment: Assignment) -> list[Target]:
        return [assignment.target(card, position) for card in assignment.cards for position in naming.places(card)]

    def items(self, target: Target, assignment: Assignment, step: str) -> Sequence[str]:
        pile = naming.distinct(speech_words.pile(assignment, target.sound, target.position))
        return [item.word.word for item in pile if item.picture]

    def asking_again(self, attempt: Attempt) -> Question | None:
        """A word that was missed in a visit comes back here too."""
        if attempt.skill != self.skill:
            return None
        return Question(attempt.item, Target(attempt.sound, position=attempt.position), "word")

    def shown(self, prompt: Prompt, assignment: Assignment, stage: Stage) -> Shown:
        return Shown(Face(picture=pictures.of(prompt.item, assignment.own.pictures)))

    def verdict(self, is_right: bool) -> Phrase:
        return self.says("right" if is_right else "wrong")
