"""A dictation to mark. It is a series on slates that has been asked to its end, so it is marked and counted as one."""

from collections.abc import Collection, Sequence

from engine.errors import RefusalError
from engine.exercises import registry, spellings
from engine.exercises.assignment import Assignment
from engine.exercises.exercise import with_its_spellings
from engine.exercises.prompts import Prompt
from engine.pack.dictation import Dictation
from engine.phonics.own import NO_OWN_WORDS
from engine.phonics.spelling_lessons import Spelling
from engine.practice import stock
from engine.practice.slates.activity import KIND
from engine.practice.slates.series import Away, Item, Lesson, Move, Series, Setup
from engine.reading import library
from engine.store.store import Store


def _item(text: str, step: str, dictation: Dictation, assignment: Assignment) -> Item | None:
    """None for a sight word, which tests no spelling."""
    held = spellings.held(text, assignment.knowledge)
    if not held:
        return None
    exercise = next(one for one in registry.EXERCISES if one.skill == "writing" and one.answered_by == "building")
    spelling = next((label for label in held if label in dictation.day.spellings), held[0])
    prompt = with_its_spellings(Prompt(stock.target_of(spelling), text, step, answer=text), assignment)
    return Item(exercise.name, prompt, "slate", prompt.spellings)


def series(dictation: Dictation, children: Sequence[int], absent: Collection[int] = ()) -> Series:
    """A sentence is marked word by word."""
    lesson = Lesson(Spelling(dictation.day.spellings[-1]), dictation.day.known)
    assignment = lesson.assignment(NO_OWN_WORDS)
    steps = dict.fromkeys(dictation.grades.get("syllable", ()), "syllable")
    words = library.words_of(" . ".join(dictation.grades.get("sentence", ())))
    for word in (*dictation.grades.get("word", ()), *(word for word in words if len(word.rstrip("'")) > 1)):
        steps.setdefault(word, "word")
    items = tuple(filter(None, (_item(text, step, dictation, assignment) for text, step in steps.items())))
    if not items:
        raise RefusalError("no_material", sounds=dictation.day.spellings)
    away = [Away(seat) for seat, child in enumerate(children) if child in absent]
    asked = Series.replay(Setup(lesson, tuple(children), items, is_dictation=True), away)
    while asked.phase != "end":
        asked = asked.do(Move(1))
    return asked


def launch(store: Store, class_id: int, asked: Series, title: str) -> str:
    """Gives a series's id. A dictation that was opened before is found again by its title, with its marks."""
    for saved in store.games.of_classes():
        if (saved.kind, saved.class_id, saved.title) == (KIND, class_id, title) and not saved.damaged:
            setup = store.games.load(saved.id).game.setup
            if setup.items == asked.setup.items and not set(setup.children).isdisjoint(asked.setup.children):
                return saved.id
    return store.games.add(asked, class_id, title=title)
