"""The SQLite file."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Literal

from engine.errors import RefusalError
from engine.store import folder, migrations
from engine.texts import Phrase, catalogue, phrase

# For window functions, in a migration.
OLDEST_SQLITE = (3, 25)
_SETTLE_SECONDS = 0.4
# An item that is there while the database is a new one that took the place of a lost or damaged one.
LOST = ("recovery", "lost")
# "main" stays open. A "light" one, a guest's, holds no file between two uses. Nor does a dated "copy", which also
# stays in the format that it has, so that the Préau that wrote it can still open it.
Mode = Literal["main", "light", "copy"]


def _error_name(error: Exception) -> str:
    return "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])


def _cause(error: Exception) -> Phrase:
    key = f"storage.{_error_name(error)}"
    return phrase(key if key in catalogue() else "storage.other")


def _check(path: Path) -> None:
    """Refuses anyone else's database, a damaged one and a newer one, without writing to it."""
    if not path.exists() or not path.stat().st_size:
        if (log := Path(f"{path}-wal")).exists() and log.stat().st_size:
            # SQLite would delete this log, which may be all that is left.
            raise RefusalError("store_damaged", path=path)
        return
    # Only a connection that may write can take back a write that was cut short.
    mode = "rw" if Path(f"{path}-journal").exists() else "ro"
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode={mode}", uri=True)) as connection:
        try:
            (application,), (tables,) = (
                connection.execute(query).fetchone()
                for query in ("PRAGMA application_id", "SELECT count(*) FROM sqlite_master")
            )
            version = migrations.version_of(connection)
            if tables and application != migrations.APPLICATION_ID:
                raise RefusalError("store_foreign", path=path)
            if version > migrations.VERSION:
                raise RefusalError("newer_version", version=version, known=migrations.VERSION)
            sound = bool(tables) == bool(version) and connection.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
        except sqlite3.OperationalError:
            raise
        except (sqlite3.DatabaseError, UnicodeDecodeError):
            sound = False
    if not sound:
        raise RefusalError("store_damaged", path=path)


