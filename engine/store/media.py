"""The user's own pictures and recordings, one of each at most for a word."""

import hashlib
from collections.abc import Iterable
from typing import Literal

from engine.errors import RefusalError
from engine.files import source
from engine.resources import OWN
from engine.store.database import Database

Kind = Literal["picture", "voice"]
# With these, a backup stays well within what a restore takes.
MAX_COUNT, MAX_MEGABYTES = 3000, 100


class Media:
    """What goes in has been through `photos.cleaned` or `voices.cleaned`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def codes(self, kind: Kind) -> dict[str, str]:
        return dict(self._database.rows("SELECT word, code FROM media WHERE kind = ? ORDER BY word", [kind]))

    def body(self, code: str) -> bytes:
        """Empty if it was deleted."""
        return next((row[0] for row in self._database.rows("SELECT body FROM media WHERE code = ?", [code])), b"")

    def used(self) -> tuple[int, float]:
        """How many, and their megabytes."""
        ((count, size),) = self._database.rows("SELECT count(*), total(length(body)) FROM media")
        return count, size / source.MEGABYTE

    def put(self, kind: Kind, bodies: Iterable[tuple[str, bytes]]) -> None:
        """All or none. Each replaces that of its word."""
        rows = [(kind, word, OWN + hashlib.sha256(body).hexdigest()[:32], body) for word, body in bodies]
        with self._database.transaction() as connection:
            connection.executemany("REPLACE INTO media (kind, word, code, body) VALUES (?, ?, ?, ?)", rows)
            count, megabytes = self.used()
            if count > MAX_COUNT or megabytes > MAX_MEGABYTES:
                raise RefusalError("media_full", count=MAX_COUNT, limit=MAX_MEGABYTES)

    def delete(self, kind: Kind, words: Iterable[str]) -> None:
        with self._database.transaction() as connection:
            connection.executemany("DELETE FROM media WHERE kind = ? AND word = ?", [(kind, word) for word in words])
