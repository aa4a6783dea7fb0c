"""Classes and their children."""

import secrets
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from engine.errors import RefusalError
from engine.record_kinds import Fields
from engine.store import names, subjects
from engine.store.changes import Changes, filled
from engine.store.database import Database

MAX_NOTE = 600
# The uid of the row of `classes` that holds the patients. It is never listed as a class.
CASELOAD = "caseload"
CASELOAD_ID = f"(SELECT id FROM classes WHERE uid = '{CASELOAD}')"
_FIELDS = """
SELECT children.name, classes.uid, place, step, comment, next_step
FROM children JOIN classes ON classes.id = class_id WHERE children.uid = ?
"""


class Notes(NamedTuple):
    """`step` is empty for a child whose step follows their results."""

    step: str = ""
    comment: str = ""
    next_step: str = ""


def _joined_notes(ours: str, theirs: str) -> str:
    if theirs in ours:
        return ours
    return theirs if ours in theirs else f"{ours}\n{theirs}"


class Classes:
    def __init__(self, database: Database, changes: Changes) -> None:
        self._database = database
        self._changes = changes

    def all(self) -> dict[int, str]:
        return dict(self._database.rows("SELECT id, name FROM classes WHERE uid != ? ORDER BY id", [CASELOAD]))

    def id_of(self, uid: str) -> int | None:
        return next((row[0] for row in self._database.rows("SELECT id FROM classes WHERE uid = ?", [uid])), None)

    def uid_of(self, class_id: int | None) -> str | None:
        return next((row[0] for row in self._database.rows("SELECT uid FROM classes WHERE id = ?", [class_id])), None)

    def caseload(self) -> int:
        """Its id. It is made when it is first needed."""
        with self._database.transaction() as connection:
            if self.id_of(CASELOAD) is None:
                connection.execute("INSERT INTO classes (uid, name) VALUES (?, '')", [CASELOAD])
            return self.id_of(CASELOAD) or 0

    def patients(self) -> dict[int, str]:
        return self.children(self.id_of(CASELOAD))

    def children(self, class_id: int | None) -> dict[int, str]:
        """By id, in the order of the class list."""
        return dict(
            self._database.rows("SELECT id, name FROM children WHERE class_id = ? ORDER BY place, uid", [class_id])
        )

    def child_uid(self, child: int) -> str:
        rows = self._database.rows("SELECT uid FROM children WHERE id = ?", [child])
        if not rows:
            raise RefusalError("no_such_child")
        return str(rows[0][0])

    def child_fields(self, uid: str) -> Fields | None:
        rows = self._database.rows(_FIELDS, [uid])
        return filled(dict(zip(("name", "class", "place", *Notes._fields), rows[0], strict=True))) if rows else None

    def remember_name(self, child: int, name: str) -> None:
        self._database.write("INSERT OR IGNORE INTO former_names (child_id, name) VALUES (?, ?)", [child, name])

    @contextmanager
    def _changing(self, child: int) -> Iterator[sqlite3.Connection]:
        """Dates whatever is changed in this child's row meanwhile."""
        with self._database.transaction() as connection:
            uid = self.child_uid(child)
            before = self.child_fields(uid) or {}
            yield connection
            after = self.child_fields(uid) or {}
            self._changes.record(subjects.child(uid), before, after)
            if after and after["name"] != before["name"]:
                self.remember_name(child, before["name"])

    def create(self, name: str, children: Sequence[str], uid: str = "") -> int:
        """Given a `uid`, the children's follow from it, so that it is the same class on every computer."""
        name = self._free_name(name)
        class_uid = uid or secrets.token_hex(8)
        with self._database.transaction() as connection:
            class_id = (
                connection.execute("INSERT INTO classes (uid, name) VALUES (?, ?)", [class_uid, name]).lastrowid or 0
            )
            self._changes.record(subjects.a_class(class_uid), None, {"name": name})
            for place, child in enumerate(names.distinct(children)):
                self._add(class_id, child, place, f"{uid}-{place}" if uid else "")
        return class_id

    def _add(self, class_id: int, name: str, place: int, uid: str = "") -> int:
        uid = uid or secrets.token_hex(8)
        with self._database.transaction() as connection:
            connection.execute("DELETE FROM erased WHERE uid = ?", [uid])
            query = "INSERT INTO children (uid, class_id, name, place) VALUES (?, ?, ?, ?)"
            child = connection.execute(query, [uid, class_id, name, place]).lastrowid or 0
            self._changes.record(subjects.child(uid), None, self.child_fields(uid) or {})
        return child

    def add(self, class_id: int, name: str, uid: str = "") -> int:
        """One child, at the end of the list. Gives their id."""
        with self._database.transaction():
            name = names.checked(name)
            if name.casefold() in map(str.casefold, self.children(class_id).values()):
                raise RefusalError("duplicate_name", name=name)
            ((last,),) = self._database.rows("SELECT max(place) FROM children WHERE class_id = ?", [class_id])
            return self._add(class_id, name, 0 if last is None else last + 1, uid)

    def enrol(self, class_id: int, children: Sequence[tuple[int | None, str]]) -> None:
        """Adds those with no id, and renames the others. Children who are not listed stay, after them."""
        with self._database.transaction():
            listed = {child for child, _ in children}
            unlisted = [(child, name) for child, name in self.children(class_id).items() if child not in listed]
            everyone = [*children, *unlisted]
            checked = names.distinct(name for _, name in everyone)
            for place, ((child, _), name) in enumerate(zip(everyone, checked, strict=True)):
                if child is None:
                    self._add(class_id, name, place)
                    continue
                with self._changing(child) as connection:
                    connection.execute("UPDATE children SET name = ?, place = ? WHERE id = ?", [name, place, child])

    def _free_name(self, name: str, class_id: int | None = None) -> str:
        name = names.checked(name)
        if any(other == name for other_id, other in self.all().items() if other_id != class_id):
            raise RefusalError("name_taken", name=name)
        return name

    def rename(self, class_id: int, name: str) -> None:
        with self._database.transaction() as connection:
            name = self._free_name(name, class_id)
            for uid, old in self._database.rows("SELECT uid, name FROM classes WHERE id = ?", [class_id]):
                connection.execute("UPDATE classes SET name = ? WHERE id = ?", [name, class_id])
                self._changes.record(subjects.a_class(uid), {"name": old}, {"name": name})

    def rename_child(self, class_id: int, child: int, name: str) -> None:
        name = names.checked(name)
        with self._changing(child) as connection:
            if any(
                other.casefold() == name.casefold()
                for other_id, other in self.children(class_id).items()
                if other_id != child
            ):
                raise RefusalError("duplicate_name", name=name)
            connection.execute("UPDATE children SET name = ? WHERE id = ?", [name, child])

    def notes(self, child: int) -> Notes:
        rows = self._database.rows("SELECT step, comment, next_step FROM children WHERE id = ?", [child])
        return Notes(*rows[0]) if rows else Notes()

    def note(self, child: int, **changes: str) -> None:
        with self._changing(child) as connection:
            notes = self.notes(child)._replace(**changes)
            connection.execute("UPDATE children SET step = ?, comment = ?, next_step = ? WHERE id = ?", [*notes, child])

    def class_of(self, child: int) -> int:
        rows = self._database.rows("SELECT class_id FROM children WHERE id = ?", [child])
        if not rows:
            raise RefusalError("no_such_child")
        return int(rows[0][0])

    def move(self, child: int, class_id: int) -> None:
        """With their history, to the end of that class's list. A name that is taken there is refused."""
        with self._changing(child) as connection:
            name = self.children(self.class_of(child))[child]
            others = [other for other_id, other in self.children(class_id).items() if other_id != child]
            if name.casefold() in map(str.casefold, others):
                raise RefusalError("namesake_there", name=name)
            last = "(SELECT coalesce(max(place), -1) + 1 FROM children WHERE class_id = ?1)"
            connection.execute(f"UPDATE children SET class_id = ?1, place = {last} WHERE id = ?2", [class_id, child])

    def merge(self, kept: int, gone: int) -> None:
        """One child had two records. Saves still refer to the second, which becomes an alias."""
        with self._changing(gone) as connection:
            if kept == gone:
                raise RefusalError("no_such_child")
            ours = self.notes(kept)
            theirs = self.notes(gone)
            self.note(
                kept,
                step=ours.step or theirs.step,
                comment=_joined_notes(ours.comment, theirs.comment),
                next_step=_joined_notes(ours.next_step, theirs.next_step),
            )
            self.remember_name(kept, self.children(self.class_of(gone))[gone])
            for table in ("aliases", "attempts", "former_names"):
                connection.execute(f"UPDATE OR IGNORE {table} SET child_id = ? WHERE child_id = ?", [kept, gone])
            connection.execute(
                "INSERT INTO aliases (id, uid, child_id) SELECT id, uid, ? FROM children WHERE id = ?", [kept, gone]
            )
            connection.execute("DELETE FROM children WHERE id = ?", [gone])
