"""What the exercises on minimal pairs have in common."""

import random
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, islice

from engine.errors import RefusalError
from engine.exercises import speech_words
from engine.exercises.assignment import Assignment, Question, Target
from engine.exercises.exercise import Exercise
from engine.exercises.prompts import Card, Prompt
from engine.exercises.showing import Shown
from engine.phonics.naming import Item
from engine.phonics.sounds import SoundName
from engine.texts import Phrase
from engine.voice import sources


def _pairs(target: Target, assignment: Assignment) -> dict[str, tuple[Item, Item]]:
    """By the name that attempts give them. The word that has the target's sound comes first."""
    cards = [card for card in assignment.cards if card.sound == target.sound]
    pairs = [pair for card in cards for pair in speech_words.minimal_pairs(assignment, card)]
    return {f"{first.word.word} / {second.word.word}": (first, second) for first, second in pairs}


def with_its_speech(shown: Shown, prompt: Prompt, assignment: Assignment) -> Shown:
    first, second = (card.word for card in prompt.cards)
    if said := sources.of_a_pair(first, second, assignment.own):
        return replace(shown, speech=tuple(said[word] for word in prompt.said))
    return replace(shown, adult_must_speak=True)


class OnMinimalPairs(Exercise):
    skill = "listening"
    offered_in = ("visit",)
    spoken_keys = ("instruction", "instruction_for_an_adult")

    @abstractmethod
    def asked(self, pair: Prompt, which: int, rng: random.Random) -> Prompt:
        """With what is said and what can be picked. Each of its two possible answers has a `which`, 0 or 1."""

    def title_in_results(self, step: str) -> Phrase:
        return self.says("results")

    def nothing_to_ask(self, assignment: Assignment) -> RefusalError:
        return RefusalError("no_pictured_pairs")

    def items(self, target: Target, assignment: Assignment, step: str) -> Sequence[str]:
        names = list(_pairs(target, assignment))
        random.Random(assignment.seed).shuffle(names)
        return names

    def series(
        self, questions: Sequence[Question], assignment: Assignment, rng: random.Random, count: int
    ) -> list[Prompt]:
        """Pairs are few, so they come round again. Each answer is the right one half of the time."""
        pairs = {target: _pairs(target, assignment) for target in {question.target for question in questions}}
        first_answer = rng.choice((0, 1))
        answers = [(first_answer + place) % 2 for place in range(count)]
        rng.shuffle(answers)
        prompts = []
        for question, which in zip(islice(cycle(questions), count), answers, strict=False):
            ours, other = pairs[question.target][question.item]
            cards = [Card(item.word.word, item.letters) for item in (ours, other)]
            rng.shuffle(cards)
            target = replace(question.target, position=ours.position)
            pair = Prompt(target, question.item, self.name, cards=tuple(cards), contrast=SoundName(other.sound))
            prompts.append(self.asked(pair, which, rng))
        return prompts

    def instruction(self, target: Target, prompt: Prompt | None, assignment: Assignment) -> Phrase:
        return self.says("instruction_for_an_adult" if assignment.is_for_an_adult else "instruction")
