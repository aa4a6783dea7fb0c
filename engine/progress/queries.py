"""Attempts, added up by the database. Skills are never added together."""

import datetime
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from engine.progress.measures import SKILLS, Fluency, Progress, Tally, Week
from engine.progress.visits import History, Row
from engine.store.database import Database

_WEEK = "date(day, 'weekday 0', '-6 days')"
_SUMS = (
    "sum(result = 'alone'), sum(result = 'helped'), sum(result = 'missed'),"
    " total(seconds * (result IN ('alone', 'helped'))), sum(result = 'no answer')"
)
_IN_VISITS = """
SELECT day, skill, sound, position, attempts.step, item, result, detail, exercise
FROM attempts JOIN games ON games.id = game_id
WHERE child_id = ? AND kind IN ('visit', 'naming') AND result != 'no answer' ORDER BY day, started_at, n
"""
Since = datetime.date | None


def _rows(database: Database, what: str, children: Sequence[int], since: Since, skill: str, rest: str) -> list[Any]:
    """From the start of the week of `since`."""
    monday = since and since - datetime.timedelta(days=since.weekday())
    where = f"child_id IN ({', '.join('?' * len(children))}) AND skill = ? AND day >= ?"
    return database.rows(f"SELECT {what} FROM attempts WHERE {where} {rest}", [*children, skill, str(monday or "")])


def _sums(database: Database, by: str, children: Sequence[int], since: Since, skill: str) -> dict[Any, Tally]:
    rows = _rows(database, f"{by}, {_SUMS}", children, since, skill, f"GROUP BY {by} ORDER BY {by}")
    return {row[0] if len(row) == 6 else row[:-5]: Tally(*row[-5:]) for row in rows}


def skills(database: Database, children: Sequence[int], since: Since) -> list[str]:
    """Those in which there is anything."""
    return [skill for skill in SKILLS if _rows(database, "1", children, since, skill, "LIMIT 1")]


def measure(database: Database, children: Sequence[int], since: Since, skill: str = "finding") -> Progress:
    return Progress(*(_sums(database, by, children, since, skill) for by in ("sound, position", _WEEK)))


def by_child(database: Database, children: Sequence[int], since: Since, skill: str = "finding") -> dict[int, Tally]:
    return _sums(database, "child_id", children, since, skill)


def grid(database: Database, children: Sequence[int], since: Since, skill: str) -> dict[tuple[int, str], Tally]:
    """By child and sound or spelling. A question on no sound, such as a rhyme, goes by its own name."""
    return _sums(database, "child_id, CASE sound WHEN '' THEN position ELSE sound END", children, since, skill)


def fluency(database: Database, children: Sequence[int], since: Since) -> list[Fluency]:
    """The oldest first."""
    rows = _rows(
        database, "game_id, child_id, day, step, item, score, detail", children, since, "fluency", "ORDER BY day, n"
    )
    return [Fluency(one, child, datetime.date.fromisoformat(day), *rest) for one, child, day, *rest in rows]


def missed_items(database: Database, child: int, since: Since) -> list[str]:
    """What the child could not read, the most often missed first."""
    rest = "AND result IN ('missed', 'no answer') AND item != '' ORDER BY day DESC"
    missed = Counter(item for (item,) in _rows(database, "item", [child], since, "reading", rest))
    missed.update(
        word for one in reversed(fluency(database, [child], since)) for word in one.missed.split(", ") if word
    )
    return [item for item, _ in missed.most_common()]


def weekly(database: Database, children: dict[int, str], since: Since) -> Iterator[Week]:
    by = f"child_id, {_WEEK}, sound, position"
    for skill in (*reversed(SKILLS), "fluency"):
        score = "avg(score)" if skill == "fluency" else "NULL"
        rows = _rows(database, f"{by}, {score}, {_SUMS}", list(children), since, skill, f"GROUP BY {by} ORDER BY {by}")
        for child, week, sound, position, mean, *sums in rows:
            yield Week(children[child], datetime.date.fromisoformat(week), skill, sound, position, Tally(*sums), mean)


def history(database: Database, child: int) -> History:
    return History([Row(datetime.date.fromisoformat(day), *rest) for day, *rest in database.rows(_IN_VISITS, [child])])


def visits_on(database: Database, child: int, day: datetime.date) -> list[str]:
    """The ids of the games in which a patient worked that day."""
    query = (
        "SELECT DISTINCT game_id FROM attempts JOIN games ON games.id = game_id"
        " WHERE child_id = ? AND kind IN ('visit', 'naming') AND day = ?"
    )
    return [game_id for (game_id,) in database.rows(query, [child, day.isoformat()])]
