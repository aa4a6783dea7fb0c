"""The items of one series, for a whole class."""

import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from engine.errors import RefusalError
from engine.exercises import heard, registry
from engine.exercises.assignment import Assignment, Question, Target
from engine.exercises.exercise import SPELLING_SKILLS, Exercise, with_its_spellings
from engine.exercises.prompts import Prompt
from engine.learning.ladder import RUNGS, Rung
from engine.phonics import spelling_lessons
from engine.phonics.own import OwnWords
from engine.phonics.spelling_lessons import Spelling
from engine.practice import run, stock
from engine.practice.slates.series import Item, Lesson, Way
from engine.reading.context import word_lists
from engine.reading.steps import STEPS


class _Block(NamedTuple):
    """Items that are answered in one way, each at a rung of the ladder."""

    way: Way
    rungs: tuple[int, ...]


_FINGERS = _Block("fingers", (2, 3, 4, 5))
# Slates are picked up only once.
_BLOCKS = (_Block("chorus", (2, 3)), _FINGERS, _Block("slate", (2, 3, 4, 4, 5)), _Block("chorus", (7,)))
LENGTH = sum(len(block.rungs) for block in _BLOCKS)
# Listening is easier than any rung.
_RUNG_OF_LISTENING = 0
_POSITIONS_EASIEST_FIRST = ("start", "end", "middle", "anywhere")
# Beside the week's spelling: this many of those that are fragile, then this many of those taught just before it.
_FRAGILE, _RECENT = 4, 6
_PROMPTS_COMPARED = 4
# Nothing tells the ear that a letter is doubled, or that an e follows a vowel.
_UNHEARD = re.compile(r"(.)\1|[éiu]e$")


class _Dealt(NamedTuple):
    rung: int
    item: Item


def _at_stake(exercise: Exercise, prompt: Prompt, way: Way, assignment: Assignment) -> tuple[Spelling, ...]:
    """With no tiles to choose from, a child writes every letter unaided."""
    if way == "chorus" or exercise.answered_by == "building":
        return prompt.spellings
    return exercise.outcome(prompt, prompt.answer, assignment).at_stake


def _has_one_way_to_be_written(prompt: Prompt, assignment: Assignment) -> bool:
    """Once "au" is taught, nothing tells a child who hears "lo" which of the two to write."""
    lessons = spelling_lessons.lessons()
    ways = Counter(lessons[spelling].sound for spelling in stock.taught(assignment))
    return all(ways[lessons[spelling].sound] == 1 for spelling in prompt.spellings)


def _suits_a_class(exercise: Exercise, prompt: Prompt) -> bool:
    """A word must be one that can be dictated. Among numbered choices, a number would be shown with the fingers."""
    if exercise.answered_by == "building":
        return prompt.spelling == spelling_lessons.DOUBLES or not _UNHEARD.search(prompt.item)
    return exercise.on_slates != "fingers" or not any(
        choice in word_lists.of_kind("number") for choice in prompt.choices
    )


