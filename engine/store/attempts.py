"""Each attempt of each child, with the day on which it was made."""

import datetime
import sqlite3
from collections.abc import Iterable, Iterator, Sequence

from engine.activity import Attempt
from engine.progress.measures import Progress, Tally
from engine.store.database import Database

# A record that was merged stands for the child that it joined; an erased child has no attempts.
_ADD = """
INSERT OR IGNORE INTO attempts (game_id, n, day, child_id, skill, sound, position, item, result, seconds)
SELECT ?1, ?2, ?3, id, ?5, ?6, ?7, ?8, ?9, ?10 FROM children
WHERE id = coalesce((SELECT child_id FROM aliases WHERE id = ?4), ?4)
"""
_TAKE_FROM_TOTALS = """
DELETE FROM attempts WHERE (game_id, n) = (
    SELECT game_id, n FROM attempts INDEXED BY attempts_by_child
    WHERE child_id = ? AND day BETWEEN date(?2, '-7 days') AND date(?2, '+1 day') AND game_id LIKE 'totals-%'
        AND sound = ? AND position = ? AND result = ?
    ORDER BY day != date(?2, 'weekday 0', '-6 days') LIMIT 1
)
"""
_WEEK = "date(day, 'weekday 0', '-6 days')"
_SUMS = "sum(result = 'alone'), sum(result = 'helped'), sum(result = 'missed'), total(seconds * (result != 'missed'))"


def add(connection: sqlite3.Connection, game_id: str, dated: Iterable[tuple[int, str, Attempt]]) -> None:
    """Each comes with its number in the game, and its day."""
    connection.executemany(_ADD, ([game_id, n, day, *attempt] for n, day, attempt in dated))


def take_from_totals(connection: sqlite3.Connection, day: str, attempts: Iterable[Attempt]) -> None:
    """Format 1 kept weekly totals. What no game accounts for stays."""
    rows = ([attempt.child, day, attempt.sound, attempt.position, attempt.result] for attempt in attempts)
    connection.executemany(_TAKE_FROM_TOTALS, rows)


def _sums(
    database: Database, by: str, children: Sequence[int], since: datetime.date | None
) -> Iterator[tuple[tuple[str, ...], Tally]]:
    monday = since and since - datetime.timedelta(days=since.weekday())
    query = (
        f"SELECT {by}, {_SUMS} FROM attempts WHERE child_id IN ({', '.join('?' * len(children))}) AND day >= ?"
        f" AND skill = 'finding' GROUP BY {by} ORDER BY {by}"
    )
    for row in database.rows(query, [*children, str(monday or "")]):
        yield row[:-4], Tally(*row[-4:])


def measure(database: Database, children: Sequence[int], since: datetime.date | None) -> Progress:
    """From the start of the week of `since`."""
    return Progress(
        {(sound, position): tally for (sound, position), tally in _sums(database, "sound, position", children, since)},
        {week: tally for (week,), tally in _sums(database, _WEEK, children, since)},
    )


def by_child(database: Database, children: Sequence[int], since: datetime.date | None) -> dict[int, Tally]:
    return {int(child): tally for (child,), tally in _sums(database, "child_id", children, since)}


def weekly(
    database: Database, children: dict[int, str], since: datetime.date | None
) -> Iterator[tuple[str, datetime.date, str, str, Tally]]:
    """A child's name, a Monday, a sound, a position and their tally."""
    for key, tally in _sums(database, f"child_id, {_WEEK}, sound, position", list(children), since):
        child, week, sound, position = key
        yield children[int(child)], datetime.date.fromisoformat(week), sound, position, tally
