"""Each attempt of each child, with the day on which it was made."""

import datetime
import sqlite3
import time
from collections.abc import Iterable
from typing import NamedTuple

from engine.activity import Attempt
from engine.errors import RefusalError
from engine.reading.fluency import FluencyScore
from engine.reading.steps import Try
from engine.store.database import Database

# In the order of an Attempt's fields.
COLUMNS = "child_id, skill, sound, position, item, result, seconds, step, score, detail"
# A record that was merged stands for the child that it joined; an erased child has no attempts.
_ADD = f"""
INSERT OR IGNORE INTO attempts (game_id, n, day, {COLUMNS})
SELECT ?1, ?2, ?3, id, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13 FROM children
WHERE id = coalesce((SELECT child_id FROM aliases WHERE id = ?4), ?4)
"""
_TAKE_FROM_TOTALS = """
DELETE FROM attempts WHERE (game_id, n) = (
    SELECT game_id, n FROM attempts INDEXED BY attempts_by_child
    WHERE child_id = ? AND skill = 'finding'
        AND day BETWEEN date(?2, '-7 days') AND date(?2, '+1 day') AND game_id LIKE 'totals-%'
        AND sound = ? AND position = ? AND result = ?
    ORDER BY day != date(?2, 'weekday 0', '-6 days') LIMIT 1
)
"""
_READ_LATELY = """
SELECT sound, attempts.step, item, result FROM attempts LEFT JOIN games ON games.id = game_id
WHERE child_id = ? AND skill = 'reading' AND attempts.step != ''
ORDER BY day DESC, started_at DESC, n DESC LIMIT 60
"""


def add(connection: sqlite3.Connection, game_id: str, dated: Iterable[tuple[int, str, Attempt]]) -> None:
    """Each comes with its number in the game, and its day."""
    connection.executemany(_ADD, ([game_id, n, day, *attempt] for n, day, attempt in dated))


class Row(NamedTuple):
    """An attempt as it is stored."""

    n: int
    day: str
    attempt: Attempt


def of_game(database: Database, game_id: str) -> list[Row]:
    rows = database.rows(f"SELECT n, day, {COLUMNS} FROM attempts WHERE game_id = ? ORDER BY n", [game_id])
    return [Row(n, day, Attempt(*facts)) for n, day, *facts in rows]


def take_from_totals(connection: sqlite3.Connection, day: str, attempts: Iterable[Attempt]) -> None:
    """Format 1 kept weekly totals. What no game accounts for stays."""
    rows = ([attempt.child, day, attempt.sound, attempt.position, attempt.result] for attempt in attempts)
    connection.executemany(_TAKE_FROM_TOTALS, rows)


def read_lately(database: Database, child: int) -> list[tuple[str, Try]]:
    """What a child last read aloud, with its spelling, the oldest first."""
    return [(spelling, Try(*facts)) for spelling, *facts in reversed(database.rows(_READ_LATELY, [child]))]


def add_fluency(database: Database, reading_id: str, child: int, day: datetime.date, reading: FluencyScore) -> None:
    """It belongs to no game. The same id is the same reading."""
    kind, title, score, seconds, missed = reading
    attempt = Attempt(child, "fluency", "", "", title, "alone", round(seconds, 1), kind, score, ", ".join(missed))
    with database.transaction() as connection:
        if not connection.execute("SELECT 1 FROM children WHERE id = ?", [child]).fetchone():
            raise RefusalError("no_such_child")
        game_id = f"fluency-{reading_id}"[:60]
        if not connection.execute("SELECT 1 FROM attempts WHERE game_id = ?", [game_id]).fetchone():
            # Its number is the time, which orders the readings of one day.
            add(connection, game_id, [(time.time_ns() // 1000, day.isoformat(), attempt)])
