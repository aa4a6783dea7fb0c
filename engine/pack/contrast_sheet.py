"""A patient's sheet on a contrast. A picture stands in for the voice; where there are too few, the adult dictates."""

import random
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from engine.exercises.assignment import Assignment
from engine.exercises.exercise import SPELLING_SKILLS, Exercise
from engine.exercises.prompts import Prompt
from engine.exercises.showing import Stage
from engine.pack.written import Asked, Block, needs_a_picture, task_of
from engine.phonics import pictures
from engine.phonics.own import OwnWords
from engine.practice.written import dealing
from engine.practice.written.choice import Choice, step_at
from engine.practice.written.series import Item
from engine.texts import Phrase, phrase

_IN_A_ROW = 3
# With more exercises than this, each has two rows. With no more, each has four.
_FEW_EXERCISES = 2


class Part(NamedTuple):
    """What comes under one instruction. `places` are those of its items in the series."""

    places: list[int]
    rows: list[Block]


def _needs_no_voice(exercise: Exercise, prompt: Prompt) -> bool:
    shown = exercise.shown(prompt, Assignment(), Stage())
    named = [face.name for face in shown.choices if face.picture]
    if needs_a_picture(exercise, prompt.step):
        if not (shown.model and shown.model.picture):
            return False
        named.append(prompt.cue if prompt.step == "syllable" else prompt.item)
    # With no voice to name it, a child would not know the picture of a verb.
    return all(map(pictures.article, named))


def _count(exercise: Exercise, choice: Choice, are_few: bool) -> int:
    """Of each side. A sentence takes a whole row, and a question on a sound half of one."""
    if step_at(exercise, choice.level) == "sentence":
        count = 1
    elif exercise.skill not in SPELLING_SKILLS:
        count = 2
    else:
        count = _IN_A_ROW
    return 2 * count if are_few else count


def deal(choice: Choice, rng: random.Random) -> tuple[Item, ...]:
    exercises = dealing.exercises_to_ask(choice)
    items: list[Item] = []
    for exercise in exercises:
        count = _count(exercise, choice, len(exercises) <= _FEW_EXERCISES)
        dealt = dealing.of_an_exercise(exercise, choice, count, items, _needs_no_voice, rng)
        if len(dealt) < 2 * min(count, dealing.LEAST):
            dealt = dealing.of_an_exercise(exercise, choice, count, items, dealing.can_be_said, rng)
        # A question on a sound names it in its instruction, so each side has a part of its own.
        items += dealt if exercise.skill in SPELLING_SKILLS else sorted(dealt, key=lambda item: item.contrast.asked)
    return tuple(items)


def subject(item: Item) -> str:
    """The word that is pictured or read, or else the syllable or the sentence."""
    prompt = item.prompt
    return prompt.cue if prompt.step == "syllable" and prompt.cue else prompt.item


def _instruction(items: Sequence[Item], task: str) -> Phrase:
    exercise, prompt = items[0].exercise, items[0].prompt
    if task == "listen":
        return exercise.instruction(prompt.target, None, Assignment())
    if task == "write" and prompt.step == "sentence":
        return phrase("written_task.write_sentence")
    if task != "illustrate" and not all(_needs_no_voice(exercise, item.prompt) for item in items):
        return phrase(f"written_task.dictated_{task}")
    if task == "write" and items[0].contrast.liquid:
        return phrase("written_task.write_in_order")
    return phrase(f"pack_task.{task}_{prompt.step}")


def _in_a_row(items: Sequence[Item]) -> int:
    """So that every row is full."""
    if items[0].prompt.step == "sentence":
        return 1
    return 2 if len(items) % _IN_A_ROW else _IN_A_ROW


def _part(places: list[int], items: Sequence[Item], own: OwnWords) -> Part:
    exercise = items[0].exercise
    questions = [
        Asked(subject(item), item.prompt, exercise.shown(item.prompt, Assignment(own=own), Stage())) for item in items
    ]
    task = task_of(exercise, questions[0].shown)
    in_a_row = _in_a_row(items)
    instruction = _instruction(items, task)
    starts = range(0, len(questions), in_a_row)
    return Part(places, [Block(task, instruction, tuple(questions[at : at + in_a_row])) for at in starts])


def parts(items: Sequence[Item], own: OwnWords) -> list[Part]:
    def part_of(at: int) -> tuple[str, str]:
        item = items[at]
        return item.exercise_name, "" if item.exercise.skill in SPELLING_SKILLS else item.contrast.asked

    groups = (list(places) for _, places in groupby(range(len(items)), key=part_of))
    return [_part(places, [items[at] for at in places], own) for places in groups]
