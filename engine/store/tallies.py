"""Keeps the weekly totals of attempts in step with the games."""

import datetime
import sqlite3
from collections import Counter

from engine.tictacboum.game import Game
from engine.tictacboum.results import marks

_ADD = """
INSERT INTO tallies SELECT id, ?, ?, ?, ?, ?, ?, ? FROM children WHERE id = ?
ON CONFLICT DO UPDATE SET alone = alone + excluded.alone, helped = helped + excluded.helped,
    missed = missed + excluded.missed, seconds = seconds + excluded.seconds
"""


def monday(day: datetime.date) -> str:
    return (day - datetime.timedelta(days=day.weekday())).isoformat()


def update(connection: sqlite3.Connection, started_at: float, old: Game | None, new: Game | None) -> None:
    """Adds what `new` has more than `old`, and takes away what it has less."""
    change = Counter(marks(new) if new else ())
    change.subtract(marks(old) if old else ())
    week = monday(datetime.date.fromtimestamp(started_at))
    for (child, sound, position, result, seconds), n in change.items():
        if n:
            counts = [n * (result == name) for name in ("alone", "helped", "missed")]
            connection.execute(_ADD, [week, sound, position, *counts, n * seconds * (result != "missed"), child])
        if n < 0:
            connection.execute("DELETE FROM tallies WHERE child_id = ? AND alone + helped + missed = 0", [child])
