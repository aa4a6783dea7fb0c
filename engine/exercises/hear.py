"""Pointing: the patient hears one word of a minimal pair, and points to its picture."""

import random
from dataclasses import replace

from engine.exercises import pairs
from engine.exercises.assignment import Assignment
from engine.exercises.prompts import Card, Prompt
from engine.exercises.showing import Face, Shown, Stage
from engine.phonics import pictures


class Hear(pairs.OnMinimalPairs):
    name = "hear"

    def asked(self, pair: Prompt, which: int, rng: random.Random) -> Prompt:
        words = tuple(card.word for card in pair.cards)
        return replace(pair, choices=words, answer=words[which], said=(words[which],))

    def shown(self, prompt: Prompt, assignment: Assignment, stage: Stage) -> Shown:
        def face(card: Card) -> Face:
            picture = pictures.in_a_pair(card.word, assignment.own.pictures)
            return Face(picture=picture, name=card.word, caption=card.letters) if picture else Face(card.letters)

        first, second = (card.word for card in prompt.cards)
        shown = Shown(
            choices=tuple(map(face, prompt.cards)),
            has_captions=True,
            note_if_adult_speaks=self.says("if_adult_speaks", a=first, b=second),
            note_if_app_speaks=self.says("if_app_speaks", a=first, b=second),
        )
        return pairs.with_its_speech(shown, prompt, assignment)
