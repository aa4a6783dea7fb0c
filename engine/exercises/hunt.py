"""The sound hunt: a few written words, of which one has the sound at the right place."""

import random
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from engine.activity import Attempt
from engine.exercises import examples, sound_questions
from engine.exercises.assignment import Assignment, Question, Target
from engine.exercises.exercise import Exercise
from engine.exercises.prompts import Outcome, Prompt
from engine.phonics import judge, lists, marking, search
from engine.phonics.search import Query, Word
from engine.phonics.sounds import sound_named
from engine.reading import library
from engine.texts import Phrase, phrase
from engine.voice.sources import Speech

_DECOYS = 3
# How many decoys at most have the sound's letters but not the sound, and how many have it at another place.
_MISLEADING = _ELSEWHERE = 2
# How far down the lexicon to look, the most familiar words first.
_ANSWERS, _MOST_FAMILIAR_ANSWERS = 300, 40
_WORDS_WITHOUT_THE_SOUND, _WORDS_WITH_IT_ELSEWHERE = 1500, 400
_ENOUGH_MISLEADING = 12
_LONGEST = 9


def _query(target: Target, assignment: Assignment) -> Query:
    return Query(target.sound, target.position, assignment.level, decodable=assignment.taught)


def _short(words: Iterable[Word]) -> list[Word]:
    return [word for word in words if word.word.isalpha() and len(word.word) <= _LONGEST]


@lru_cache(maxsize=256)
def _answers(query: Query, target: Target) -> list[Word]:
    found = search.search(replace(query, sound=target.finest_sound), _ANSWERS)
    found = [word for word in found if examples.is_spelt_as_wanted(word, target)]
    return sorted(found, key=lambda word: len(word.word) > _LONGEST)


@lru_cache(maxsize=256)
def _without_the_sound(sound: str, level: str, taught: tuple[str, ...] | None) -> list[Word]:
    """Even to the tolerant judge."""
    query = Query(level=level, decodable=taught, exclude=(sound,), said_one_way=True)
    words = _short(search.search(query, _WORDS_WITHOUT_THE_SOUND))
    return [word for word in words if judge(word.word, sound).status == "no"]


@lru_cache(maxsize=64)
def _misleading(target: Target, level: str, taught: tuple[str, ...] | None) -> list[Word]:
    """Words whose letters suggest the sound: first those that show its very name, and at the place asked for."""
    sound = sound_named(target.sound)
    at_the_place = {"start": "^(?:{})", "end": "(?:{}).?$"}.get(target.position, "{}")
    patterns = [form.format(letters) for letters in (sound.name, sound.misleading) for form in (at_the_place, "{}")]
    found: list[Word] = []
    for pattern in patterns:
        if len(found) < _ENOUGH_MISLEADING:
            fitting = [word for word in _without_the_sound(sound.name, level, taught) if re.search(pattern, word.word)]
            found += fitting[:30]
    return list(dict.fromkeys(found))


@lru_cache(maxsize=64)
def _elsewhere(query: Query, target: Target) -> list[Word]:
    """Words that have the sound, but not at that place, even to the tolerant judge."""
    words = _short(search.search(replace(query, position="anywhere", said_one_way=True), _WORDS_WITH_IT_ELSEWHERE))
    return [word for word in words if judge(word.word, target.sound, target.position).status == "no"][:80]


def _from_the_user_s_list(target: Target, assignment: Assignment) -> list[Word]:
    known, _ = lists.read(assignment.words, assignment.own)
    return [
        word
        for word in lists.with_sound(known, target.finest_sound, target.position)
        if judge(word.word, target.sound, target.position, strict=target.strict, own=assignment.own).status == "yes"
        and examples.is_spelt_as_wanted(word, target)
        and library.fits(word.word, assignment.knowledge)
    ]


