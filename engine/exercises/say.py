"""Saying: a patient names a picture, says its syllable, or says it in a sentence."""

import random
from collections.abc import Sequence

from engine.errors import RefusalError
from engine.exercises import speech_texts, speech_words
from engine.exercises.assignment import Assignment, Question, Target
from engine.exercises.exercise import Exercise
from engine.exercises.prompts import Card, Prompt
from engine.exercises.showing import Face, Shown, Stage
from engine.phonics import lists, naming, pictures
from engine.phonics.naming import Item
from engine.reading.steps import STEPS
from engine.texts import Phrase
from engine.voice import sources


def item_of(question: Question, assignment: Assignment) -> Item:
    known, _ = lists.read([question.item], assignment.own)
    return naming.item(known[0], question.target.sound, question.target.position, assignment.own)


class Say(Exercise):
    name = "say"
    skill = "saying"
    offered_in = ("visit",)
    answered_by = "speaking"
    panel = "picture"
    steps = STEPS
    spoken_keys = tuple(f"{step}{whom}" for step in (*STEPS, "own_sentence") for whom in ("", "_for_an_adult"))

    def title_in_results(self, step: str) -> Phrase:
        return self.says(f"results_{step}")

    def nothing_to_ask(self, assignment: Assignment) -> RefusalError:
        return RefusalError("no_target_words")

    def possible_targets(self, assignment: Assignment) -> list[Target]:
        return [assignment.target(card, position) for card in assignment.cards for position in naming.places(card)]

    def items(self, target: Target, assignment: Assignment, step: str) -> Sequence[str]:
        """Last come the words that also hold what the patient says instead, and before them those hard to show."""
        substitutes = speech_words.substitutes(assignment, target.sound)

        def drawbacks(item: Item) -> tuple[bool, bool]:
            holds_a_substitute = any(naming.may_have(item.word, sound) for sound in substitutes)
            has_no_syllable_to_pick_out = step == "syllable" and len(item.by_syllable) == 1
            return holds_a_substitute, has_no_syllable_to_pick_out or not item.picture

        pile = speech_words.pile(assignment, target.sound, target.position)
        return [item.word.word for item in naming.distinct(sorted(pile, key=drawbacks))]

    def prompt(self, question: Question, assignment: Assignment, rng: random.Random) -> Prompt:
        item = item_of(question, assignment)
        text = speech_texts.syllable(item) if question.step == "syllable" else ()
        if question.step == "sentence":
            shunned = (*assignment.avoid, *speech_words.substitutes(assignment, item.sound))
            text = speech_texts.sentence(item, shunned, assignment.is_for_an_adult, rng)
        return Prompt(question.target, question.item, question.step, cards=(Card(question.item, item.letters, text),))

    def instruction(self, target: Target, prompt: Prompt | None, assignment: Assignment) -> Phrase:
        step = prompt.step if prompt else "word"
        if prompt and step == "sentence" and not prompt.cards[0].text:
            step = "own_sentence"
        return self.says(f"{step}_for_an_adult" if assignment.is_for_an_adult else step)

    def shown(self, prompt: Prompt, assignment: Assignment, stage: Stage) -> Shown:
        (card,) = prompt.cards
        picture = pictures.of(card.word, assignment.own.pictures)
        letters = card.text or card.letters
        said = [card.word]
        if prompt.step == "sentence" and card.text:
            said = speech_texts.in_pieces(card.text[0].text, card.word)
        speech = sources.in_turn(said, assignment.own)
        if prompt.step == "word" and picture:
            return Shown(Face(picture=picture, name=card.word, caption=letters), speech=speech, has_captions=True)
        return Shown(Face(letters, picture, card.word), speech=speech, has_captions=prompt.step == "word")
