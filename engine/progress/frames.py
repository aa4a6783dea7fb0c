"""Attempts as a DataFrame, for notebooks."""

import os
from contextlib import closing
from pathlib import Path

from engine.deferred import pd
from engine.errors import RefusalError
from engine.school import School
from engine.store.database import Scratch
from engine.store.folder import FILE_NAME, data_folder

_COLUMNS = [
    "class",
    "child",
    "date",
    "skill",
    "sound",
    "position",
    "item",
    "result",
    "seconds",
    "score",
    "step",
    "missed",
    "spelling",
    "exercise",
    "answer",
    "confusion",
    "rung",
]
_QUERY = """
SELECT CASE classes.uid WHEN 'caseload' THEN 'Patients' ELSE classes.name END,
    children.name, day, skill, CASE lesson WHEN '' THEN sound ELSE lesson END, position, item, result, seconds, score,
    attempts.step, CASE WHEN rung THEN '' ELSE detail END, spelling, exercise, answer,
    CASE WHEN rung THEN detail ELSE '' END, rung
FROM attempts JOIN children ON children.id = child_id JOIN classes ON classes.id = children.class_id
LEFT JOIN games ON games.id = game_id
ORDER BY day, started_at IS NULL, started_at, CASE WHEN rung THEN game_id END, n
"""


def _read(path: Path) -> list[tuple[object, ...]]:
    """From a scratch copy, so that a folder of an older Préau is upgraded without being changed."""
    with closing(Scratch(path)) as scratch:
        # Opening a School finishes an upgrade, by reading the attempts out of older games.
        return School(scratch).database.rows(_QUERY)


def attempts(folder: str | os.PathLike[str] | None = None) -> "pd.DataFrame":
    """A row for each attempt in a data folder, by default the app's. The oldest comes first."""
    if not isinstance(folder, str | os.PathLike | None):
        raise RefusalError("not_a_file", value=folder)
    place = data_folder() if folder is None else Path(folder).expanduser()
    path = place if place.is_file() else place / FILE_NAME
    if folder is not None and not place.exists():
        raise RefusalError("no_data", path=place)
    frame = pd.DataFrame(_read(path) if path.exists() else [], columns=_COLUMNS)
    return frame.assign(date=pd.to_datetime(frame["date"])).astype({"seconds": float, "score": float})
