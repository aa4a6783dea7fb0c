"""N.sql turns a database of version N - 1 into one of version N. Once released, a migration never changes."""

import sqlite3
from collections.abc import Iterator
from pathlib import Path

_FOLDER = Path(__file__).parent
VERSION = 1 + len(list(_FOLDER.glob("*.sql")))
APPLICATION_ID = int.from_bytes(b"PREA")


def _statements(path: Path) -> Iterator[str]:
    """One at a time, because executescript would commit."""
    statement = ""
    for line in path.read_text(encoding="utf-8").splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""


def version_of(connection: sqlite3.Connection) -> int:
    """0 for a new database."""
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: sqlite3.Connection) -> None:
    """All steps or none."""
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        # Another program may have done it while this one waited.
        version = version_of(connection)
        steps = [_FOLDER / f"{step}.sql" for step in range(version + 1, VERSION + 1)]
        for script in steps if version else [_FOLDER.parent / "schema.sql"]:
            for statement in _statements(script):
                connection.execute(statement)
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {VERSION}")
