"""The automatic backups: dated copies of the database, in the data folder."""

import sqlite3
import threading
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from engine.errors import RefusalError
from engine.store import folder, restoring
from engine.store.database import LOST
from engine.store.restoring import Restored
from engine.store.store import Store


def is_empty(store: Store) -> bool:
    query = "SELECT 1 FROM classes UNION ALL SELECT 1 FROM games UNION ALL SELECT 1 FROM media LIMIT 1"
    return not store.database.rows(query) and not any(store.shelf(kept).names() for kept in store.kept.values())


class Copies:
    def __init__(self, store: Store) -> None:
        self._store, self._path = store, store.database.path
        # Held while erasing too, so that no copy is taken of what is about to go.
        self.lock = threading.RLock()
        self._changes = -1

    def all(self) -> list[Path]:
        return folder.copies(self._path)

    @property
    def is_lost(self) -> bool:
        """Until the user has restored a copy, or chosen to go on without."""
        return bool(self._store.database.rows("SELECT 1 FROM items WHERE shelf = ? AND name = ?", LOST))

    def go_on(self) -> None:
        self._store.database.write("DELETE FROM items WHERE shelf = ? AND name = ?", LOST)

    def keep(self) -> None:
        """Today's copy, if anything changed. None replaces the good ones while the data is lost."""
        database = self._store.database
        with self.lock:
            with database.connected() as connection:
                changes = connection.total_changes
            if changes == self._changes or self.is_lost or is_empty(self._store) or database.has_moved:
                return
            try:
                # A connection of its own, so that no game waits for it.
                with closing(sqlite3.connect(self._path)) as reader:
                    folder.write_copy(reader, self._path)
            except (OSError, sqlite3.Error) as error:
                raise RefusalError("file_unwritable", path=self._path.parent / "backups", cause=str(error)) from error
            self._changes = changes

    def restore(self, copy: Path) -> Restored:
        with self.lock:
            try:
                data = copy.read_bytes()
            except OSError as error:
                raise RefusalError("file_unreadable", path=copy, cause=error.strerror) from None
            restored = restoring.restore_database(self._store, data)
            self.go_on()
            return restored

    def change_each(self, change: Callable[[Store], None]) -> None:
        """One from before a migration is migrated first. One that cannot be changed is set aside as damaged."""
        with self.lock:
            folder.remove_partial_copies(self._path)
            for path in self.all():
                try:
                    change(Store(path, self._store.games.activities.values(), "light"))
                except RefusalError:
                    folder.set_aside(path, self._path)
