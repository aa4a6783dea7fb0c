"""Opening an SQLite file wherever it is, and reading one without changing its folder."""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path, PurePath


def uri(path: PurePath) -> str:
    """SQLite refuses a host in a URI, so the server of a Windows share is written as part of the path."""
    address = path.as_uri()
    if address.startswith("file:///"):
        return address
    return address.replace("file://", "file:////", 1)


def connect(path: Path, options: str, timeout: float = 5) -> sqlite3.Connection:
    """`options` is the query of an SQLite URI, such as "mode=ro"."""
    address = f"{uri(path.resolve())}?{options}"
    return sqlite3.connect(address, timeout, uri=True, isolation_level=None, check_same_thread=False)


def error_name(error: Exception) -> str:
    """SQLITE_IOERR for SQLITE_IOERR_WRITE, and so on. Empty if the error is not SQLite's own."""
    return "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])


def log_of(path: Path) -> Path:
    """The write-ahead log. It is there while the database is open, and after a run that was killed."""
    return Path(f"{path}-wal")


def journal_of(path: Path) -> Path:
    """The rollback journal. It is there during a write, and after one that was cut short."""
    return Path(f"{path}-journal")


def copy_into(target: sqlite3.Connection, path: Path) -> None:
    """Copies all that was committed to the database at `path`. No file beside it is made, changed or removed."""
    path = path.resolve()
    if not log_of(path).exists() and _wants_a_log(path):
        # Nobody has it open, and an ordinary reader would leave a log behind. "immutable" makes none, but takes no
        # lock either, so the copy is good only if nobody wrote meanwhile.
        written_at = path.stat().st_mtime_ns
        _copy(path, "immutable=1", target)
        if path.stat().st_mtime_ns != written_at:
            copy_into(target, path)
        return
    try:
        _copy(path, "mode=ro&readonly_shm=1", target)
    except sqlite3.OperationalError as error:
        if error_name(error) not in ("SQLITE_READONLY", "SQLITE_CANTOPEN"):
            raise
        _recover_elsewhere(path, target)


def _copy(path: Path, options: str, target: sqlite3.Connection) -> None:
    with closing(connect(path, options)) as source:
        # A backup would wait for ever on a locked file, where a query gives up.
        source.executescript("BEGIN; PRAGMA schema_version")
        source.backup(target)


def _wants_a_log(path: Path) -> bool:
    """Without locks, SQLite cannot open a database in write-ahead mode, and opens any other."""
    with closing(connect(path, "mode=ro&nolock=1")) as connection:
        try:
            connection.execute("PRAGMA schema_version")
        except sqlite3.DatabaseError as error:
            return error_name(error) == "SQLITE_CANTOPEN"
    return False


def _recover_elsewhere(path: Path, target: sqlite3.Connection) -> None:
    """SQLite must write to take back a write that was cut short, or to read a log whose index is gone."""
    with tempfile.TemporaryDirectory() as folder:
        for part in (path, log_of(path), journal_of(path)):
            if part.exists():
                shutil.copyfile(part, Path(folder, part.name))
        _copy(Path(folder, path.name), "mode=rw", target)
