"""Each attempt of each child, with the day on which it was made."""

import datetime
import sqlite3
import time
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import starmap
from typing import Any, NamedTuple

from engine.activity import Attempt
from engine.errors import RefusalError
from engine.learning.history import Totals
from engine.phonics.sounds import NO_SOUND
from engine.reading.fluency import TRAINING, FluencyScore
from engine.store import finer_spellings
from engine.store.database import Database

_SEPARATOR = "|"
_FIELDS = Attempt._fields[1:]
_SELECTED = ", ".join(f"attempts.{column}" for column in ("n", "day", "child_id", *_FIELDS))
# What earlier formats did not store, or stored otherwise. Replaying their games gives it.
_FROM_A_REPLAY = ("sound", "exercise", "lesson", "spelling", "answer", "at_stake", "options", "retry")
# A record that was merged stands for the child that it joined; an erased child has no attempts.
_ADD = f"""
INSERT INTO attempts (game_id, n, day, child_id, {", ".join(_FIELDS)})
SELECT :game_id, :n, :day, id, {", ".join(f":{field}" for field in _FIELDS)} FROM children
WHERE id = coalesce((SELECT child_id FROM aliases WHERE id = :child), :child)
ON CONFLICT DO UPDATE SET {", ".join(f"{field} = excluded.{field}" for field in _FROM_A_REPLAY)} WHERE exercise = ''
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
# A run of practice has no save, and its id starts with the time at which it began.
_LATEST = f"""
SELECT {_SELECTED} FROM attempts LEFT JOIN games ON games.id = game_id
WHERE child_id = ? AND skill = ? AND game_id != ? AND result != 'rushed'
ORDER BY day DESC, started_at DESC, CASE WHEN rung THEN game_id END DESC, n DESC LIMIT ?
"""
_TOTALS = """
SELECT spelling, sum(result = 'alone'), sum(result IN ('helped', 'missed', 'noted')), max(day) FROM attempts
WHERE child_id = ? AND skill = ? AND day >= date(?3, ?4) AND day < ?3 AND spelling != '' AND NOT retry GROUP BY spelling
"""


class Row(NamedTuple):
    """An attempt as it is stored."""

    n: int
    day: str
    attempt: Attempt


@lru_cache(maxsize=8192)
def _spellings(joined: str) -> tuple[str, ...]:
    return tuple(joined.split(_SEPARATOR)) if joined else ()


def _row(columns: Sequence[Any]) -> Row:
    n, day, *facts, at_stake, options, retry, held, rung = columns
    return Row(n, day, Attempt._make([*facts, _spellings(at_stake), options, bool(retry), _spellings(held), rung]))


def add(connection: sqlite3.Connection, game_id: str, dated: Iterable[tuple[int, str, Attempt]]) -> None:
    """Each comes with its number in the game, and its day. One that is there already keeps its day and its result."""

    def row(n: int, day: str, attempt: Attempt) -> dict[str, object]:
        spellings = {"at_stake": _SEPARATOR.join(attempt.at_stake), "held": _SEPARATOR.join(attempt.held)}
        return attempt._asdict() | spellings | {"game_id": game_id, "n": n, "day": day}

    connection.executemany(_ADD, starmap(row, dated))


def of_game(database: Database, game_id: str) -> list[Row]:
    return list(map(_row, database.rows(f"SELECT {_SELECTED} FROM attempts WHERE game_id = ? ORDER BY n", [game_id])))


def latest(database: Database, child: int, skill: str, limit: int, but_for_game: str = "") -> list[Row]:
    """The oldest first, without those that were rushed."""
    return list(map(_row, reversed(database.rows(_LATEST, [child, skill, but_for_game, limit]))))


def totals_before(database: Database, child: int, skill: str, day: str, days_back: int) -> dict[str, Totals]:
    """By the spelling that each attempt is counted under."""
    counting = finer_spellings.Counting(database)
    totals: dict[str, Totals] = {}
    for finest, right, slips, last in database.rows(_TOTALS, [child, skill, day, f"-{days_back} days"]):
        spelling, last_day = counting.spelling(child, finest), datetime.date.fromisoformat(last)
        so_far = totals.get(spelling, Totals(0, 0, last_day))
        totals[spelling] = Totals(so_far.right + right, so_far.slips + slips, max(so_far.last_day, last_day))
    return totals


def take_from_totals(connection: sqlite3.Connection, day: str, attempts: Iterable[Attempt]) -> None:
    """Format 1 kept weekly totals. What no game accounts for stays."""
    rows = ([attempt.child, day, attempt.sound, attempt.position, attempt.result] for attempt in attempts)
    connection.executemany(_TAKE_FROM_TOTALS, rows)


def add_fluency(
    database: Database,
    reading_id: str,
    child: int,
    day: datetime.date,
    reading: FluencyScore,
    is_training: bool = False,
) -> None:
    """It belongs to no game. The same id is the same reading."""
    kind, title, score, seconds, missed = reading
    exercise = TRAINING if is_training else "fluency"
    attempt = Attempt(
        child, "fluency", NO_SOUND, "", title, "alone", round(seconds, 1), kind, score, ", ".join(missed), exercise
    )
    with database.transaction() as connection:
        if not connection.execute("SELECT 1 FROM children WHERE id = ?", [child]).fetchone():
            raise RefusalError("no_such_child")
        game_id = f"fluency-{reading_id}"[:60]
        if not connection.execute("SELECT 1 FROM attempts WHERE game_id = ?", [game_id]).fetchone():
            # Its number is the time, which orders the readings of one day.
            add(connection, game_id, [(time.time_ns() // 1000, day.isoformat(), attempt)])
