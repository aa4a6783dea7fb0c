"""Deals a series in which each exercise asks for both sides of the contrast equally often."""

import random
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache
from itertools import islice

from engine.errors import RefusalError
from engine.exercises.assignment import Assignment
from engine.exercises.exercise import Exercise
from engine.exercises.prompts import Prompt
from engine.exercises.written_contrast import Contrast
from engine.practice import stock
from engine.practice.written.choice import Choice, step_at
from engine.practice.written.series import Item
from engine.reading.steps import Step
from engine.texts import Phrase, phrase

# Of one side in one exercise. With fewer, the exercise is not offered.
LEAST = 2
# Of one side in a series on screen, shared between its exercises.
_ON_SCREEN = 8
# How many prompts that were already asked are passed over, in search of a new one.
_PASSED_OVER = 30
Test = Callable[[Exercise, Prompt], bool]


def can_be_said(exercise: Exercise, prompt: Prompt) -> bool:
    return stock.can_be_said(exercise, prompt, Assignment())


def _prompts(exercise: Exercise, contrast: Contrast, level: Step, suits: Test, rng: random.Random) -> Iterator[Prompt]:
    step = step_at(exercise, level)
    if step is not None:
        yield from (prompt for prompt in exercise.on_a_contrast(contrast, step, rng) if suits(exercise, prompt))


@lru_cache(maxsize=512)
def why_not(exercise: Exercise, contrast: Contrast, level: Step) -> Phrase | None:
    """None if the exercise can be asked."""
    if step_at(exercise, level) is None:
        return phrase("written.above_the_level")
    for side in (contrast, contrast.reversed):
        if len(list(islice(_prompts(exercise, side, level, can_be_said, random.Random(0)), LEAST))) < LEAST:
            return phrase("written.nothing_on", contrast=str(contrast))
    return None


def possible(choice: Choice) -> list[Exercise]:
    """Those of the chosen exercises that can be asked."""
    return [exercise for exercise in choice.exercises if not why_not(exercise, choice.contrast, choice.level)]


def words_of(prompt: Prompt) -> set[str]:
    """What it shows or says, and would give away if it were asked again."""
    return {prompt.item, prompt.cue} - {""}


def _new_first(prompts: Iterator[Prompt], used: Collection[str], count: int) -> list[Prompt]:
    new: list[Prompt] = []
    again: list[Prompt] = []
    for prompt in prompts:
        (new if words_of(prompt).isdisjoint(used) else again).append(prompt)
        if len(new) == count or len(again) == _PASSED_OVER:
            break
    return [*new, *again][:count]


def of_an_exercise(
    exercise: Exercise, choice: Choice, count: int, earlier: Sequence[Item], suits: Test, rng: random.Random
) -> list[Item]:
    """At most `count` on each side, and as many on one as on the other, in an order that cannot be guessed."""
    used = {word for item in earlier for word in words_of(item.prompt)}
    sides = (choice.contrast, choice.contrast.reversed)
    by_side = [_new_first(_prompts(exercise, side, choice.level, suits, rng), used, count) for side in sides]
    items = [
        Item(exercise.name, prompt, side)
        for pair in zip(*by_side, strict=False)
        for prompt, side in zip(pair, sides, strict=True)
    ]
    return rng.sample(items, len(items))


def exercises_to_ask(choice: Choice) -> list[Exercise]:
    """Refuses a choice that leaves none."""
    if not (exercises := possible(choice)):
        raise RefusalError("no_written_exercise", contrast=str(choice.contrast))
    return exercises


def for_the_screen(choice: Choice, rng: random.Random) -> tuple[Item, ...]:
    exercises = exercises_to_ask(choice)
    count = max(LEAST, _ON_SCREEN // len(exercises))
    items: list[Item] = []
    for exercise in exercises:
        items += of_an_exercise(exercise, choice, count, items, can_be_said, rng)
    return tuple(items)
