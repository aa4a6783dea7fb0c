"""The written sheet: the exercises of practice, on paper, where a picture stands in for the voice."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from typing import Literal, NamedTuple

from engine.errors import RefusalError
from engine.exercises import registry
from engine.exercises.assignment import Assignment, Question, Target
from engine.exercises.exercise import SPELLING_SKILLS, Exercise
from engine.exercises.prompts import Prompt
from engine.exercises.showing import Shown, Stage
from engine.phonics import pictures
from engine.phonics.own import OwnWords
from engine.phonics.spelling_lessons import Spelling
from engine.practice import run, stock
from engine.reading import library, picture_work
from engine.reading.decodable import Knowledge
from engine.reading.picture_work import ToSpot
from engine.reading.steps import STEPS
from engine.texts import Phrase, phrase

# What the child does with a pencil: circles a picture that is only named, a written choice, or the picture of a
# written word; fills a gap; or writes what tiles spell.
Task = Literal["listen", "circle", "illustrate", "fill", "write"]
BLOCKS = 5
_OPTIONS = 3
_IN_A_ROW = 3
_FEWEST_IN_A_ROW = 2
_SENTENCES = 1
_EASIEST = 16
# Some exercises show a picture only by chance.
_TRIES = 6
_SHARE_OF_GAPS_ON_THE_SPELLING = 0.6


class Asked(NamedTuple):
    """`subject` is the word that is pictured or read, or else the sentence."""

    subject: str
    prompt: Prompt
    shown: Shown


class Block(NamedTuple):
    task: Task
    instruction: Phrase
    questions: tuple[Asked, ...]

    @property
    def to_read(self) -> list[str]:
        """A picture's name is only heard."""
        faces = [face for asked in self.questions for face in asked.shown.choices if not face.picture]
        items = [asked.prompt.item for asked in self.questions if self.task != "listen"]
        return [*items, *("".join(run.text for run in face.letters) for face in faces)]


class Written(NamedTuple):
    """While too little can be read to fill it, it has the spelling to spot, and lines to write it on."""

    spelling: str
    blocks: tuple[Block, ...]
    to_spot: ToSpot | None


@dataclass(eq=False)
class _Row:
    """A block that is being dealt. `waiting` makes its questions as they are needed."""

    task: Task
    instruction: Phrase
    count: int
    waiting: Iterator[Asked]
    questions: list[Asked] = field(default_factory=list)
    passed_over: list[Asked] = field(default_factory=list)

    def take(self, used: set[str], banned: set[str]) -> Asked | None:
        """If it can, one whose subject is nowhere else on the sheet, where it would give the answer away."""
        taken = {asked.subject for asked in self.questions}

        def is_allowed(asked: Asked) -> bool:
            return asked.subject not in taken and banned.isdisjoint(_words(asked))

        for asked in filter(is_allowed, self.waiting):
            if asked.subject not in used:
                return asked
            self.passed_over.append(asked)
        return next(filter(is_allowed, self.passed_over), None)


def _words(asked: Asked) -> tuple[str, ...]:
    """The words of a sentence are not judged one by one."""
    return (asked.subject,) if asked.prompt.step == "sentence" else (asked.subject, *asked.prompt.choices)


def task_of(exercise: Exercise, shown: Shown) -> Task:
    if exercise.answered_by == "building":
        return "write"
    if shown.model and any(run.role == "gap" for run in shown.model.letters):
        return "fill"
    if any(face.picture for face in shown.choices):
        return "illustrate" if exercise.skill in SPELLING_SKILLS else "listen"
    return "circle"


def needs_a_picture(exercise: Exercise, step: str) -> bool:
    """A sentence's capital, full stop and meaning are enough to put it in order."""
    return exercise.skill in SPELLING_SKILLS and exercise.starts_with == "ear" and step != "sentence"


def _on_paper(exercise: Exercise, question: Question, assignment: Assignment, rng: random.Random) -> Iterator[Asked]:
    """A few ways to ask one item, among those that need no voice."""
    for _ in range(_TRIES):
        try:
            drawn = exercise.prompts([question], assignment, rng, 1)
        except RefusalError:
            return
        if not drawn:
            return
        (prompt,) = drawn
        shown = exercise.shown(prompt, assignment, Stage())
        has_its_picture = not needs_a_picture(exercise, question.step) or (shown.model and shown.model.picture)
        # With no voice to name it, a child would not know the picture of a verb.
        shows_things = all(pictures.article(face.name) for face in shown.choices if face.picture)
        written_choices = (choice for choice, face in zip(prompt.choices, shown.choices, strict=True) if face.letters)
        if has_its_picture and shows_things and all(library.fits(one, assignment.knowledge) for one in written_choices):
            is_of_a_word = question.step == "syllable" and prompt.cue
            yield Asked(prompt.cue if is_of_a_word else prompt.item, prompt, shown)


