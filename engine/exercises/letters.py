"""Sound to letters: the child hears a sound, a syllable or a word's start, and picks how it is written."""

import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from engine.deferred import once
from engine.exercises import decoys, heard, spellings, written_contrast
from engine.exercises.assignment import Assignment, Question, Target
from engine.exercises.by_ear import USUAL_OPTIONS, ByEar
from engine.exercises.prompts import Outcome, Prompt
from engine.exercises.showing import Face, Shown, Stage
from engine.exercises.written_contrast import Contrast
from engine.phonics import codes, pictures, search
from engine.phonics.search import Query, Word
from engine.reading.decodable import Knowledge
from engine.texts import Phrase
from engine.voice import sources

_CHANCE_OF_A_WORD = 0.4
# Otherwise the choices differ elsewhere, so that the week's letters are not enough to find the answer.
_CHANCE_OF_THE_TARGET = 0.55


@once
def _by_first_syllable() -> dict[str, list[Word]]:
    """Pictured words of several syllables. They are only heard, so they need not be decodable."""
    found = defaultdict(list)
    for word in search.search(Query(level="CP", pictured=True, said_one_way=True)):
        if word.word.isalpha() and len(word.syllables) > 1:
            found[word.syllables[0]].append(word)
    return dict(found)


def _starting_with(syllable: str, knowledge: Knowledge) -> list[Word]:
    sounds = codes.as_at_school("".join(span.sounds for span in spellings.spans(syllable, knowledge)))
    spelt_so = _by_first_syllable().get(syllable, [])
    return [word for word in spelt_so if codes.as_at_school(word.sounds).startswith(sounds)]


def _wrong_forms(question: Question, assignment: Assignment, rng: random.Random) -> list[str]:
    item, knowledge = question.item, assignment.knowledge
    count = (question.options or USUAL_OPTIONS) - 1
    places = list(range(len(spellings.spans(item, knowledge))))
    rng.shuffle(places)
    if question.target.spelling not in assignment.spellings or rng.random() < _CHANCE_OF_THE_TARGET:
        of_the_target = heard.places_of(item, question.target, knowledge)
        places.sort(key=lambda at: at not in of_the_target)
    changes = decoys.changes_at(item, places[0], assignment, rng, count)
    if changes and len(places) > 1 and count == USUAL_OPTIONS - 1:
        for other in decoys.changes_at(item, places[1], assignment, rng, 1):
            if forms := decoys.square(item, knowledge, changes[0], other):
                return forms
    return [decoys.form(item, knowledge, change) for change in changes]


class SoundToLetters(ByEar):
    name = "letters"
    skill = "reading"
    steps = practice_steps = ("syllable",)
    on_slates = "fingers"
    offers_close_spellings = True
    spoken_keys = ("instruction", "start")

    def prompt(self, question: Question, assignment: Assignment, rng: random.Random) -> Prompt | None:
        wrong = _wrong_forms(question, assignment, rng)
        if not wrong:
            return None
        words = _starting_with(question.item, assignment.knowledge)
        cue = rng.choice(words).word if words and rng.random() < _CHANCE_OF_A_WORD else ""
        choices = decoys.shuffled(question.item, wrong, rng)
        return Prompt(question.target, question.item, question.step, choices, question.item, cue)

    def on_a_contrast(self, contrast: Contrast, step: str, rng: random.Random) -> Iterator[Prompt]:
        """The syllables that start a pictured word come first."""
        prompts = []
        for item, wrong, _ in written_contrast.by_ear(contrast, step, rng):
            words = _starting_with(item, written_contrast.EVERYTHING)
            cue = rng.choice(words).word if words else ""
            prompts.append(Prompt(contrast.target, item, step, decoys.shuffled(item, [wrong], rng), item, cue))
        return iter(sorted(prompts, key=lambda prompt: not prompt.cue))

    def instruction(self, target: Target, prompt: Prompt | None, assignment: Assignment) -> Phrase:
        return self.says("start" if prompt and prompt.cue else "instruction")

    def shown(self, prompt: Prompt, assignment: Assignment, stage: Stage) -> Shown:
        shown = super().shown(prompt, assignment, stage)
        if not prompt.cue:
            return shown
        picture = Face(picture=pictures.of(prompt.cue, assignment.own.pictures))
        return replace(shown, model=picture, speech=sources.in_turn([prompt.cue], assignment.own))

    def corrected(self, prompt: Prompt, assignment: Assignment, outcome: Outcome) -> Shown:
        said = [prompt.item, prompt.cue] if prompt.cue else [prompt.item]
        return replace(super().corrected(prompt, assignment, outcome), speech=sources.in_turn(said, assignment.own))
