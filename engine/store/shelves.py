"""Named things that users save: phoneme sets, word lists, themes, scenarios, settings."""

import json
from typing import Generic

from pydantic import TypeAdapter

from engine.errors import RefusalError
from engine.record_kinds import Fields, RecordKind, T
from engine.store import names, subjects
from engine.store.changes import Changes, filled
from engine.store.database import Database

# The name under which something that is filed by class holds for all of them.
EVERY_CLASS = "all"


class Shelf(Generic[T]):
    def __init__(self, database: Database, shelf: str, model: type[T]) -> None:
        self._database = database
        self.shelf = shelf
        self._model = model
        self._cached_adapter: TypeAdapter[T] | None = None
        self._sound: set[tuple[str, int, int]] = set()

    @property
    def _adapter(self) -> TypeAdapter[T]:
        self._cached_adapter = self._cached_adapter or TypeAdapter(self._model)
        return self._cached_adapter

    def names(self) -> list[str]:
        return [
            name
            for (name,) in self._database.rows("SELECT name FROM items WHERE shelf = ? ORDER BY name", [self.shelf])
        ]

    def stored(self, name: str) -> bytes:
        """Its JSON, which is empty if there is none."""
        query = "SELECT CAST(body AS BLOB) FROM items WHERE shelf = ? AND name = ?"
        return next((body for (body,) in self._database.rows(query, [self.shelf, name])), b"")

    def get(self, name: str) -> T | None:
        """None too for one that is damaged, which `damaged` names."""
        stored = self.stored(name)
        try:
            return self.parse(json.loads(stored)) if stored else None
        except (ValueError, TypeError, RecursionError):
            return None

    def parse(self, content: object) -> T:
        return self._adapter.validate_python(content)

    def as_json(self, value: T) -> object:
        return self._adapter.dump_python(value, mode="json")

    def damaged(self) -> list[str]:
        """Pages ask often, and a caseload may be large, so what was read once is not read again."""
        query = "SELECT name, rowid, length(CAST(body AS BLOB)) FROM items WHERE shelf = ? ORDER BY name"
        unread = [row for row in self._database.rows(query, [self.shelf]) if row not in self._sound]
        self._sound.update(row for row in unread if self.get(row[0]) is not None)
        return [row[0] for row in unread if row not in self._sound]

    def flagged(self) -> list[str]:
        """Those that bear the name of a child who was erased."""
        query = "SELECT name FROM items WHERE shelf = ? AND flagged ORDER BY name"
        return [name for (name,) in self._database.rows(query, [self.shelf])]

    def unflag(self, name: str) -> None:
        self._database.write("UPDATE items SET flagged = 0 WHERE shelf = ? AND name = ?", [self.shelf, name])

    def all(self) -> dict[str, T]:
        return {name: value for name in self.names() if (value := self.get(name)) is not None}

    def put(self, name: str, value: T) -> None:
        body = self._adapter.dump_json(value).decode()
        self._database.write(
            "INSERT INTO items (shelf, name, body) VALUES (?, ?, ?) ON CONFLICT (shelf, name) DO UPDATE SET body = ?3",
            [self.shelf, name, body],
        )

    def save(self, name: str, value: T, replacing: str | None = None) -> str:
        """Under a name that the user chose. It never overwrites anything but `replacing`."""
        name = names.checked(name)
        with self._database.transaction():
            if name != replacing and name in self.names():
                raise RefusalError("name_taken", name=name)
            if replacing not in (None, name):
                self.delete(str(replacing))
            self.put(name, value)
        return name

    def delete(self, name: str) -> None:
        self._database.write("DELETE FROM items WHERE shelf = ? AND name = ?", [self.shelf, name])


def _portable_id(uid: str) -> int:
    return int(subjects.digest(uid)[:12], 16)


class DatedShelf(Shelf[T]):
    """A shelf that goes in backups, so each change to it is dated."""

    def __init__(self, database: Database, changes: Changes, record_kind: RecordKind[T]) -> None:
        super().__init__(database, record_kind.shelf, record_kind.model)
        self._changes = changes
        self.record_kind = record_kind

    @property
    def _owners_table(self) -> str:
        return "children" if self.record_kind.by_child else "classes"

    def _is_an_owner(self, name: str) -> bool:
        return (self.record_kind.by_child or self.record_kind.by_class) and name != EVERY_CLASS

    def key_of(self, name: str) -> str | None:
        """What stands for this name on any computer: an id is replaced by its uid. None if its owner is gone."""
        if not self._is_an_owner(name):
            return name
        return next(
            (uid for (uid,) in self._database.rows(f"SELECT uid FROM {self._owners_table} WHERE id = ?", [name])), None
        )

    def name_of(self, key: str) -> str | None:
        if not self._is_an_owner(key):
            return key
        found = self._database.rows(f"SELECT id FROM {self._owners_table} WHERE uid = ?", [key])
        return str(found[0][0]) if found else None

    def subject(self, key: str) -> str:
        return subjects.item(self.record_kind, key)

    def fields(self, name: str) -> Fields | None:
        """The same on any computer. None if it is missing or damaged."""
        value = self.get(name)
        return None if value is None else self._split(value)

    def _split(self, value: T) -> Fields:
        if self.record_kind.renumbered:
            uids = dict(self._database.rows("SELECT id, uid FROM children"))
            value = self.record_kind.renumbered(
                value, 0, lambda child: _portable_id(uids[child]) if child in uids else 0
            )
        return filled(
            self.record_kind.layout.split(self._adapter.dump_python(value, mode="json", exclude_defaults=True))
        )

    def put_fields(self, name: str, fields: Fields) -> None:
        """For a restore, which brings its own dates."""
        value = self.parse(self.record_kind.layout.join(fields))
        if self.record_kind.renumbered:
            ids = {_portable_id(uid): child for child, uid in self._database.rows("SELECT id, uid FROM children")}
            class_id = 0 if name == EVERY_CLASS else int(name)
            value = self.record_kind.renumbered(value, class_id, lambda child: ids.get(child, 0))
        super().put(name, value)

    def put(self, name: str, value: T) -> None:
        with self._database.transaction():
            if (key := self.key_of(name)) is not None:
                self._changes.record(self.subject(key), self.fields(name), self._split(value))
            super().put(name, value)

    def delete(self, name: str) -> None:
        """Deleting one that is damaged is not dated, so that a backup can still bring it back."""
        with self._database.transaction():
            if (key := self.key_of(name)) is not None and self.get(name) is not None:
                self._changes.record_deletion(self.subject(key))
            super().delete(name)
