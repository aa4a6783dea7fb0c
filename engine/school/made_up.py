"""How the samples' records are dated, named and stored."""

import datetime
from collections.abc import Iterable
from functools import cache
from typing import Any

from engine import resources
from engine.activity import Attempt
from engine.school.school import School
from engine.store import attempts, subjects
from engine.store.changes import filled
from engine.store.runs import RUN

# A run's id holds the time at which it began. Ours all claim the same past one, so they are the same on any computer.
_MILLISECONDS_TO_2020 = 1_577_836_800_000
_LENGTH_OF_A_GAME_ID = 16
_TIME_OF_DAY = datetime.time(10)


@cache
def content() -> dict[str, Any]:
    return resources.toml("samples/class.toml")


def words_by_week() -> dict[str, list[str]]:
    """By the week's spelling, the oldest first."""
    return {label: words.split() for label, words in content()["weeks"].items()}


def day(days_ago: int) -> datetime.date:
    return datetime.date.today() - datetime.timedelta(days_ago)


def struggles(rank: int) -> bool:
    """One pupil in five does, by their place in the list."""
    return rank % 5 == 1


def run_id(name: str, rank: int) -> str:
    """Such a run earns a picture in the pupil's album."""
    return f"{RUN}{_MILLISECONDS_TO_2020:011x}-sample-{name}-{rank}"


def id_of_game(name: str) -> str:
    """In the form that a backup accepts."""
    return subjects.digest(f"sample-{name}")[:_LENGTH_OF_A_GAME_ID]


def add_attempts(school: School, game_id: str, made_on: datetime.date, made: Iterable[Attempt]) -> None:
    with school.database.transaction() as connection:
        attempts.add(connection, game_id, ((n, made_on.isoformat(), attempt) for n, attempt in enumerate(made)))


def add_game(
    school: School, name: str, game: object, class_id: int, days_ago: int, title: str = "", delay: float = 0
) -> None:
    """Its save is not dated as a change, so two computers that made it on different days do not count it twice.

    `delay`, in seconds, orders the games of one day.
    """
    game_id = id_of_game(name)
    at = datetime.datetime.combine(day(days_ago), _TIME_OF_DAY).timestamp() + delay
    with school.database.transaction():
        school.games.remove(game_id)
        school.games.insert(game_id, game, class_id, title, at)
        school.games.add_attempts(game_id, game, at)
        school.changes.record(subjects.game(game_id), None, filled({"title": title}))
