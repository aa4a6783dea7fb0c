"""Starting a series for a class of one data folder, and finding it again."""

import random
from collections import Counter
from collections.abc import Sequence

from engine.exercises.exercise import SPELLING_SKILLS
from engine.phonics.spelling_lessons import Spelling
from engine.practice.slates import dealing, on_charts
from engine.practice.slates.activity import KIND
from engine.practice.slates.series import ChartLesson, Lesson, Series, Setup
from engine.store.games import Saved
from engine.store.store import Store


def lesson_for(store: Store, class_id: int, present: Sequence[int]) -> Lesson:
    progression = store.progression(class_id).for_children(present)
    children_by_spelling: Counter[str] = Counter()
    for child in present:
        fragile = {spelling for skill in SPELLING_SKILLS for spelling in store.learner(child, skill).fragile}
        children_by_spelling.update(spelling for spelling in progression.taught if spelling in fragile)
    most_fragile_first = tuple(Spelling(spelling) for spelling, _ in children_by_spelling.most_common())
    return Lesson(progression.week, progression.knowledge, most_fragile_first, progression.of_the_week[:-1])


def latest(store: Store) -> Saved | None:
    """The series that was last dealt, shown or marked."""
    return next((saved for saved in store.games.of_classes() if saved.kind == KIND and not saved.damaged), None)


def _never_shown(store: Store, class_id: int | None, present: Sequence[int], lesson: Lesson | ChartLesson) -> str:
    """The id of a series that was dealt for the same lesson, if there is one. It is used, so that none pile up."""
    if (saved := latest(store)) and saved.class_id == class_id and not saved.step:
        setup = store.games.load(saved.id).game.setup
        if (setup.lesson, setup.children) == (lesson, tuple(present)):
            return saved.id
    return ""


def launch(store: Store, class_id: int, present: Sequence[int], rng: random.Random) -> str:
    """Gives the id of a series on the class's week."""
    lesson = lesson_for(store, class_id, present)
    if waiting := _never_shown(store, class_id, present, lesson):
        return waiting
    items = dealing.deal(lesson, store.own_words(class_id), rng)
    return store.games.add(Series.replay(Setup(lesson, tuple(present), items)), class_id)


def launch_on_charts(
    store: Store, class_id: int | None, present: Sequence[int], lesson: ChartLesson, rng: random.Random
) -> str:
    """Gives a series's id."""
    if waiting := _never_shown(store, class_id, present, lesson):
        return waiting
    return store.games.add(Series.replay(Setup(lesson, tuple(present), on_charts.deal(lesson, rng))), class_id)