class _Dealer:
    def __init__(self, lesson: Lesson, own: OwnWords, earlier: Sequence[Item], rng: random.Random) -> None:
        self._lesson = lesson
        self._own = own
        self._assignment = replace(lesson.assignment(own), seed=rng.getrandbits(32))
        self._earlier = earlier
        self._rng = rng
        self._items: list[Item] = []
        week = lesson.of_the_week
        before = [spelling for spelling in stock.taught(self._assignment) if spelling not in week][-_RECENT:]
        self._fragile = [spelling for spelling in lesson.fragile if spelling not in week][:_FRAGILE]
        self._recent = rng.sample(before, len(before))

    def _spellings(self) -> list[Spelling]:
        """In the order in which to try them. The week's come first while they have no more than their share."""
        uses = Counter(item.prompt.target.spelling for item in self._items)
        others = sorted(self._fragile, key=uses.__getitem__) + sorted(self._recent, key=uses.__getitem__)
        week = sorted(self._lesson.of_the_week, key=uses.__getitem__)
        on_the_week = sum(uses[spelling] for spelling in week)
        # Each of several spellings needs its few items, so together they take two thirds.
        share = 1 / 2 if len(week) == 1 else 2 / 3
        return [*week, *others] if on_the_week <= share * len(self._items) else [*others, *week]

    def _exercises(self, way: Way) -> list[Exercise]:
        """The least used first."""
        uses = Counter(item.exercise for item in self._items)
        on_charts = registry.offered_in("charts")
        offered = (one for one in registry.EXERCISES if one.on_slates == way and one not in on_charts)
        return sorted(offered, key=lambda exercise: uses[exercise.name] + self._rng.random())

    def _fresh(self, exercise: Exercise, target: Target, rung: Rung, stale: set[str]) -> Iterator[str]:
        """Those that our voice can say."""
        items = [item for item in stock.items(exercise, target, rung, self._assignment) if item not in stale]
        return filter(heard.is_said_one_way, self._rng.sample(items, len(items)))

    def _prompts(self, exercise: Exercise, target: Target, rung: Rung, stale: set[str]) -> Iterator[Prompt]:
        assignment = self._assignment
        if exercise.on_slates == "chorus":
            for item in self._fresh(exercise, target, rung, stale):
                yield from exercise.prompts([Question(item, target, rung.step)], assignment, self._rng, 1)
        elif exercise.answered_by == "building" and rung.step == "syllable":
            # A slate needs no tiles, so a lone letter can be dictated from the first week on.
            for item in self._fresh(exercise, target, rung, stale):
                prompt = with_its_spellings(Prompt(target, item, rung.step, answer=item), assignment)
                if _has_one_way_to_be_written(prompt, assignment):
                    yield prompt
        else:
            for prompt in stock.prompts(exercise, target, rung, assignment, stale, self._rng):
                if _suits_a_class(exercise, prompt):
                    yield prompt

    def _item(self, exercise: Exercise, way: Way, target: Target, rung: Rung, stale: set[str]) -> Item | None:
        """If it can, one that cannot be answered without the target's spelling."""
        item = None
        for prompt in islice(self._prompts(exercise, target, rung, stale), _PROMPTS_COMPARED):
            item = Item(exercise.name, prompt, way, _at_stake(exercise, prompt, way, self._assignment))
            if target.spelling in item.at_stake or exercise.skill not in SPELLING_SKILLS:
                break
        return item

    def _to_read(self, way: Way, spelling: Spelling, rungs: Sequence[int], stale: set[str]) -> Iterator[_Dealt]:
        for rung in rungs:
            for exercise in self._exercises(way):
                has_this_step = RUNGS[rung].step in exercise.practice_steps
                if has_this_step and (item := self._item(exercise, way, stock.target_of(spelling), RUNGS[rung], stale)):
                    yield _Dealt(rung, item)

    def _to_hear(self, way: Way, spelling: Spelling, stale: set[str]) -> Iterator[_Dealt]:
        on_its_sound = run.assignment([spelling], self._lesson.knowledge, self._own)
        for exercise in self._exercises(way):
            if exercise.skill in SPELLING_SKILLS:
                continue
            variants = tuple(name for name in exercise.variants if name not in exercise.variants_without_a_sound)
            targets = exercise.targets(replace(on_its_sound, variants=variants))
            for target in self._rng.sample(targets, len(targets)):
                if item := self._item(exercise, way, target, RUNGS[min(RUNGS)], stale):
                    yield _Dealt(_RUNG_OF_LISTENING, item)

    def _candidates(self, way: Way, wanted: int) -> Iterator[_Dealt]:
        """The best first. An item comes back, in another way or a later series, only where there are too few."""
        nearest = sorted(RUNGS, key=lambda rung: abs(rung - wanted))
        step = RUNGS[wanted].step
        same_step = [rung for rung in nearest if RUNGS[rung].step == step]
        next_steps = [rung for rung in nearest if abs(STEPS.index(RUNGS[rung].step) - STEPS.index(step)) == 1]
        ever_asked = {item.prompt.item for item in (*self._earlier, *self._items)}
        asked_this_way = {item.prompt.item for item in self._items if item.way == way}
        for spelling in self._spellings():
            for stale in (ever_asked, asked_this_way):
                yield from self._to_read(way, spelling, same_step, stale)
                yield from self._to_hear(way, spelling, stale)
                yield from self._to_read(way, spelling, next_steps, stale)

    def deal(self, way: Way, rungs: Sequence[int]) -> list[_Dealt]:
        """One item for each rung, while there are any."""
        dealt = []
        for rung in rungs:
            if found := next(self._candidates(way, rung), None):
                dealt.append(found)
                self._items.append(found.item)
        return dealt


def deal(lesson: Lesson, own: OwnWords, rng: random.Random, earlier: Sequence[Item] = ()) -> tuple[Item, ...]:
    """Each block goes from easy to hard. The first weeks have little to read or write, so fingers make up the rest."""
    dealer = _Dealer(lesson, own, earlier, rng)
    # From the last, so that the first blocks make up for a week, such as that of silent endings, with nothing to write.
    blocks = {block: dealer.deal(block.way, block.rungs) for block in reversed(_BLOCKS)}
    lacking = LENGTH - sum(map(len, blocks.values()))
    blocks[_FINGERS] += dealer.deal(_FINGERS.way, [max(_FINGERS.rungs)] * lacking)

    def place(dealt: _Dealt) -> tuple[int, int]:
        return dealt.rung, _POSITIONS_EASIEST_FIRST.index(dealt.item.prompt.target.position)

    items = tuple(dealt.item for block in _BLOCKS for dealt in sorted(blocks[block], key=place))
    if not items:
        raise RefusalError("no_material", sounds=lesson.of_the_week)
    return items
