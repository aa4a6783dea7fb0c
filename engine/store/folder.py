"""The data folder: the database, its dated copies, and damaged files that were set aside."""

import datetime
import os
import sqlite3
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from engine.store import checks

FILE_NAME = "preau.sqlite3"
_KEPT_COPIES = 5
_COMPANIONS = ("-wal", "-shm", "-journal", "")


def usual_folder() -> Path:
    return user_data_path("preau", appauthor=False)


def is_store_python() -> bool:
    """What the Microsoft Store's Python writes under AppData goes to a private folder, which an uninstall deletes."""
    return "windowsapps" in sys.base_prefix.lower() or "pythonsoftwarefoundation." in sys.base_prefix.lower()


def data_folder() -> Path:
    if chosen := os.environ.get("PREAU_DATA"):
        return Path(chosen).expanduser()
    beside = Path.home() / "Preau-donnees"
    return beside if is_store_python() or (beside / FILE_NAME).exists() else usual_folder()


def copies(database: Path) -> list[Path]:
    """The daily ones, and those with "before" in their names, which are never rotated out. The latest comes first."""
    found = (database.parent / "backups").glob(f"{database.stem}-[0-9][0-9][0-9][0-9]-[01][0-9]-[0-3][0-9]*.sqlite3")
    return sorted(found, key=lambda path: (day_of(path), "before" not in path.name), reverse=True)


def day_of(copy: Path) -> str:
    return copy.stem.partition("-")[2][: len("YYYY-MM-DD")]


def _daily_copies(database: Path) -> list[Path]:
    return [copy for copy in copies(database) if "before" not in copy.name]


def write_copy(
    connection: sqlite3.Connection,
    database: Path,
    note: str = "",
    is_worse: Callable[[Path, Path], bool] | None = None,
) -> Path:
    """Whole and checked, or not at all. It replaces one of the same day and note.

    If `is_worse(new, latest)`, the latest daily copy is first renamed, so that it stays.
    """
    path = database.parent / "backups" / f"{database.stem}-{datetime.date.today()}{note}.sqlite3"
    path.parent.mkdir(exist_ok=True, mode=0o700)
    remove_partial_copies(database)
    partial = path.with_suffix(".partial")
    try:
        _write_checked(connection, partial)
        for latest in _daily_copies(database)[:1]:
            if is_worse and is_worse(partial, latest):
                _keep_for_good(latest)
        partial.replace(path)
    finally:
        with suppress(OSError):
            remove(partial)
    for old in _daily_copies(database)[_KEPT_COPIES:]:
        remove(old)
    return path


def _write_checked(connection: sqlite3.Connection, path: Path) -> None:
    with closing(sqlite3.connect(path)) as copy:
        copy.execute("PRAGMA fullfsync = ON")
        connection.backup(copy)
    if checks.has_damaged_header(path):
        raise checks.DamageError("The header is damaged.")
    # A new connection reads what is on the disk, and not what the first remembers.
    with closing(sqlite3.connect(path)) as copy:
        checks.full(copy)
        copy.execute("PRAGMA journal_mode = DELETE")


def _keep_for_good(copy: Path) -> None:
    names = (copy.with_stem(f"{copy.stem}-before-damage-{number}") for number in count(1))
    copy.rename(next(name for name in names if not name.exists()))


def remove_partial_copies(database: Path) -> None:
    for path in (database.parent / "backups").glob("*.partial*"):
        path.unlink(missing_ok=True)


def remove(path: Path) -> None:
    for suffix in _COMPANIONS:
        Path(f"{path}{suffix}").unlink(missing_ok=True)


def damage_note(database: Path) -> Path:
    """An empty file, there from when the running database proves damaged until the next launch has checked it."""
    return database.with_name(f"{database.name}.damage-found")


def damaged_files(database: Path) -> list[Path]:
    return sorted(database.parent.glob("damaged-*.sqlite3"))


def set_aside(path: Path, database: Path) -> Path:
    """Moves a damaged file, with its log, to a name that is free."""
    taken = damaged_files(database)
    names = (
        database.with_name(f"damaged-{datetime.date.today()}-{number}.sqlite3") for number in range(1, len(taken) + 2)
    )
    target = next(name for name in names if name not in taken)
    for suffix in _COMPANIONS:
        if (part := Path(f"{path}{suffix}")).exists():
            part.rename(f"{target}{suffix}")
    damage_note(path).unlink(missing_ok=True)
    return target
