"""The SQLite file."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Literal

from engine.errors import RefusalError
from engine.store import checks, connections, failures, folder, location, migrations
from engine.store.connections import error_name
from engine.texts import Phrase, phrase

# For window functions, in a migration.
OLDEST_SQLITE = (3, 25)
_SETTLE_SECONDS = 0.4
# How long a write waits for another connection. With no write-ahead log, it must outwait an automatic copy.
_WAIT_SECONDS = 5
_WAIT_WITHOUT_LOG_SECONDS = 60
# An item that is there while the database is a new one that took the place of a lost or damaged one.
LOST = ("recovery", "lost")
# "main" stays open. A "light" one, a guest's, holds no file between two uses. Nor does a dated "copy", which also
# stays in the format that it has, so that the Préau that wrote it can still open it.
Mode = Literal["main", "light", "copy"]


def _unless_busy(connection: sqlite3.Connection, script: str) -> None:
    """Does nothing, at once, if another program holds the database."""
    try:
        connection.executescript(f"PRAGMA busy_timeout = 0; {script}")
    except sqlite3.OperationalError as error:
        if error_name(error) != "SQLITE_BUSY":
            raise


class Database:
    """One connection, shared by all threads."""

    # These two are known of the main database only.
    sharing: location.Sharing | None = None
    is_damaged = False

    def __init__(self, path: Path, mode: Mode = "main") -> None:
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            raise RefusalError("old_sqlite", version=sqlite3.sqlite_version, oldest="{}.{}".format(*OLDEST_SQLITE))
        self.path = path
        self._mode = mode
        self._lock = threading.RLock()
        self._connection: sqlite3.Connection | None = None
        self._settling: threading.Timer | None = None
        try:
            path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            if mode == "main":
                self.sharing = location.sharing(path.parent)
            self._check()
            if self.sharing:
                self._give_up_the_log()
            with closing(self._connect("rwc")) as connection:
                self._prepare(connection)
            if mode == "main":
                self._connection = self._connect()
            self._identity = self._file_identity()
        except (OSError, sqlite3.DatabaseError) as error:
            if error_name(error) == "SQLITE_READONLY" and checks.has_damaged_header(path):
                raise RefusalError("store_damaged", path=path) from error
            raise failures.refusal_to_open(error, path) from error

    def _check(self) -> None:
        """Refuses anyone else's database, a damaged one and a newer one, without changing it."""
        damage_note = folder.damage_note(self.path)
        if not checks.is_blank(self.path):
            with closing(self._connect_to_check()) as connection:
                checks.quick(connection, self.path)
                if damage_note.exists():
                    checks.full(connection)
        if damage_note.exists():
            damage_note.unlink(missing_ok=True)

    def _connect_to_check(self) -> sqlite3.Connection:
        if connections.log_of(self.path).exists():
            # One that may write would move the log into the file as it closes.
            return connections.connect(self.path, "mode=ro")
        if checks.has_damaged_header(self.path):
            raise checks.DamageError("The header is damaged.")
        # Only one that may write can take back a write that was cut short, and remove the empty log that it makes.
        return self._connect_without_shared_memory() if self.sharing else connections.connect(self.path, "mode=rw")

    def _connect_without_shared_memory(self) -> sqlite3.Connection:
        """A write-ahead log needs it unless the lock is exclusive, and some network drives offer none."""
        connection = connections.connect(self.path, "mode=rwc")
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        return connection

    def _give_up_the_log(self) -> None:
        """Another computer cannot see a log's index, and syncing may carry the file without its log."""
        with closing(self._connect_without_shared_memory()) as connection:
            _unless_busy(connection, "PRAGMA journal_mode = DELETE")
        if not connections.log_of(self.path).exists():
            Path(f"{self.path}-shm").unlink(missing_ok=True)

    def _connect(self, access: str = "rw") -> sqlite3.Connection:
        timeout = _WAIT_WITHOUT_LOG_SECONDS if self.sharing else _WAIT_SECONDS
        connection = connections.connect(self.path, f"mode={access}", timeout)
        try:
            # The first two make a commit survive a power cut, on macOS too; the last blanks what is erased.
            for pragma in ("synchronous = EXTRA", "fullfsync = ON", "foreign_keys = ON", "secure_delete = ON"):
                connection.execute(f"PRAGMA {pragma}")
        except sqlite3.DatabaseError:
            connection.close()
            raise
        return connection

    def _prepare(self, connection: sqlite3.Connection) -> None:
        version = migrations.version_of(connection)
        self.is_new = not version
        if version < migrations.VERSION and self._mode != "copy":
            if version and self._mode == "main":
                folder.write_copy(connection, self.path, f"-before-format-{migrations.VERSION}")
            migrations.migrate(connection)
        if self._mode == "main":
            if not self.sharing:
                connection.execute("PRAGMA journal_mode = WAL")
            # This fails if the file cannot be written. A file that another program is writing to passes.
            _unless_busy(connection, "BEGIN IMMEDIATE; ROLLBACK")

    @property
    def sharing_warning(self) -> Phrase | None:
        if not self.sharing:
            return None
        where = phrase(f"folder.{self.sharing}")
        risk = phrase(f"folder.{self.sharing}_risk")
        return phrase("folder.shared", path=self.path.parent, where=where, risk=risk)

    def note_damage(self) -> None:
        """The pages then say so, and the next launch checks the whole file."""
        if self._mode == "main":
            self.is_damaged = True
            with suppress(OSError):
                folder.damage_note(self.path).touch()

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
                self._connection = connection = self._connect()
                try:
                    yield connection
                finally:
                    self._connection = None
                    connection.close()
            except sqlite3.DatabaseError as error:
                cause = failures.cause(error, self.path)
                if failures.is_damage(error) and self._mode == "main":
                    self.note_damage()
                    cause = phrase("storage.damaged_while_running")
                raise RefusalError("store_failed", cause=cause) from error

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
        self.path = Path()
        self._mode = "light"
        self._lock = threading.RLock()
        self._connection = sqlite3.connect("", isolation_level=None, check_same_thread=False)
        with self.connected() as connection:
            if original:
                _load(connection, original)
            connection.execute("PRAGMA foreign_keys = ON")
            migrations.migrate(connection)


def _load(scratch: sqlite3.Connection, original: Path) -> None:
    try:
        if original.exists() and checks.is_blank(original):
            return
        connections.copy_into(scratch, original)
        checks.quick(scratch, original)
    except (OSError, sqlite3.DatabaseError) as error:
        if failures.is_damage(error):
            raise RefusalError("store_damaged", path=original) from error
        raise RefusalError("file_unreadable", path=original, cause=failures.cause(error, original)) from error


def open_or_set_aside(path: Path) -> Database:
    """A damaged database is set aside, never overwritten, and a new one takes its place."""
    try:
        database = Database(path)
        damaged = False
    except RefusalError as refusal:
        if refusal.code != "store_damaged":
            raise
        try:
            folder.set_aside(path, path)
        except OSError:
            raise refusal from None
        database = Database(path)
        damaged = True
    if damaged or (database.is_new and folder.copies(path)):
        database.write("REPLACE INTO items (shelf, name, body) VALUES (?, ?, '{}')", LOST)
    return database
