"""The user's own pictures and recordings, one of each at most for a word."""

import hashlib
from collections.abc import Iterable
from typing import Literal

from engine.errors import RefusalError
from engine.files import source
from engine.record_kinds import Fields
from engine.resources import OWN
from engine.store import subjects
from engine.store.changes import Changes
from engine.store.database import Database

Kind = Literal["picture", "voice"]
# They keep a backup small enough to carry. A restore may go past them, since it must lose nothing.
MAX_COUNT = 3000
MAX_MEGABYTES = 100


class Media:
    """What goes in has been through `photos.cleaned` or `voices.cleaned`."""

    def __init__(self, database: Database, changes: Changes) -> None:
        self._database = database
        self._changes = changes

    def codes(self, kind: Kind) -> dict[str, str]:
        return dict(self._database.rows("SELECT word, code FROM media WHERE kind = ? ORDER BY word", [kind]))

    def body(self, code: str) -> bytes:
        """Empty if it was deleted."""
        return next((row[0] for row in self._database.rows("SELECT body FROM media WHERE code = ?", [code])), b"")

    def used(self) -> tuple[int, float]:
        """How many, and their megabytes."""
        ((count, size),) = self._database.rows("SELECT count(*), total(length(body)) FROM media")
        return count, size / source.MEGABYTE

    def fields(self, kind: Kind, word: str) -> Fields | None:
        rows = self._database.rows("SELECT code FROM media WHERE kind = ? AND word = ?", [kind, word])
        return {kind: rows[0][0]} if rows else None

    def put_undated(self, kind: Kind, word: str, body: bytes) -> None:
        """For a restore, which brings its own dates."""
        code = OWN + hashlib.sha256(body).hexdigest()[:32]
        self._database.write(
            "REPLACE INTO media (kind, word, code, body) VALUES (?, ?, ?, ?)", [kind, word, code, body]
        )

    def put(self, kind: Kind, bodies: Iterable[tuple[str, bytes]]) -> None:
        """All or none. Each replaces that of its word."""
        with self._database.transaction():
            count_before, _ = self.used()
            for word, body in bodies:
                before = self.fields(kind, word)
                self.put_undated(kind, word, body)
                self._changes.record(subjects.medium(kind, word), before, self.fields(kind, word) or {})
            count, megabytes = self.used()
            if count > count_before and (count > MAX_COUNT or megabytes > MAX_MEGABYTES):
                raise RefusalError("media_full", count=MAX_COUNT, limit=MAX_MEGABYTES)

    def delete(self, kind: Kind, words: Iterable[str]) -> None:
        with self._database.transaction():
            for word in words:
                if self._database.write("DELETE FROM media WHERE kind = ? AND word = ?", [kind, word]):
                    self._changes.record_deletion(subjects.medium(kind, word))
