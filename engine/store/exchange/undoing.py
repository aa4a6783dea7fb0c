"""Undoing a restore. Before it changes a record, the restore notes the rows that the record had."""

import base64
import json
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from engine.files import documents
from engine.store import names, subjects
from engine.store.copies import Copies
from engine.store.database import Database
from engine.store.erasing import everywhere
from engine.store.store import Store
from engine.texts import Phrase

Row = dict[str, Any]
# The name of a step that the user never sees.
NAMELESS = Phrase("", "")
# Other rows hang on these, so they are updated in place, and removed only if nothing has come to need them.
_NEEDED_BY = {
    "children": (
        "SELECT 1 FROM attempts WHERE child_id = ?1"
        " UNION ALL SELECT 1 FROM items WHERE name = ?1 AND shelf IN ({by_child})"
        " UNION ALL SELECT 1 FROM players JOIN games ON id = game_id WHERE child_id = ?1 AND started_at > ?2"
    ),
    "classes": (
        "SELECT 1 FROM children WHERE class_id = ?1"
        " UNION ALL SELECT 1 FROM games WHERE class_id = ?1 AND started_at > ?2"
    ),
}


class Rows(NamedTuple):
    """The rows of a table that have these values."""

    table: str
    match: Mapping[str, Any]

    @property
    def where(self) -> str:
        return f"FROM {self.table} WHERE " + " AND ".join(f"{column} = ?" for column in self.match)

    def read(self, database: Database) -> list[Row]:
        with database.connected() as connection:
            cursor = connection.execute(f"SELECT * {self.where}", list(self.match.values()))
            columns = [column for column, *_ in cursor.description]
            return [dict(zip(columns, map(_as_json, row), strict=True)) for row in cursor]


def about(subject: str) -> list[Rows]:
    return [Rows(table, {"subject": subject}) for table in ("changes", "deletions", "conflicts", "mentions")]


def _as_json(value: object) -> object:
    return {"bytes": base64.b64encode(value).decode()} if isinstance(value, bytes) else value


def _as_stored(value: Any) -> object:
    return base64.b64decode(value["bytes"]) if isinstance(value, dict) else value


@dataclass
class _Step:
    """`after` is a digest of the rows as the restore left them, at the time `at`."""

    what: Phrase
    parts: list[Rows]
    before: list[list[Row]]
    after: str = ""
    at: float = 0

    def digest(self, database: Database) -> str:
        return subjects.digest(json.dumps([part.read(database) for part in self.parts]))


class Journal:
    """One that is not `noting` does nothing, for a restore that is only previewed."""

    def __init__(self, database: Database, noting: bool) -> None:
        self._database = database
        self._noting = noting
        self._steps: list[_Step] = []

    def before_changing(self, what: Phrase, parts: Sequence[Rows]) -> None:
        if self._noting:
            self._steps.append(_Step(what, list(parts), [part.read(self._database) for part in parts]))

    def keep(self) -> None:
        """In place of the last restore's."""
        self._database.write("DELETE FROM undo_steps")
        for step in self._steps:
            step.after = step.digest(self._database)
            step.at = time.time()
            self._database.write("INSERT INTO undo_steps (step) VALUES (?)", [json.dumps(documents.as_json(step))])


def can_undo(store: Store) -> bool:
    return bool(store.database.rows("SELECT 1 FROM undo_steps LIMIT 1"))


def _is_needed(store: Store, step: _Step) -> bool:
    """Whether it added a child or a class that has been used since."""
    by_child = ", ".join(
        f"'{record_kind.shelf}'" for record_kind in store.record_kinds.values() if record_kind.by_child
    )
    for part, before in zip(step.parts, step.before, strict=True):
        if part.table in _NEEDED_BY and not before:
            query = _NEEDED_BY[part.table].format(by_child=by_child)
            if any(store.database.rows(query, [row["id"], step.at]) for row in part.read(store.database)):
                return True
    return False


def _free_the_name(database: Database, row: Row) -> None:
    taken = dict(database.rows("SELECT name, id FROM classes WHERE id != ?", [row["id"]]))
    if row["name"] in taken:
        database.write(
            "UPDATE classes SET name = ? WHERE id = ?", [names.unused(row["name"], taken), taken[row["name"]]]
        )


def _put_back(database: Database, step: _Step) -> None:
    for part, before in zip(step.parts, step.before, strict=True):
        if part.table not in _NEEDED_BY or not before:
            database.write(f"DELETE {part.where}", list(part.match.values()))
    for part, before in zip(step.parts, step.before, strict=True):
        for row in before:
            if part.table == "classes":
                _free_the_name(database, row)
            into = f"INTO {part.table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
            updates = ", ".join(f"{column} = excluded.{column}" for column in row)
            query = (
                f"INSERT {into} ON CONFLICT (id) DO UPDATE SET {updates}"
                if part.table in _NEEDED_BY
                else f"REPLACE {into}"
            )
            database.write(query, list(map(_as_stored, row.values())))


def _erased_before(steps: Sequence[_Step]) -> set[str]:
    rows = (pair for step in steps for pair in zip(step.parts, step.before, strict=True))
    return {row["uid"] for part, before in rows if part.table == "erased" for row in before}


def undo(store: Store, copies: Copies) -> list[Phrase]:
    """Gives what stays as it is, because it was changed or used since."""
    database = store.database
    staying = []
    with copies.lock, database.transaction():
        stored = database.rows("SELECT step FROM undo_steps ORDER BY n DESC")
        steps = [documents.validate(_Step, json.loads(step)) for (step,) in stored]
        are_unchanged = [step.digest(database) == step.after for step in steps]
        for step, is_unchanged in zip(steps, are_unchanged, strict=True):
            if is_unchanged and not _is_needed(store, step):
                _put_back(database, step)
            elif step.what != NAMELESS:
                staying.append(step.what)
        store.forget_last_restore()
    # A copy made since the restore holds the children who came back, and who are now erased again.
    if erased_again := _erased_before(steps) & {uid for (uid,) in database.rows("SELECT uid FROM erased")}:
        everywhere.erase_uids(store, copies, erased_again)
    return list(dict.fromkeys(staying))
