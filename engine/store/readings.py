"""The texts that each child has met, in a one-minute reading or through their questions."""

import datetime
from collections.abc import Sequence

from engine.reading.fluency import TRAINING, FluencyScore, TextReading
from engine.store import attempts
from engine.store.database import Database

_MET = """
SELECT DISTINCT item FROM attempts
WHERE child_id = ? AND skill IN ('fluency', 'understanding') AND day <= ? AND (skill != 'fluency' OR step = 'text')
"""
_ANSWERED = "SELECT item, step FROM attempts WHERE child_id = ? AND skill = 'understanding' AND day = ?"
_OF_TEXTS = """
SELECT game_id, child_id, day, item, score, exercise FROM attempts
WHERE child_id IN ({}) AND skill = 'fluency' AND step = 'text' ORDER BY day, n
"""


def texts_met(database: Database, child: int, until: datetime.date) -> set[str]:
    """The titles of those that are no longer new to the child, by the end of that day."""
    return {title for (title,) in database.rows(_MET, [child, until.isoformat()])}


def questions_answered(database: Database, child: int, day: datetime.date) -> set[tuple[str, str]]:
    """Each is a text's title, with the step that names one of its questions."""
    return {(title, step) for title, step in database.rows(_ANSWERED, [child, day.isoformat()])}


def keep(database: Database, reading_id: str, child: int, day: datetime.date, reading: FluencyScore) -> bool:
    """As a score, or as training if its text was not new to the child that day. Gives whether it was training."""
    with database.transaction():
        is_training = reading.kind == "text" and reading.title in texts_met(database, child, day)
        attempts.add_fluency(database, reading_id, child, day, reading, is_training)
    return is_training


def of_texts(database: Database, children: Sequence[int]) -> list[TextReading]:
    """Scores and training alike, the oldest first."""
    rows = database.rows(_OF_TEXTS.format(", ".join("?" * len(children))), children)
    return [
        TextReading(reading_id, child, datetime.date.fromisoformat(day), title, pace, exercise == TRAINING)
        for reading_id, child, day, title, pace, exercise in rows
    ]