class Database:
    """One connection, shared by all threads."""

    def __init__(self, path: Path, mode: Mode = "main") -> None:
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            raise RefusalError("old_sqlite", version=sqlite3.sqlite_version, oldest="{}.{}".format(*OLDEST_SQLITE))
        self.path, self._mode = path, mode
        self._lock = threading.RLock()
        self._connection: sqlite3.Connection | None = None
        self._settling: threading.Timer | None = None
        try:
            path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            _check(path)
            with closing(self._connect("rwc")) as connection:
                self._prepare(connection)
            if mode == "main":
                self._connection = self._connect()
            self._identity = self._file_identity()
        except (OSError, sqlite3.DatabaseError) as error:
            if _error_name(error) in ("SQLITE_BUSY", "SQLITE_FULL", "SQLITE_ERROR", "SQLITE_CONSTRAINT"):
                raise RefusalError("store_unopened", path=path, cause=_cause(error)) from error
            raise RefusalError("store_unwritable", path=path.parent) from error

    def _connect(self, access: str = "rw") -> sqlite3.Connection:
        address = f"{self.path.resolve().as_uri()}?mode={access}"
        connection = sqlite3.connect(address, uri=True, isolation_level=None, check_same_thread=False)
        # The first two make a commit survive a power cut, on macOS too; the last blanks what is erased.
        for pragma in ("synchronous = FULL", "fullfsync = ON", "foreign_keys = ON", "secure_delete = ON"):
            connection.execute(f"PRAGMA {pragma}")
        return connection

    def _prepare(self, connection: sqlite3.Connection) -> None:
        version = migrations.version_of(connection)
        self.is_new = not version
        if version < migrations.VERSION and self._mode != "copy":
            if version and self._mode == "main":
                folder.write_copy(connection, self.path, f"-before-format-{migrations.VERSION}")
            migrations.migrate(connection)
        if self._mode == "main":
            connection.execute("PRAGMA journal_mode = WAL")
            try:
                connection.executescript("PRAGMA busy_timeout = 0; BEGIN IMMEDIATE; ROLLBACK;")
            except sqlite3.OperationalError as error:
                # Another program is writing, so the file can be written.
                if _error_name(error) != "SQLITE_BUSY":
                    raise

    def _file_identity(self) -> tuple[int, int] | None:
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_dev, status.st_ino

    @property
    def has_moved(self) -> bool:
        """SQLite goes on writing to a file that was deleted or replaced, and nobody would find that again."""
        return self._mode == "main" and self._file_identity() != self._identity

    @contextmanager
    def connected(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            try:
                if self._connection:
                    yield self._connection
                    return
                with closing(self._connect()) as self._connection:
                    try:
                        yield self._connection
                    finally:
                        self._connection = None
            except sqlite3.DatabaseError as error:
                raise RefusalError("store_failed", cause=_cause(error)) from error

    def rows(self, query: str, parameters: Sequence[object] = ()) -> list[Any]:
        """For reading."""
        with self.connected() as connection:
            return connection.execute(query, parameters).fetchall()

    def write(self, query: str, parameters: Sequence[object] = ()) -> int:
        """Gives how many rows it changed."""
        with self.transaction() as connection:
            return connection.execute(query, parameters).rowcount

    @contextmanager
    def transaction(self, writing: bool = True) -> Iterator[sqlite3.Connection]:
        """All or nothing. One opened inside another joins it."""
        with self.connected() as connection:
            if connection.in_transaction:
                yield connection
                return
            if writing and self.has_moved:
                raise RefusalError("store_moved", path=self.path.parent)
            connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            try:
                yield connection
                connection.execute("COMMIT")
            finally:
                if connection.in_transaction:
                    connection.execute("ROLLBACK")
            if writing and self._mode == "main" and not self._settling:
                self._settling = threading.Timer(_SETTLE_SECONDS, self.settle)
                self._settling.daemon = True
                self._settling.start()

    def settle(self) -> None:
        """Moves the write-ahead log into the file, so that a copy of it is whole however Préau is stopped."""
        with self._lock, suppress(sqlite3.Error):
            self._settling = None
            if self._connection:
                self._connection.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def scrub(self) -> None:
        """Leaves no trace of what was erased, in freed pages or in the write-ahead log."""
        self.rows("VACUUM")
        self.empty_the_log()

    def empty_the_log(self) -> None:
        ((is_busy, _, _),) = self.rows("PRAGMA wal_checkpoint(TRUNCATE)")
        if is_busy:
            raise RefusalError("store_failed", cause=phrase("storage.SQLITE_BUSY"))

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
                self._connection = None


class Scratch(Database):
    """A database with no name on disk, so that an interrupted run leaves nothing of it behind.

    It starts empty, or as an upgraded copy of the database at `original`, which is left as it is.
    """

    def __init__(self, original: Path | None = None) -> None:
        self.path, self._mode = Path(), "light"
        self._lock = threading.RLock()
        self._connection = sqlite3.connect("", isolation_level=None, check_same_thread=False)
        with self.connected() as connection:
            if original:
                _check(original)
                with closing(sqlite3.connect(f"{original.resolve().as_uri()}?mode=ro", uri=True)) as source:
                    source.backup(connection)
            connection.execute("PRAGMA foreign_keys = ON")
            migrations.migrate(connection)


def open_or_set_aside(path: Path) -> Database:
    """A damaged database is set aside, never overwritten, and a new one takes its place."""
    try:
        database, damaged = Database(path), False
    except RefusalError as refusal:
        if refusal.code != "store_damaged":
            raise
        try:
            folder.set_aside(path, path)
        except OSError:
            raise refusal from None
        database, damaged = Database(path), True
    if damaged or (database.is_new and folder.copies(path)):
        database.write("REPLACE INTO items (shelf, name, body) VALUES (?, ?, '{}')", LOST)
    return database
