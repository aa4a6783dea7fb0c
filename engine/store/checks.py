"""Telling a sound database from a damaged one, from anyone else's, and from a newer Préau's."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

from engine.errors import RefusalError
from engine.store import migrations
from engine.store.connections import error_name, log_of

_SQLITE_MAGIC = b"SQLite format 3\0"
# The header's "write version" and "read version": 1 for a rollback journal, 2 for a write-ahead log.
_JOURNAL_BYTES = slice(18, 20)
_JOURNAL_KINDS = {1, 2}
# A version up to this far above ours is believed, even where one flipped bit would explain it.
_VERSIONS_AHEAD = 2
# Each holds one record, which is set aside alone if it cannot be read.
_RECORD_COLUMNS = ("body", "document")
_COLUMNS_QUERY = """
SELECT lower(tables.name), lower(columns.name) FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
WHERE tables.type = 'table' AND tables.name NOT LIKE 'sqlite%'
"""
Columns = frozenset[tuple[str, str]]


class DamageError(sqlite3.DatabaseError):
    """Damage that a check found. It is handled like the damage that SQLite meets by itself."""

    sqlite_errorname = "SQLITE_CORRUPT"


@contextmanager
def _bad_content_as_damage() -> Iterator[None]:
    """SQLite has no error of its own for a header that it does not support, nor Python for text that is not UTF-8."""
    try:
        yield
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if error_name(error) in ("", "SQLITE_ERROR", "SQLITE_TOOBIG", "SQLITE_CONSTRAINT"):
            raise DamageError("The database holds what cannot be read.") from error
        raise


def has_damaged_header(path: Path) -> bool:
    """SQLite takes such a file for a read-only one.

    Not for a file that this process has open: closing it here would drop SQLite's locks on it.
    """
    try:
        with path.open("rb") as file:
            header = file.read(_JOURNAL_BYTES.stop)
    except OSError:
        return False
    return header.startswith(_SQLITE_MAGIC) and not set(header[_JOURNAL_BYTES]) <= _JOURNAL_KINDS


def is_blank(path: Path) -> bool:
    """Missing or empty. With a log beside it, that is damage: SQLite would delete the log, and all that is left."""
    if path.exists() and path.stat().st_size:
        return False
    if log_of(path).exists() and log_of(path).stat().st_size:
        raise DamageError("Only the log is left.")
    return True


def quick(connection: sqlite3.Connection, path: Path) -> None:
    """Cheap enough for each launch. Refuses anyone else's database and a newer one, or raises SQLite's error."""
    with _bad_content_as_damage():
        (application,) = connection.execute("PRAGMA application_id").fetchone()
        (has_tables,) = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()
        version = migrations.version_of(connection)
        if has_tables and application != migrations.APPLICATION_ID:
            if _one_bit_apart(application, migrations.APPLICATION_ID) and _has_our_columns(connection, version):
                raise DamageError("A bit of the application id has flipped.")
            raise RefusalError("store_foreign", path=path)
        if version > migrations.VERSION:
            if _is_a_flipped_version(connection, version):
                raise DamageError("A bit of the version has flipped.")
            raise RefusalError("newer_version", version=version, known=migrations.VERSION)
        if has_tables or version:
            _check_structure(connection, "quick_check")


def full(connection: sqlite3.Connection) -> None:
    """Of a database known to be ours. It also compares each index with its table, follows links, and decodes text."""
    with _bad_content_as_damage():
        if connection.execute("PRAGMA application_id").fetchone() != (migrations.APPLICATION_ID,):
            raise DamageError("The application id has changed.")
        _check_structure(connection, "integrity_check")
        if connection.execute("PRAGMA foreign_key_check").fetchone():
            raise DamageError("A row refers to one that is not there.")
        for table, column in _columns(connection) & _expected_columns():
            if column not in _RECORD_COLUMNS:
                # Python decodes what it fetches, and one long text costs it far less than many rows.
                query = f"SELECT group_concat([{column}]) FROM [{table}] WHERE typeof([{column}]) = 'text'"
                connection.execute(query).fetchone()


def _check_structure(connection: sqlite3.Connection, pragma: str) -> None:
    if not _has_our_columns(connection, migrations.version_of(connection)):
        raise DamageError("The tables are not those of its version.")
    (verdict,) = connection.execute(f"PRAGMA {pragma}(1)").fetchone()
    if verdict != "ok":
        raise DamageError(verdict)


def _one_bit_apart(first: int, second: int) -> bool:
    """As the 32 bits of the header, which SQLite reads as a signed number."""
    return ((first ^ second) & 0xFFFFFFFF).bit_count() == 1


def _is_a_flipped_version(connection: sqlite3.Connection, version: int) -> bool:
    """Only if it has no table or column beyond ours, since a newer Préau's would."""
    if version <= migrations.VERSION + _VERSIONS_AHEAD:
        return False
    return any(
        _one_bit_apart(version, known) and _columns_once_upgraded(connection, known) == _expected_columns()
        for known in range(1, migrations.VERSION + 1)
    )


def _has_our_columns(connection: sqlite3.Connection, version: int) -> bool:
    return 1 <= version <= migrations.VERSION and _columns_once_upgraded(connection, version) >= _expected_columns()


def _columns(connection: sqlite3.Connection) -> Columns:
    return frozenset(connection.execute(_COLUMNS_QUERY))


@cache
def _expected_columns() -> Columns:
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as new:
        migrations.migrate(new)
        return _columns(new)


def _columns_once_upgraded(connection: sqlite3.Connection, version: int) -> Columns:
    """Tries the migrations from `version` on an empty twin, so that no list of each version's columns is needed."""
    if version == migrations.VERSION:
        return _columns(connection)
    schema = connection.execute("SELECT sql FROM sqlite_master WHERE name NOT LIKE 'sqlite%' ORDER BY type != 'table'")
    statements = [statement for (statement,) in schema]
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as twin:
        try:
            for statement in statements:
                twin.execute(str(statement))
            twin.execute(f"PRAGMA user_version = {version}")
            migrations.migrate(twin)
        except sqlite3.DatabaseError:
            return frozenset()
        return _columns(twin)
