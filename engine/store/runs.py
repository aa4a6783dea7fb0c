"""Runs of a child's own practice. A run has no save: it is its attempts."""

import datetime
from typing import NamedTuple

from engine.store.database import Database

# A run's id is this, then the time at which it began, in milliseconds and in hexadecimal.
RUN = "practice-"
_EARNING = """
SELECT count(*) FROM (
    SELECT 1 FROM attempts INDEXED BY attempts_by_child WHERE child_id = ? AND game_id LIKE ? AND result != 'rushed'
    GROUP BY game_id HAVING count(*) >= ?
)
"""
_SINCE = """
SELECT game_id, child_id FROM attempts CROSS JOIN children ON children.id = child_id
WHERE game_id >= ? AND game_id < ? AND class_id = ? GROUP BY game_id ORDER BY game_id DESC
"""


class StoredRun(NamedTuple):
    id: str
    child: int

    @property
    def began(self) -> datetime.datetime:
        milliseconds = int(self.id.removeprefix(RUN).partition("-")[0], 16)
        return datetime.datetime.fromtimestamp(milliseconds / 1000)


def count(database: Database, child: int, least_answers: int) -> int:
    """Those with at least so many answers that were not rushed."""
    return int(database.rows(_EARNING, [child, f"{RUN}%", least_answers])[0][0])


def since(database: Database, class_id: int, moment: datetime.datetime) -> list[StoredRun]:
    """The latest first."""
    first = f"{RUN}{int(moment.timestamp() * 1000):011x}"
    return [StoredRun(*row) for row in database.rows(_SINCE, [first, f"{RUN}g", class_id])]
