"""Close spellings: the child hears an item, and picks between forms such as bal and dal, or bra and bar."""

import random
from collections.abc import Iterator, Sequence

from engine.exercises import decoys, heard, spellings, written_contrast
from engine.exercises.assignment import Assignment, Question, Target
from engine.exercises.by_ear import USUAL_OPTIONS, ByEar
from engine.exercises.decoys import Change
from engine.exercises.prompts import Prompt
from engine.exercises.written_contrast import Contrast
from engine.reading.decodable import Knowledge

# If the forms always differed by the week's letters, the one that has them would always be right.
_CHANCE_OF_OTHER_LETTERS = 0.6


def _has_a_partner(spelling: str, knowledge: Knowledge) -> bool:
    return spelling in decoys.SWAPPED_LETTERS or decoys.has_a_close_spelling(spelling, knowledge)


def _changes(item: str, places: Sequence[int], knowledge: Knowledge, rng: random.Random) -> list[Change]:
    found = [change for at in places for change in decoys.close_changes(item, at, knowledge)]
    graphemes = spellings.spans(item, knowledge)
    liquids = [at for at in places if graphemes[at].letters in decoys.SWAPPED_LETTERS]
    found += [change for at in liquids for change in decoys.swaps(item, at, knowledge)]
    return rng.sample(found, len(found))


class CloseSpellings(ByEar):
    name = "close"
    skill = "reading"
    steps = practice_steps = ("syllable", "word")
    on_slates = "fingers"
    offers_close_spellings = True

    def items(self, target: Target, assignment: Assignment, step: str) -> Sequence[str]:
        return super().items(target, assignment, step) if _has_a_partner(target.spelling, assignment.knowledge) else ()

    def prompt(self, question: Question, assignment: Assignment, rng: random.Random) -> Prompt | None:
        item, knowledge = question.item, assignment.knowledge
        count = (question.options or USUAL_OPTIONS) - 1
        places = heard.places_of(item, question.target, knowledge)
        elsewhere = [at for at in range(len(spellings.spans(item, knowledge))) if at not in places]
        changes = _changes(item, places, knowledge, rng)
        is_of_the_week = question.target.spelling in assignment.spellings
        may_differ_elsewhere = changes and is_of_the_week and rng.random() < _CHANCE_OF_OTHER_LETTERS
        if may_differ_elsewhere and (others := _changes(item, elsewhere, knowledge, rng)):
            changes, elsewhere = others, places
        if not changes or not heard.is_said_one_way(item):
            return None
        wrong = [decoys.form(item, knowledge, change) for change in changes if change.at == changes[0].at][:count]
        if len(wrong) == 1 and count == USUAL_OPTIONS - 1:
            squares = (
                decoys.square(item, knowledge, changes[0], other) for other in _changes(item, elsewhere, knowledge, rng)
            )
            wrong = next(filter(None, squares), wrong)
        return Prompt(question.target, item, question.step, decoys.shuffled(item, wrong, rng), item)

    def on_a_contrast(self, contrast: Contrast, step: str, rng: random.Random) -> Iterator[Prompt]:
        for item, wrong, _ in written_contrast.by_ear(contrast, step, rng):
            yield Prompt(contrast.target, item, step, decoys.shuffled(item, [wrong], rng), item)