def _asked(exercise: Exercise, question: Question, assignment: Assignment) -> Asked | None:
    """A gap is mostly on the spelling, but not always, or it could be filled without saying the word."""
    rng = random.Random(f"{exercise.name}/{question.item}")
    wants_the_spelling = rng.random() < _SHARE_OF_GAPS_ON_THE_SPELLING
    asked = None
    for asked in _on_paper(exercise, question, assignment, rng):
        if task_of(exercise, asked.shown) != "fill" or not wants_the_spelling:
            break
        if question.target.spelling in exercise.outcome(asked.prompt, asked.prompt.answer, assignment).at_stake:
            break
    return asked


def _questions(exercise: Exercise, step: str, targets: Sequence[Target], assignment: Assignment) -> Iterator[Asked]:
    for target in targets:
        items = list(exercise.items(target, assignment, step))
        if step != "syllable" and needs_a_picture(exercise, step):
            items = [item for item in items if pictures.of(item, assignment.own.pictures)]
        easiest = sorted(items, key=len)[:_EASIEST] if step != "syllable" else items[:_EASIEST]
        random.Random(f"{exercise.name}/{target.spelling}").shuffle(easiest)
        for item in easiest:
            if asked := _asked(exercise, Question(item, target, step, _OPTIONS), assignment):
                yield asked


def _reading_rows(spelling: Spelling, of_the_week: Sequence[str], assignment: Assignment) -> list[_Row]:
    """One for each task and kind of item. It starts on the spelling, and the week's others fill it."""
    earlier = [Spelling(label) for label in of_the_week if label != spelling]
    rows: dict[tuple[Task, str], _Row] = {}
    for step in STEPS:
        for exercise in registry.offered_in("practice"):
            if exercise.skill not in SPELLING_SKILLS or step not in exercise.practice_steps:
                continue
            # Syllables are too easy to come back to.
            labels = [spelling] if step == "syllable" else [spelling, *earlier]
            waiting = _questions(exercise, step, list(map(stock.target_of, labels)), assignment)
            if (first := next(waiting, None)) is None or first.prompt.target.spelling != spelling:
                continue
            task = task_of(exercise, first.shown)
            count = _SENTENCES if step == "sentence" else _IN_A_ROW
            if (task, step) not in rows:
                instruction = phrase(f"pack_task.{task}_{step}")
                rows[task, step] = _Row(task, instruction, count, chain([first], waiting))
    return list(rows.values())


def _listening_rows(assignment: Assignment) -> Iterator[_Row]:
    """One for each kind of question on the spelling's sound."""
    for exercise in registry.offered_in("practice"):
        if exercise.skill in SPELLING_SKILLS:
            continue
        for variant in exercise.variants:
            if variant in exercise.variants_without_a_sound:
                continue
            for target in exercise.targets(replace(assignment, variants=(variant,)))[:1]:
                instruction = exercise.instruction(target, None, assignment)
                yield _Row("listen", instruction, _FEWEST_IN_A_ROW, _questions(exercise, "", [target], assignment))


def _fill(rows: Sequence[_Row]) -> None:
    """Each row in turn, so that the week's few pictured words are shared between them."""
    used: set[str] = set()
    for place in range(_IN_A_ROW):
        for row in rows:
            if place < row.count and (asked := row.take(used, set())):
                row.questions.append(asked)
                used.add(asked.subject)


def _swap(rows: Sequence[_Row], swapped: Sequence[str]) -> None:
    banned = set()
    for item in swapped:
        banned.add(item)
        for row in rows:
            for disliked in [asked for asked in row.questions if item in _words(asked)]:
                at = row.questions.index(disliked)
                del row.questions[at]
                if other := row.take({asked.subject for any_row in rows for asked in any_row.questions}, banned):
                    row.questions.insert(at, other)


def written(
    spelling: str, of_the_week: Sequence[str], known: Knowledge, own: OwnWords, swapped: Sequence[str]
) -> Written:
    """It has fewer exercises, rather than words from other weeks."""
    assignment = run.assignment([spelling], known, own)
    rows = _reading_rows(Spelling(spelling), of_the_week, assignment)
    _fill(rows)
    rows = [row for row in rows if len(row.questions) >= min(row.count, _FEWEST_IN_A_ROW)]
    # Another row may have taken the spelling's only words.
    rows = [row for row in rows if row.questions[0].prompt.target.spelling == spelling][-BLOCKS:]
    listening = list(islice(_listening_rows(assignment), BLOCKS - len(rows)))
    _fill(listening)
    rows = listening + rows
    _swap(rows, swapped)
    blocks = tuple(Block(row.task, row.instruction, tuple(row.questions)) for row in rows if row.questions)
    to_spot = picture_work.to_spot([spelling], "word", 1, swapped)[0] if len(blocks) < BLOCKS else None
    return Written(spelling, blocks, to_spot)
