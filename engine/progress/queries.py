"""Attempts, added up by the database. Skills are never added together."""

import datetime
from collections import Counter
from collections.abc import Sequence
from typing import Any

from engine.progress.measures import SKILLS, Entry, Figures, Fluency, Progress, Tally, monday_of
from engine.progress.visits import History, Row
from engine.store.database import Database

_ENTRY_KEY = "child_id, date(day, 'weekday 0', '-6 days'), sound, spelling, position"
# In the order of Tally's fields. Finding words is always timed, so there an answer that came at once took 0 seconds.
_TALLY = """
sum(result = 'alone'),
sum(result = 'helped'),
sum(result = 'missed'),
total(CASE WHEN result IN ('alone', 'helped') THEN seconds END),
sum(result = 'no answer'),
sum(retry),
sum(result IN ('alone', 'helped') AND seconds = 0 AND skill != 'finding')
"""
_IN_VISITS = """
SELECT day, skill, sound, position, attempts.step, item, result, detail, exercise
FROM attempts JOIN games ON games.id = game_id
WHERE child_id = ? AND kind IN ('visit', 'naming') AND result != 'no answer' ORDER BY day, started_at, n
"""
Since = datetime.date | None


def _rows(database: Database, columns: str, children: Sequence[int], since: Since, skill: str, rest: str) -> list[Any]:
    """From the start of the week of `since`. `rest` is the SQL that follows the conditions."""
    first_day = monday_of(since).isoformat() if since else ""
    placeholders = ", ".join("?" * len(children))
    query = f"SELECT {columns} FROM attempts WHERE child_id IN ({placeholders}) AND skill = ? AND day >= ? {rest}"
    return database.rows(query, [*children, skill, first_day])


def figures(database: Database, names: dict[int, str], since: Since) -> Figures:
    """All that the progress page, its PDF and its export say of these children."""
    children = list(names)
    by_skill = {skill: measure(database, children, since, skill) for skill in skills(database, children, since)}
    return Figures(names, by_skill, fluency(database, children, since))


def skills(database: Database, children: Sequence[int], since: Since) -> list[str]:
    """Those in which there is anything."""
    return [skill for skill in SKILLS if _rows(database, "1", children, since, skill, "LIMIT 1")]


def measure(database: Database, children: Sequence[int], since: Since, skill: str = "finding") -> Progress:
    """One skill's part of `figures`."""
    grouping = f"GROUP BY {_ENTRY_KEY} ORDER BY {_ENTRY_KEY}"
    rows = _rows(database, f"{_ENTRY_KEY}, {_TALLY}", children, since, skill, grouping)
    entries = [
        Entry(child, datetime.date.fromisoformat(monday), sound, spelling, position, Tally(*counts))
        for child, monday, sound, spelling, position, *counts in rows
    ]
    return Progress(skill, entries)


def by_child(database: Database, children: Sequence[int], since: Since, skill: str = "finding") -> dict[int, Tally]:
    return measure(database, children, since, skill).by_child


def grid(database: Database, children: Sequence[int], since: Since, skill: str) -> dict[tuple[int, str], Tally]:
    """By child and label: see `Progress.label`."""
    return measure(database, children, since, skill).grid


def fluency(database: Database, children: Sequence[int], since: Since) -> list[Fluency]:
    """The oldest first."""
    columns = "game_id, child_id, day, step, item, score, detail"
    rows = _rows(database, columns, children, since, "fluency", "ORDER BY day, n")
    return [
        Fluency(reading_id, child, datetime.date.fromisoformat(day), kind, title, score, missed)
        for reading_id, child, day, kind, title, score, missed in rows
    ]


def missed_items(database: Database, child: int, since: Since) -> list[str]:
    """What the child could not read, the most often missed first."""
    not_read = "AND result IN ('missed', 'no answer') AND item != '' ORDER BY day DESC"
    missed = Counter(item for (item,) in _rows(database, "item", [child], since, "reading", not_read))
    for reading in reversed(fluency(database, [child], since)):
        missed.update(word for word in reading.missed.split(", ") if word)
    return [item for item, _ in missed.most_common()]


def history(database: Database, child: int) -> History:
    return History([Row(datetime.date.fromisoformat(day), *rest) for day, *rest in database.rows(_IN_VISITS, [child])])


def visits_on(database: Database, child: int, day: datetime.date) -> list[str]:
    """The ids of the games in which a patient worked that day."""
    query = (
        "SELECT DISTINCT game_id FROM attempts JOIN games ON games.id = game_id"
        " WHERE child_id = ? AND kind IN ('visit', 'naming') AND day = ?"
    )
    return [game_id for (game_id,) in database.rows(query, [child, day.isoformat()])]
