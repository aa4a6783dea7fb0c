"""The SQLite file."""

import os
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from engine.errors import RefusalError
from engine.texts import catalogue, phrase

VERSION = 1
APPLICATION_ID = int.from_bytes(b"PREA")
FILE_NAME = "preau.sqlite3"


def data_folder() -> Path:
    return Path(os.environ.get("PREAU_DATA") or user_data_path("preau", appauthor=False)).expanduser()


def schema() -> str:
    return (Path(__file__).parent / "schema.sql").read_text(encoding="utf-8")


def is_ours(connection: sqlite3.Connection, name: object) -> bool:
    """False for an empty database. Refuses anyone else's, a damaged one and a newer one, without writing."""
    try:
        (application,), (version,), (tables,) = (
            connection.execute(query).fetchone()
            for query in ("PRAGMA application_id", "PRAGMA user_version", "SELECT count(*) FROM sqlite_master")
        )
    except sqlite3.OperationalError:
        raise
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        raise RefusalError("store_damaged", path=name) from None
    if tables and application != APPLICATION_ID:
        raise RefusalError("store_damaged", path=name)
    if version > VERSION:
        raise RefusalError("newer_version", version=version, known=VERSION)
    return bool(tables)


def _connect(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    try:
        exists = is_ours(connection, path)
        # FULL makes a commit survive a power cut; secure_delete blanks what is erased.
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
            connection.execute(f"PRAGMA {pragma}")
        if not exists:
            stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION};"
            connection.executescript(f"BEGIN IMMEDIATE; {schema()} {stamp} COMMIT;")
        connection.executescript("BEGIN IMMEDIATE; ROLLBACK;")
    except BaseException:
        connection.close()
        raise
    return connection


class Database:
    """One connection, shared by all threads."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.RLock()
        try:
            self._connection = _connect(path)
        except (OSError, sqlite3.OperationalError):
            raise RefusalError("store_unwritable", path=path.parent) from None

    @contextmanager
    def connected(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            try:
                yield self._connection
            except sqlite3.DatabaseError as error:
                key = "storage." + "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
                raise RefusalError(
                    "store_failed", cause=phrase(key if key in catalogue() else "storage.other")
                ) from error

    def rows(self, query: str, parameters: Sequence[object] = ()) -> list[Any]:
        with self.connected() as connection:
            return connection.execute(query, parameters).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All or nothing. One opened inside another joins it."""
        with self.connected() as connection:
            if connection.in_transaction:
                yield connection
                return
            connection.execute("BEGIN IMMEDIATE")
            try:
                yield connection
                connection.execute("COMMIT")
            finally:
                if connection.in_transaction:
                    connection.execute("ROLLBACK")

    def scrub(self) -> None:
        """Leaves no trace of what was erased, in freed pages or in the write-ahead log."""
        self.rows("VACUUM")
        self.rows("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self._connection.close()
