"""Named things that users save: phoneme sets, word lists, themes, scenarios, settings."""

import json
from typing import Generic, TypeVar

from pydantic import TypeAdapter

from engine.errors import RefusalError
from engine.store import names
from engine.store.database import Database

T = TypeVar("T")


class Shelf(Generic[T]):
    def __init__(self, database: Database, shelf: str, model: type[T]) -> None:
        self._database, self.shelf, self._model = database, shelf, model
        self._built: TypeAdapter[T] | None = None

    @property
    def _adapter(self) -> TypeAdapter[T]:
        self._built = self._built or TypeAdapter(self._model)
        return self._built

    def names(self) -> list[str]:
        return [
            name
            for (name,) in self._database.rows("SELECT name FROM items WHERE shelf = ? ORDER BY name", [self.shelf])
        ]

    def get(self, name: str) -> T | None:
        """None too for one that is damaged, which `damaged` names."""
        rows = self._database.rows(
            "SELECT CAST(body AS BLOB) FROM items WHERE shelf = ? AND name = ?", [self.shelf, name]
        )
        try:
            return self.parse(json.loads(rows[0][0])) if rows else None
        except (ValueError, TypeError, RecursionError):
            return None

    def parse(self, content: object) -> T:
        return self._adapter.validate_python(content)

    def plain(self, value: T) -> object:
        return self._adapter.dump_python(value, mode="json")

    def damaged(self) -> list[str]:
        return [name for name in self.names() if self.get(name) is None]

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
