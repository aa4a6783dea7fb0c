"""When each field last changed, so that what was done on two computers can be merged.

A date says which of two changes is the later. It cannot say whether the later one was made in sight of the other, or
whether both were made apart, which is a conflict. So a field also keeps, for each computer, the date of the last change
from that computer that it has seen.
"""

import json
import platform
import time
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

from engine.record_kinds import Fields
from engine.store import subjects
from engine.store.database import Database

# The field whose date says when a record was made, or brought back.
CREATED = ""
# A change is dated after the one that it replaces by this many seconds at least, even if the clock is behind.
_INSTANT = 0.001
_COMPUTER_ID_LENGTH = 8


def filled(fields: Fields) -> Fields:
    return {name: value for name, value in fields.items() if value is not None and value != ""}


def as_text(value: object) -> str:
    """Two values are the same if this is: the order of a class's spellings counts, and `==` on a dict ignores it."""
    return json.dumps(value, ensure_ascii=False)


@dataclass(frozen=True)
class Stamp:
    """`at` is 0 for a value from a release that dated nothing. `seen` then holds a digest of that value."""

    at: float = 0
    seen: dict[str, float] = field(default_factory=dict)

    @classmethod
    def undated(cls, value: object) -> Self:
        return cls(0, {} if value is None else {subjects.digest(as_text(value)): 0})

    def has_seen(self, other: "Stamp") -> bool:
        return all(self.seen.get(computer, -1) >= at for computer, at in other.seen.items())

    def joined(self, other: "Stamp") -> "Stamp":
        computers = sorted(self.seen.keys() | other.seen.keys())
        seen = {computer: max(self.seen.get(computer, 0), other.seen.get(computer, 0)) for computer in computers}
        return Stamp(max(self.at, other.at), seen)


class Changes:
    def __init__(self, database: Database) -> None:
        self._database = database

    @cached_property
    def _computer(self) -> str:
        """It is not stored, so a data folder that is copied elsewhere counts as another computer."""
        path = self._database.path.resolve()
        inode = path.stat().st_ino if path.exists() else False
        return subjects.digest(f"{platform.node()} {path} {inode}")[:_COMPUTER_ID_LENGTH]

    def stamps(self, subject: str) -> dict[str, Stamp]:
        rows = self._database.rows("SELECT field, at, seen FROM changes WHERE subject = ?", [subject])
        return {name: Stamp(at, _seen(seen)) for name, at, seen in rows}

    def last_change(self, subject: str) -> float:
        return float(self._database.rows("SELECT max(at) FROM changes WHERE subject = ?", [subject])[0][0] or 0)

    def put(self, subject: str, name: str, stamp: Stamp) -> None:
        self._database.write(
            "REPLACE INTO changes (subject, field, at, seen) VALUES (?, ?, ?, ?)",
            [subject, name, stamp.at, json.dumps(stamp.seen)],
        )

    def record(self, subject: str, before: Fields | None, after: Fields) -> None:
        """Dates each field that differs. `before` is None for a new record."""
        earliest = time.time()
        if before is None:
            earliest = max(earliest, (self.deleted_at(subject) or 0) + _INSTANT)
            self.cancel_deletion(subject)
            before = {}
            after = after | {CREATED: True}
        changed = [name for name in before | after if as_text(before.get(name)) != as_text(after.get(name))]
        stamps = self.stamps(subject) if changed else {}
        for name in changed:
            old = stamps.get(name) or Stamp.undated(before.get(name))
            at = max(earliest, old.at + _INSTANT)
            self.put(subject, name, old.joined(Stamp(at, {self._computer: at})))

    def forget(self, subject: str) -> None:
        """Drops all that was noted about a record that is gone."""
        with self._database.transaction() as connection:
            for table in ("changes", "conflicts", "mentions"):
                connection.execute(f"DELETE FROM {table} WHERE subject = ?", [subject])

    def record_deletion(self, subject: str, at: float | None = None) -> None:
        with self._database.transaction() as connection:
            at = at or self.after_last_change(subject)
            self.forget(subject)
            connection.execute("REPLACE INTO deletions (subject, at) VALUES (?, ?)", [subject, at])

    def after_last_change(self, subject: str) -> float:
        """Now, unless the clock is behind."""
        return max(time.time(), self.last_change(subject) + _INSTANT)

    def cancel_deletion(self, subject: str) -> None:
        self._database.write("DELETE FROM deletions WHERE subject = ?", [subject])

    def deleted_at(self, subject: str) -> float | None:
        return next(
            (at for (at,) in self._database.rows("SELECT at FROM deletions WHERE subject = ?", [subject])), None
        )

    def deletions(self) -> dict[str, float]:
        return dict(self._database.rows("SELECT subject, at FROM deletions"))


def _seen(stored: Any) -> dict[str, float]:
    """A damaged stamp is read as having seen nothing. At worst, that reports a conflict where there is none."""
    try:
        return {str(computer): float(at) for computer, at in json.loads(stored).items()}
    except (ValueError, TypeError, AttributeError):
        return {}
