"""A child's run, made from what is stored."""

import datetime
import secrets
from dataclasses import replace

from engine.errors import RefusalError
from engine.learning import reviews
from engine.learning.practice_settings import PRACTICE_SETTINGS, PracticeSettings
from engine.phonics import spelling_lessons
from engine.practice import passages, run
from engine.practice.asked import Answered, Asked
from engine.practice.run import Run
from engine.store import attempts, finer_spellings, readings
from engine.store.store import Store


def settings_of(store: Store, class_id: int) -> PracticeSettings:
    return store.shelf(PRACTICE_SETTINGS).get(str(class_id)) or PracticeSettings()


def resumed(store: Store, child: int, run_id: str) -> Run:
    """With the answers that it has had, if any."""
    class_id = store.classes.class_of(child)
    progression = store.progression(class_id).for_children([child])
    chosen = settings_of(store, class_id).of(child)
    spellings = [label for label in chosen.spellings if label in spelling_lessons.lessons()] or progression.of_the_week
    assignment = run.assignment(spellings, progression.knowledge, store.own_words(class_id))
    learners = {skill: store.learner(child, skill, but_for_game=run_id) for skill in run.SKILLS}
    so_far = Run(child, assignment, learners, run_id, chosen.exercises)
    counting = finer_spellings.Counting(store.database)
    for row in attempts.of_game(store.database, run_id):
        attempt = counting.attempt(row.attempt)
        earlier = so_far.drills[-reviews.OTHERS_BETWEEN - 1 : -reviews.OTHERS_BETWEEN]
        is_a_return = any(not other.is_right and other.attempt.item == attempt.item for other in earlier)
        is_right = attempt.result == "alone" or attempt.answer == attempt.item
        so_far = so_far.after(Answered(attempt, is_right, is_a_return))
    return so_far


def question_owed(store: Store, so_far: Run, set_text: str) -> Asked | None:
    """The next one of a text that the child has begun, or else of the text that the teacher set for today."""
    titles = [title for title in (*passages.begun(so_far), set_text) if title]
    if not titles:
        return None
    answered = readings.questions_answered(store.database, so_far.child, datetime.date.today())
    return next(filter(None, (passages.question_on(title, so_far, answered) for title in titles)), None)


def question_on_a_new_text(store: Store, so_far: Run) -> Asked | None:
    if not passages.is_due(so_far):
        return None
    return passages.on_a_new_text(so_far, readings.texts_met(store.database, so_far.child, datetime.date.today()))


def warm_up(store: Store, child: int) -> None:
    """Loads the words, the sentences and the texts, so that the first child to sit down does not wait for them."""
    trial = replace(resumed(store, child, ""), seed=0)
    for _ in range(30):
        trial = trial.answer(trial.prompt.answer)
    passages.on_a_new_text(trial, ())


def give(store: Store, run_id: str, child: int) -> str:
    """Moves a run that was made under another name, and gives its new id.

    The old one is deleted as a game would be, so that a backup of it does not bring it back unasked.
    """
    new_id = f"{run_id.rpartition('-')[0]}-{secrets.token_hex(3)}"
    with store.database.transaction() as connection:
        rows = attempts.of_game(store.database, run_id)
        if not rows:
            raise RefusalError("no_such_run")
        store.classes.class_of(child)
        attempts.add(connection, new_id, ((n, day, attempt._replace(child=child)) for n, day, attempt in rows))
        store.games.delete(run_id)
    return new_id
