"""A series on the charts of one game: its items, and what a child writes on a slate for each."""

import math
import random
from collections.abc import Sequence
from typing import TypedDict

from engine.errors import RefusalError
from engine.exercises import chart_lesson, registry
from engine.exercises.assignment import Assignment
from engine.exercises.prompts import Prompt
from engine.exercises.showing import Stage
from engine.practice.slates.series import ChartLesson, Item
from engine.texts import Phrase, text

# A narrow range has more questions of each kind, so that a series has about this many.
_SHORTEST = 6
_FEWEST_OF_A_KIND = 2
_DRAWS = 24


class ToWrite(TypedDict):
    """`options` are numbered from 1. `answer` and `explanation` are empty until the answer is shown."""

    how: str
    options: list[str]
    answer: list[str]
    explanation: str


def deal(lesson: ChartLesson, rng: random.Random, earlier: Sequence[Item] = ()) -> tuple[Item, ...]:
    """In the order of the kinds. A question of an earlier series comes back only where there are too few."""
    exercise = registry.first_in("charts")
    by_kind: dict[str, dict[str, Prompt]] = {}
    for _ in range(_DRAWS):
        for prompt in chart_lesson.one_of_each(lesson.gauges, lesson.kinds, rng):
            by_kind.setdefault(prompt.step, {}).setdefault(prompt.item, prompt)
    if not by_kind:
        raise RefusalError("no_chart_to_ask")
    asked = {(item.prompt.step, item.prompt.item) for item in earlier}
    each = max(_FEWEST_OF_A_KIND, math.ceil(_SHORTEST / len(by_kind)))
    items = []
    for kind in exercise.steps:
        fresh_first = sorted(by_kind.get(kind, {}).values(), key=lambda prompt: (prompt.step, prompt.item) in asked)
        items += [Item(exercise.name, prompt, "slate") for prompt in fresh_first[:each]]
    return tuple(items)


def _options(item: Item, assignment: Assignment) -> list[Phrase]:
    """The choices that are words. A child writes the number of one."""
    faces = registry.named(item.exercise).shown(item.prompt, assignment, Stage()).choices
    return [face.label for face in faces if face.label]


def numbers(item: Item, assignment: Assignment) -> list[str]:
    """What a slate that is right holds."""
    prompt = item.prompt
    return [str(prompt.choices.index(prompt.answer) + 1)] if _options(item, assignment) else prompt.answer.split()


def question(item: Item, assignment: Assignment, language: str) -> ToWrite:
    options = [option.in_language(language) for option in _options(item, assignment)]
    if options:
        how = text("slates.write_its_number", language)
    elif item.prompt.figure and item.prompt.figure.blanks:
        how = text("slates.draw_and_write", language)
    else:
        how = text("slates.write_the_number", language)
    return {"how": how, "options": options, "answer": [], "explanation": ""}


def answer(item: Item, assignment: Assignment, language: str) -> ToWrite:
    """Some children will have missed, so the class is told where to look, as after a miss."""
    reason = registry.named(item.exercise).outcome(item.prompt, "", assignment).reason
    return {
        **question(item, assignment, language),
        "answer": numbers(item, assignment),
        "explanation": reason.in_language(language) if reason else "",
    }
