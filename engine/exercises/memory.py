"""A memory game with the patient's words. It is a reward, and records nothing."""

import random
from collections.abc import Sequence

from engine.errors import RefusalError
from engine.exercises import say, speech_words
from engine.exercises.assignment import Assignment, Question, Target
from engine.exercises.exercise import Exercise
from engine.exercises.prompts import Card, Prompt
from engine.exercises.showing import Face, Shown, Stage
from engine.phonics import naming, pictures
from engine.texts import Phrase

_FEWEST_PAIRS, _MOST_PAIRS = 2, 6


class Memory(Exercise):
    name = "memory"
    skill = ""
    offered_in = ("visit",)
    answered_by = "matching"
    panel = "memory"
    spoken_keys = ("instruction", "instruction_for_an_adult")

    def nothing_to_ask(self, assignment: Assignment) -> RefusalError:
        return RefusalError("too_few_pictures")

    def possible_targets(self, assignment: Assignment) -> list[Target]:
        return [assignment.target(card, position) for card in assignment.cards for position in naming.places(card)]

    def items(self, target: Target, assignment: Assignment, step: str) -> Sequence[str]:
        return [item.word.word for item in speech_words.pile(assignment, target.sound, target.position) if item.picture]

    def series(
        self, questions: Sequence[Question], assignment: Assignment, rng: random.Random, count: int
    ) -> list[Prompt]:
        """One prompt, which holds all the cards."""
        items = naming.distinct(say.item_of(question, assignment) for question in questions[: 2 * _MOST_PAIRS])
        if len(items) < _FEWEST_PAIRS:
            raise self.nothing_to_ask(assignment)
        cards = [Card(item.word.word, item.letters) for item in rng.sample(items, min(_MOST_PAIRS, len(items)))] * 2
        rng.shuffle(cards)
        return [Prompt(questions[0].target, "", cards=tuple(cards))]

    def instruction(self, target: Target, prompt: Prompt | None, assignment: Assignment) -> Phrase:
        return self.says("instruction_for_an_adult" if assignment.is_for_an_adult else "instruction")

    def shown(self, prompt: Prompt, assignment: Assignment, stage: Stage) -> Shown:
        def face(place: int, card: Card) -> Face:
            if place not in stage.turned:
                return Face(label=self.says("card", n=place + 1))
            return Face(picture=pictures.of(card.word, assignment.own.pictures), name=card.word, caption=card.letters)

        return Shown(choices=tuple(face(place, card) for place, card in enumerate(prompt.cards)), has_captions=True)
