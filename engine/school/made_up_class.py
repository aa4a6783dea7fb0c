"""A class with a term of made-up results, to show what the progress pages are for. Its pupils are animals."""

import random
import sqlite3
from collections.abc import Iterable, Iterator

from engine.activity import Attempt
from engine.phonics import spelling_lessons
from engine.phonics.spelling_lessons import Spelling
from engine.reading.fluency import FluencyScore
from engine.reading.progression import Progression
from engine.school import made_up, made_up_skills
from engine.school.made_up_practice import Practice, Pupil
from engine.school.school import School
from engine.store import attempts, names
from engine.texts import text

_LAST_SPELLING = "on"
_HARD = ("ch", "on", "d")
_QUIET_PUPIL, _HASTY_PUPIL = 7, 12
_DAYS_AGO_OF_PRACTICE = (18, 14, 11, 7, 4, 0)
_ANSWERS_IN_A_RUN = 36
# By a pupil's place in the list, and by skill: what is often missed in practice, and the letters taken for it.
_WEAK = {
    1: {"reading": {"d": "b", "ch": "j"}, "writing": {"d": "b"}},
    4: {"reading": {"d": "b"}},
    6: {"reading": {"on": "ou", "ch": ""}, "writing": {"on": "ou"}},
    9: {"writing": {"v": "f"}},
    11: {"reading": {"on": "an", "d": ""}, "writing": {"on": "an"}},
}


def _a_week(child: int, rank: int, label: Spelling, rng: random.Random) -> Iterator[Attempt]:
    """One pupil in five struggles with a few spellings, and one hardly answers."""
    sound = spelling_lessons.lessons()[label].sound
    words = made_up.words_by_week()[label]
    misses = 0.6 if made_up.struggles(rank) and label in _HARD else 0.03

    def result() -> str:
        if rank == _QUIET_PUPIL and rng.choice((True, False)):
            return "no answer"
        return rng.choices(("missed", "helped", "alone"), (misses, 0.02, 0.98 - misses))[0]

    for _ in range(8):
        read = Attempt(child, "reading", sound, "anywhere", rng.choice(words), result(), rng.uniform(2, 6), "word")
        yield read._replace(exercise="aloud", lesson=label, spelling=label, at_stake=(label,))
    for _ in range(5 if sound else 0):
        position = rng.choice(("start", "end"))
        yield Attempt(child, "finding", sound, position, "", result(), rng.uniform(2, 6), exercise="oral")


def _add_practice(connection: sqlite3.Connection, children: Iterable[int], method: Progression) -> None:
    """Twice a week, in the last three weeks."""
    knowledge = method.knowledge
    words = [word for of_a_week in made_up.words_by_week().values() for word in of_a_week]
    practice = Practice(words, knowledge, random.Random(0))
    for rank, child in enumerate(children):
        pupil = Pupil(child, _WEAK.get(rank, {}), rushes=0.3 if rank == _HASTY_PUPIL else 0)
        for days_ago in _DAYS_AGO_OF_PRACTICE:
            run = practice.run(pupil, method.week, made_up.day(days_ago).isoformat(), _ANSWERS_IN_A_RUN)
            attempts.add(connection, made_up.run_id(f"practice{days_ago}", rank), run)


def add(school: School, language: str, uid: str) -> int:
    """Gives its id. Its records have the same ids on every computer, so that a restore never doubles them."""
    database = school.database
    rng = random.Random(0)
    method = Progression().settled().at(_LAST_SPELLING)
    with database.transaction() as connection:
        title = names.unused(text("sample.name", language), school.classes.all().values())
        new = school.classes.create(title, text("sample.pupils", language).split(), uid)
        children = list(school.classes.children(new))
        school.keep_progression(new, method)
        labels = list(made_up.words_by_week())
        for week, label in enumerate(labels):
            day = made_up.day(7 * (len(labels) - 1 - week))
            for rank, child in enumerate(children):
                made = _a_week(child, rank, Spelling(label), rng)
                made_up.add_attempts(school, f"sample-{week}-rank{rank}", day, made)
                if week % 2:
                    score = 5 + rank % 4 * 3 + week * (1 if made_up.struggles(rank) else 2) + rng.randrange(4)
                    reading = FluencyScore("word", text("fluency.word", language), score)
                    attempts.add_fluency(database, f"sample-{week}-rank{rank}", child, day, reading)
        _add_practice(connection, children, method)
        made_up_skills.add(school, children, method)
    return new
