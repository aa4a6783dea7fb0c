"""The automatic backups: dated copies of the database, in the data folder."""

import sqlite3
import threading
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from engine.errors import RefusalError
from engine.store import comparing, connections, failures, folder
from engine.store.database import LOST, Database
from engine.store.store import Store


def is_empty(store: Store) -> bool:
    query = "SELECT 1 FROM classes UNION ALL SELECT 1 FROM games UNION ALL SELECT 1 FROM media LIMIT 1"
    saved = [shelf for shelf in store.shelves() if shelf is not store.settings]
    return not store.database.rows(query) and not any(shelf.names() for shelf in saved)


def _is_damage(refusal: RefusalError) -> bool:
    is_corrupt = isinstance(refusal.__cause__, sqlite3.Error) and failures.is_damage(refusal.__cause__)
    return is_corrupt or refusal.code in ("store_damaged", "store_foreign", "newer_version")


class Copies:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._path = store.database.path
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
        """Today's copy, if anything changed. None replaces the good ones while the data is lost or damaged."""
        database = self._store.database
        with self.lock:
            with database.connected() as connection:
                changes = connection.total_changes
            if changes == self._changes or self.is_lost or is_empty(self._store) or database.has_moved:
                return
            is_worse = partial(comparing.has_spoiled_records, self._store.games.activities.values())
            try:
                # A connection of its own, so that no game waits for it.
                with closing(connections.connect(self._path, "mode=rw")) as reader:
                    folder.write_copy(reader, self._path, is_worse=is_worse)
            except (OSError, sqlite3.Error) as error:
                if failures.is_damage(error):
                    database.note_damage()
                    raise RefusalError("store_found_damaged") from error
                cause = failures.cause(error, self._path)
                raise RefusalError("file_unwritable", path=self._path.parent / "backups", cause=cause) from error
            self._changes = changes

    def change_each(self, change: Callable[[Database], None]) -> None:
        """Each keeps its format. A damaged one is set aside; a disk that fails stops everything, and is reported."""
        with self.lock:
            folder.remove_partial_copies(self._path)
            for path in self.all():
                try:
                    change(Database(path, "copy"))
                except RefusalError as refusal:
                    if not _is_damage(refusal):
                        raise
                    folder.set_aside(path, self._path)
