"""One child's run. It is immutable: an answer gives the next one."""

import datetime
import math
import random
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Integral, Real

from engine.deferred import pd
from engine.errors import RefusalError
from engine.exercises import registry
from engine.exercises.assignment import Assignment
from engine.exercises.exercise import SPELLING_SKILLS
from engine.exercises.prompts import Outcome
from engine.learning.learner import Learner
from engine.learning.mastery import Mastery, State
from engine.phonics import spelling_lessons
from engine.phonics.own import NO_OWN_WORDS, OwnWords
from engine.phonics.sets import PhonemeCard
from engine.phonics.spelling_lessons import Spelling
from engine.practice import haste, stock
from engine.practice.asked import Answered, Asked
from engine.practice.choosing import Chooser
from engine.reading.decodable import Knowledge

SKILLS = ("reading", "writing", "listening")
# Of the states in reading and in writing, the first of these is the spelling's.
_STATES: tuple[State, ...] = ("fragile", "known", "learning", "unseen")
_LONGEST_ANSWER = 200


def assignment(spellings: Iterable[str], knowledge: Knowledge, own: OwnWords = NO_OWN_WORDS) -> Assignment:
    """The spellings to work on count as taught."""
    chosen = tuple(map(Spelling, dict.fromkeys(spellings)))
    knowledge = replace(knowledge, apart=knowledge.apart.union(spelling_lessons.finer().keys() & chosen))
    if knowledge.labels is not None:
        knowledge = replace(knowledge, labels=knowledge.labels | set(chosen))
    sounds = dict.fromkeys(spelling_lessons.lessons()[spelling].sound for spelling in chosen)
    # To a child who claps syllables, the a of "ballon" is not in the middle, and no adult is there to explain.
    cards = tuple(PhonemeCard(sound, ("start", "end")) for sound in sounds if sound)
    return Assignment(cards, chosen, knowledge=knowledge, own=own)


@dataclass(frozen=True, eq=False)
class Run:
    """`learners` are by skill, and have heard of every one of `answers` in their skill."""

    child: int
    assignment: Assignment
    learners: Mapping[str, Learner]
    seed: int | str
    # The names of the exercises that the teacher chose for this child. With none, all.
    exercises: tuple[str, ...] = ()
    answers: tuple[Answered, ...] = ()

    @property
    def drills(self) -> list[Answered]:
        """The answers that decide what comes next. Those on a text have no learner, and never come back."""
        return [answered for answered in self.answers if answered.attempt.skill in self.learners]

    @cached_property
    def prompt(self) -> Asked:
        """The question that is waiting for an answer."""
        rng = random.Random(f"{self.seed}/{len(self.answers)}")
        return Chooser(self.assignment, self.learners, self.exercises, self.drills, rng).next()

    def answer(self, text: str, seconds: float | None = None) -> "Run":
        """`text` is a choice, or what the tiles spell. Anything else is simply wrong."""
        if not isinstance(text, str):
            raise RefusalError("bad_answer", value=text)
        if seconds is not None and not (isinstance(seconds, Real) and 0 <= seconds < math.inf):
            raise RefusalError("bad_seconds", value=seconds)
        return self.after(self.judged(self.prompt, text, seconds))

    def outcome(self, asked: Asked, text: str) -> Outcome:
        """A text that the screen could not have sent is a miss on the spelling that was practised."""
        exercise = registry.named(asked.exercise)
        could_be_built = exercise.answered_by == "building" and text and set(text) <= set(" ".join(asked.choices))
        if text in asked.choices or could_be_built:
            return exercise.outcome(asked.drawn, text, self.assignment)
        right = exercise.outcome(asked.drawn, asked.answer, self.assignment)
        return replace(right, is_right=False, at_stake=tuple(filter(None, [asked.drawn.spelling])))

    def judged(self, asked: Asked, text: str, seconds: float | None) -> Answered:
        exercise = registry.named(asked.exercise)
        text = unicodedata.normalize("NFC", text[:_LONGEST_ANSWER])
        outcome = self.outcome(asked, text)
        figure = asked.drawn.figure
        is_built = bool(figure.blanks) if figure else exercise.answered_by == "building"
        pieces = len(figure.blanks if figure else asked.choices) if is_built else 1
        result = haste.result(outcome.is_right, seconds, pieces, self.answers)
        attempt = exercise.attempt(
            self.child, asked.drawn, "alone" if outcome.is_right else "missed", text, outcome.at_stake
        )
        attempt = attempt._replace(
            result=result,
            seconds=round(float(seconds or 0), 1),
            detail=outcome.confusion,
            # Tiles cannot be put in order by luck.
            options=0 if is_built else attempt.options,
            held=asked.spellings,
            rung=asked.rung,
        )
        gains = stock.gains(exercise, asked.drawn, self.assignment)
        return Answered(attempt, outcome.is_right, asked.is_a_return, gains)

    def after(self, answered: Answered) -> "Run":
        skill = answered.attempt.skill
        learners = dict(self.learners)
        if skill in learners:
            learners[skill] = learners[skill].after(answered.attempt)
        return replace(self, learners=learners, answers=(*self.answers, answered))

    def mastery(self) -> "pd.DataFrame":
        """A row for each taught spelling. One that is fragile in reading or in writing is fragile."""
        rows = []
        for spelling in stock.taught(self.assignment):
            in_each_skill = [self.learners[skill].mastery.get(spelling, Mastery()) for skill in SPELLING_SKILLS]
            state = min((known.state for known in in_each_skill), key=_STATES.index)
            rows.append((spelling, sum(known.seen for known in in_each_skill), state))
        return pd.DataFrame(rows, columns=["spelling", "seen", "state"])


def start(
    spelling: str | Iterable[str], taught: Iterable[str] | None = None, sight_words: Iterable[str] = (), seed: int = 0
) -> Run:
    """A run for a child of whom nothing is known. `spelling` is the week's, or a list of them."""
    if not isinstance(seed, Integral):
        raise RefusalError("bad_seed", seed=seed)
    of_the_week = Knowledge.of(spelling or ()).labels
    if not of_the_week:
        raise RefusalError("no_spelling")
    in_order = [label for label in spelling_lessons.lessons() if label in of_the_week]
    learners = {skill: Learner(0, (), datetime.date.today()) for skill in SKILLS}
    return Run(0, assignment(in_order, Knowledge.of(taught, sight_words)), learners, int(seed))