def _word(question: Question, assignment: Assignment) -> Word | None:
    """However far down the lexicon it is, since a missed word may come back among many more."""
    target = question.target
    query = replace(_query(target, assignment), sound=target.finest_sound, among=(question.item,))
    listed = [word for word in _from_the_user_s_list(target, assignment) if word.word == question.item]
    familiar = [word for word in _answers(_query(target, assignment), target) if word.word == question.item]
    return next(iter(listed or familiar or search.search(query, 1)), None)


class SoundHunt(Exercise):
    name = "hunt"
    skill = "reading"
    offered_in = ("projector", "tablets", "week")
    icon = "search"
    least_items = 5
    keeps_to_taught = True
    uses_level = True
    asks_for_positions = True
    shows_the_sound = True
    has_a_word_wall = True
    spoken_keys = ()

    def possible_targets(self, assignment: Assignment) -> list[Target]:
        targets = []
        for card in assignment.cards:
            positions = assignment.positions_of(card)
            # The settings of earlier releases may ask for this.
            if "anywhere" in card.positions and "anywhere" in assignment.positions and not positions:
                positions = ["anywhere"]
            targets += [assignment.target(card, position) for position in positions]
        return targets

    def has_enough(self, target: Target, assignment: Assignment) -> bool:
        return (
            len(_answers(_query(target, assignment), target)) >= self.least_items
            and len(_without_the_sound(target.sound, assignment.level, assignment.taught)) >= _DECOYS
        )

    def items(self, target: Target, assignment: Assignment, step: str) -> Sequence[str]:
        ours = _answers(_query(target, assignment), target)
        familiar = ours[:_MOST_FAMILIAR_ANSWERS]
        random.Random(assignment.seed).shuffle(familiar)
        words = {word.word: word for word in (*_from_the_user_s_list(target, assignment), *familiar, *ours)}
        example = self.example(target, assignment)
        return [text for text, word in words.items() if example is None or word.lemma != example.lemma]

    def can_ask(self, question: Question, assignment: Assignment) -> bool:
        example = self.example(question.target, assignment)
        word = _word(question, assignment)
        if word is None or (example and word.lemma == example.lemma):
            return False
        return self.has_enough(question.target, assignment)

    def asking_again(self, attempt: Attempt) -> Question | None:
        if attempt.exercise != self.name:
            return None
        return Question(attempt.item, Target(attempt.sound, attempt.spelling, attempt.position))

    def prompt(self, question: Question, assignment: Assignment, rng: random.Random) -> Prompt:
        target = question.target
        level, taught = assignment.level, assignment.taught
        answer = _word(question, assignment)
        if answer is None:
            raise self.nothing_to_ask(assignment)
        letters = marking.spelling_of_sound(answer.letters(target.finest_sound, target.position))
        elsewhere = _elsewhere(_query(target, assignment), target)
        # Each pool brings the number of decoys up to its own limit.
        pools = [
            ([word for word in elsewhere if letters in word.word], _ELSEWHERE),
            (_misleading(target, level, taught), _DECOYS if elsewhere else _MISLEADING),
            (elsewhere, _DECOYS),
            (_without_the_sound(target.sound, level, taught)[:_ANSWERS], _DECOYS),
        ]
        decoys: list[str] = []
        for pool, limit in pools:
            unused = [word.word for word in pool if word.word not in decoys]
            decoys += rng.sample(unused, min(len(unused), limit - len(decoys)))
        choices = rng.sample([answer.word, *decoys], 1 + len(decoys))
        return Prompt(target, answer.word, choices=tuple(choices), answer=answer.word)

    def instruction(self, target: Target, prompt: Prompt | None, assignment: Assignment) -> Phrase:
        place = phrase(f"position.{target.position}")
        return self.says("instruction", sound=sound_questions.sound_in_words(target), place=place)

    def spoken_instruction(self, target: Target, prompt: Prompt | None, assignment: Assignment) -> tuple[Speech, ...]:
        return sound_questions.spoken(target, self.example(target, assignment), assignment)

    def outcome(self, prompt: Prompt, answer: str, assignment: Assignment) -> Outcome:
        return sound_questions.judged(prompt, answer, assignment)
