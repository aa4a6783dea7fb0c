"""The same or not: the patient hears one word of a minimal pair twice, or both words."""

import random
from dataclasses import replace

from engine.exercises import pairs
from engine.exercises.assignment import Assignment
from engine.exercises.prompts import Prompt
from engine.exercises.showing import Face, Shown, Stage

_CHOICES = ("same", "different")


class SameOrNot(pairs.OnMinimalPairs):
    name = "same"

    def asked(self, pair: Prompt, which: int, rng: random.Random) -> Prompt:
        first, other = (card.word for card in rng.sample(pair.cards, len(pair.cards)))
        answer = _CHOICES[which]
        return replace(pair, choices=_CHOICES, answer=answer, said=(first, first if answer == "same" else other))

    def shown(self, prompt: Prompt, assignment: Assignment, stage: Stage) -> Shown:
        first, second = (card.word for card in prompt.cards)
        shown = Shown(
            choices=tuple(Face(sign=choice, label=self.says(choice)) for choice in prompt.choices),
            note_if_adult_speaks=self.says("if_adult_speaks", a=first, b=second),
        )
        return pairs.with_its_speech(shown, prompt, assignment)
