"""Word to picture: the child reads a word, and picks its picture among names that sound alike."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from engine.deferred import once, rapidfuzz
from engine.exercises import decoys, spellings, written_contrast
from engine.exercises.assignment import Assignment, Question, Target
from engine.exercises.by_ear import USUAL_OPTIONS
from engine.exercises.exercise import Exercise
from engine.exercises.prompts import Outcome, Prompt
from engine.exercises.showing import Face, Shown, Stage, written
from engine.exercises.written_contrast import Contrast
from engine.phonics import pictures, search, spelling_lessons
from engine.phonics.search import Query, Word
from engine.reading import readable_words, shortcuts
from engine.reading.decodable import Knowledge
from engine.voice import sources

_NEAREST, _FOR_EACH_CUE = 7, 3


@once
def _nouns() -> tuple[Word, ...]:
    """One for each picture. They are only seen and heard, so they need not be decodable."""
    found = search.search(Query(level="CP", pictured=True, said_one_way=True))
    nouns = (word for word in reversed(found) if word.word.isalpha() and pictures.article(word.word))
    return tuple({word.picture: word for word in nouns}.values())


@once
def _their_sounds() -> list[str]:
    return [readable_words.heard(word.sounds) for word in _nouns()]


@lru_cache(maxsize=512)
def _to_read(knowledge: Knowledge, spelling: str) -> dict[str, Word]:
    readable = {word.word for word in readable_words.readable(knowledge, spelling)} - knowledge.sight_words
    return {word.word: word for word in reversed(_nouns()) if word.word in readable}


@lru_cache(maxsize=1024)
def _sounding_alike(answer: Word, letters: str) -> dict[str, float]:
    """Names, with how many sounds apart they are. Some start like it, and some hold these letters."""
    sounds = readable_words.heard(answer.sounds)
    found = rapidfuzz.process.extract(
        sounds, _their_sounds(), scorer=rapidfuzz.distance.Levenshtein.distance, limit=150
    )
    names = [(_nouns()[at].word, far) for _, far, at in found if far]
    fair = [(name, far) for name, far in names if not decoys.are_of_one_family(name, answer.word)]
    starting_alike = [(name, far) for name, far in fair if name[0] == answer.word[0]]
    with_the_letters = [(name, far) for name, far in fair if letters in name]
    return dict(fair[:_NEAREST] + starting_alike[:_FOR_EACH_CUE] + with_the_letters[:_FOR_EACH_CUE])


class WordToPicture(Exercise):
    name = "picture"
    skill = "reading"
    offered_in = ("practice",)
    works_on_spellings = True
    keeps_to_taught = True
    steps = practice_steps = ("word",)
    starts_with = "eye"
    on_slates = "fingers"

    def items(self, target: Target, assignment: Assignment, step: str) -> Sequence[str]:
        return list(_to_read(assignment.knowledge, target.spelling))

    def prompt(self, question: Question, assignment: Assignment, rng: random.Random) -> Prompt:
        item = question.item
        letters = spelling_lessons.letters_of(question.target.spelling)
        near = _sounding_alike(_to_read(assignment.knowledge, question.target.spelling)[item], letters)
        count = (question.options or USUAL_OPTIONS) - 1
        cues: list[shortcuts.Cue] = [lambda name: name[0] == item[0], lambda name: letters in name]
        wrong = shortcuts.fair_decoys(item, near, count, cues, rng)
        return Prompt(question.target, item, question.step, decoys.shuffled(item, wrong, rng), item)

    def on_a_contrast(self, contrast: Contrast, step: str, rng: random.Random) -> Iterator[Prompt]:
        for item, other in written_contrast.with_neighbours(contrast, _nouns(), _nouns(), rng):
            yield Prompt(contrast.target, item, step, decoys.shuffled(item, [other], rng), item)

    def shown(self, prompt: Prompt, assignment: Assignment, stage: Stage) -> Shown:
        faces = (Face(picture=pictures.of(name, assignment.own.pictures), name=name) for name in prompt.choices)
        names = (sources.speech(name, assignment.own, place) for place, name in enumerate(prompt.choices))
        return Shown(Face(written(prompt.item)), tuple(faces), on_request=tuple(names))

    def outcome(self, prompt: Prompt, answer: str, assignment: Assignment) -> Outcome:
        """The other names were never read, so only this word's own spellings can be at stake."""
        outcome = super().outcome(prompt, answer, assignment)
        held = spellings.held(prompt.item, assignment.knowledge)
        return replace(outcome, at_stake=tuple(spelling for spelling in outcome.at_stake if spelling in held))

    def corrected(self, prompt: Prompt, assignment: Assignment, outcome: Outcome) -> Shown:
        """The letters are marked in the word that the child read."""
        shown = self.shown(prompt, assignment, Stage()).corrected(prompt.choices.index(prompt.answer))
        speech = sources.in_turn([prompt.item], assignment.own)
        return replace(shown, model=Face(outcome.letters), speech=speech, on_request=())
