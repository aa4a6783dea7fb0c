"""A class with a term of made-up results, to show what the progress pages are for. Its pupils are animals."""

import datetime
import random
import sqlite3
from collections.abc import Iterable, Iterator

from engine.activity import Attempt
from engine.phonics import spelling_lessons
from engine.phonics.spelling_lessons import Spelling
from engine.reading import materials
from engine.reading.fluency import FluencyScore
from engine.reading.progression import Progression
from engine.school.made_up_practice import Practice, Pupil
from engine.school.school import School
from engine.store import attempts, imports, names
from engine.texts import text

# How a restore and a renaming still know it.
_UID = "sample"
_WEEKS, _LAST_SPELLING = 12, "on"
_HARD = ("ch", "on", "d")
_QUIET_PUPIL, _HASTY_PUPIL = 7, 12
_WORDS_A_WEEK = 12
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


def class_id(school: School) -> int | None:
    return school.classes.id_of(_UID)


def _struggles(rank: int) -> bool:
    return rank % 5 == 1


def _a_week(child: int, rank: int, label: Spelling, method: Progression, rng: random.Random) -> Iterator[Attempt]:
    """One pupil in five struggles with a few spellings, and one hardly answers."""
    sound = spelling_lessons.lessons()[label].sound
    words = materials.of("word", label, method.knowledge, _WORDS_A_WEEK, 0) or ("",)
    misses = 0.6 if _struggles(rank) and label in _HARD else 0.03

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


def _add_practice(
    connection: sqlite3.Connection, children: Iterable[int], labels: Iterable[str], method: Progression
) -> None:
    """Twice a week, in the last three weeks."""
    knowledge = method.knowledge
    words = [word for label in labels for word in materials.of("word", label, knowledge, _WORDS_A_WEEK, 0)]
    practice = Practice(words, knowledge, random.Random(0))
    for rank, child in enumerate(children):
        pupil = Pupil(child, _WEAK.get(rank, {}), rushes=0.3 if rank == _HASTY_PUPIL else 0)
        for days_ago in _DAYS_AGO_OF_PRACTICE:
            day = datetime.date.today() - datetime.timedelta(days_ago)
            run = practice.run(pupil, method.week, day.isoformat(), _ANSWERS_IN_A_RUN)
            attempts.add(connection, f"{_UID}-practice{days_ago}-rank{rank}", run)


def add(school: School, language: str) -> int:
    """Gives its id. There is only ever one."""
    database = school.database
    rng = random.Random(0)
    today = datetime.date.today()
    method = Progression().settled().at(_LAST_SPELLING)
    with database.transaction() as connection:
        if known := class_id(school):
            return known
        title = names.unused(text("sample.name", language), school.classes.all().values())
        new = school.classes.create(title, text("sample.pupils", language).split(), _UID)
        school.keep_progression(new, method)
        labels = dict.fromkeys(
            (*[label for label in method.taught[8:] if label not in _HARD][: _WEEKS - len(_HARD)], *_HARD)
        )
        for week, label in enumerate(labels):
            day = today - datetime.timedelta(weeks=len(labels) - 1 - week)
            for rank, child in enumerate(school.classes.children(new)):
                made = enumerate(_a_week(child, rank, Spelling(label), method, rng))
                rows = ((number, day.isoformat(), attempt) for number, attempt in made)
                attempts.add(connection, f"{_UID}-{week}-rank{rank}", rows)
                if week % 2:
                    score = 5 + rank % 4 * 3 + week * (1 if _struggles(rank) else 2) + rng.randrange(4)
                    reading = FluencyScore("word", text("fluency.word", language), score)
                    attempts.add_fluency(database, f"{_UID}-{week}-rank{rank}", child, day, reading)
        _add_practice(connection, school.classes.children(new), labels, method)
    return new


def remove(school: School) -> list[str]:
    """With its games. Gives the real children who were put in it meanwhile: they stay, and so does their class."""
    database, sample = school.database, class_id(school)
    made_up = {child for (child,) in database.rows("SELECT id FROM children WHERE uid LIKE ? || '-%'", [_UID])}
    games = [
        game.id
        for game in school.games.all()
        if (players := school.games.names(game.id)) and made_up.issuperset(players)
    ]
    for room in school.rooms.all().values():
        if set(room.games) <= set(games):
            school.rooms.close(room.code)
    with database.transaction() as connection:
        for game_id in games:
            school.games.delete(game_id)
        imports.drop(school, made_up, sample)
        staying = list(school.classes.children(sample).values())
        connection.execute("UPDATE classes SET uid = lower(hex(randomblob(8))) WHERE id = ?", [sample])
    school.catch_up()
    return staying
