"""Classes and their children."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.errors import RefusalError
from engine.store import names
from engine.store.database import Database

MAX_NOTE = 600


class Notes(NamedTuple):
    """`step` is empty for a child whose step follows their results."""

    step: str = ""
    comment: str = ""
    next_step: str = ""


class Classes:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> dict[int, str]:
        return dict(self._database.rows("SELECT id, name FROM classes ORDER BY id"))

    def children(self, class_id: int | None) -> dict[int, str]:
        """By id, in the order of the class list."""
        return dict(
            self._database.rows("SELECT id, name FROM children WHERE class_id = ? ORDER BY place, id", [class_id])
        )

    def create(self, name: str, children: Sequence[str]) -> int:
        name = self._free_name(name)
        with self._database.transaction() as connection:
            class_id: int = connection.execute("INSERT INTO classes (name) VALUES (?)", [name]).lastrowid or 0
            self.enrol(class_id, [(None, child) for child in children])
        return class_id

    def enrol(self, class_id: int, children: Sequence[tuple[int | None, str]]) -> None:
        """Adds those with no id, and renames the others. Children who are not listed stay, after them."""
        with self._database.transaction() as connection:
            listed = {child for child, _ in children}
            everyone = [*children, *(pair for pair in self.children(class_id).items() if pair[0] not in listed)]
            checked = names.distinct(name for _, name in everyone)
            connection.executemany(
                "INSERT INTO children (id, class_id, name, place) VALUES (?, ?, ?, ?)"
                " ON CONFLICT (id) DO UPDATE SET name = excluded.name, place = excluded.place",
                [
                    (child, class_id, name, place)
                    for place, ((child, _), name) in enumerate(zip(everyone, checked, strict=True))
                ],
            )

    def _free_name(self, name: str, class_id: int | None = None) -> str:
        name = names.checked(name)
        if any(other == name for other_id, other in self.all().items() if other_id != class_id):
            raise RefusalError("name_taken", name=name)
        return name

    def rename(self, class_id: int, name: str) -> None:
        self._database.write("UPDATE classes SET name = ? WHERE id = ?", [self._free_name(name, class_id), class_id])

    def rename_child(self, class_id: int, child: int, name: str) -> None:
        self.enrol(
            class_id, [(other, name if other == child else old) for other, old in self.children(class_id).items()]
        )

    def notes(self, child: int) -> Notes:
        rows = self._database.rows("SELECT step, comment, next_step FROM children WHERE id = ?", [child])
        return Notes(*rows[0]) if rows else Notes()

    def note(self, child: int, **changes: str) -> None:
        with self._database.transaction() as connection:
            notes = self.notes(child)._replace(**changes)
            connection.execute("UPDATE children SET step = ?, comment = ?, next_step = ? WHERE id = ?", [*notes, child])

    def class_of(self, child: int) -> int:
        rows = self._database.rows("SELECT class_id FROM children WHERE id = ?", [child])
        if not rows:
            raise RefusalError("no_such_child")
        return int(rows[0][0])

    def move(self, child: int, class_id: int) -> None:
        """With their history. A name that is taken there is refused."""
        with self._database.transaction() as connection:
            name = self.children(self.class_of(child))[child]
            others = [other for one, other in self.children(class_id).items() if one != child]
            if name.casefold() in map(str.casefold, others):
                raise RefusalError("namesake_there", name=name)
            connection.execute("UPDATE children SET class_id = ? WHERE id = ?", [class_id, child])
            self.enrol(class_id, [pair for pair in self.children(class_id).items() if pair[0] != child])

    def merge(self, kept: int, gone: int) -> None:
        """One child had two records. Saves still refer to the second, which becomes an alias."""
        with self._database.transaction() as connection:
            if kept == gone or not (self.class_of(kept) and self.class_of(gone)):
                raise RefusalError("no_such_child")
            ours, theirs = self.notes(kept), self.notes(gone)
            comment = "\n".join(filter(None, (ours.comment, theirs.comment)))
            self.note(
                kept, step=ours.step or theirs.step, comment=comment, next_step=ours.next_step or theirs.next_step
            )
            for table in ("aliases", "attempts"):
                connection.execute(f"UPDATE {table} SET child_id = ? WHERE child_id = ?", [kept, gone])
            connection.execute(
                "INSERT INTO aliases (id, uid, child_id) SELECT id, uid, ? FROM children WHERE id = ?", [kept, gone]
            )
            connection.execute("DELETE FROM children WHERE id = ?", [gone])
