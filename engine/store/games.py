"""Saved games of every kind."""

import datetime
import json
import secrets
import sqlite3
import time
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from pydantic_core import to_json

from engine.activity import Activity, TeachesWords
from engine.errors import RefusalError
from engine.files.documents import Document
from engine.phonics.own import OwnWord
from engine.store import attempts, finer_spellings, subjects
from engine.store import names as user_names
from engine.store.changes import Changes, filled
from engine.store.classes import CASELOAD_ID
from engine.store.database import Database
from engine.store.learnt import Learnt
from engine.texts import Phrase

_SUMMARY = "outcome = ?, step = ?, steps = ?, record = ?, about = ?"
_OF_CLASSES = f"(class_id IS NULL OR class_id IS NOT {CASELOAD_ID})"
_GAMES_PER_TRANSACTION = 100
# A class's game does not name a child who has since become a patient.
_NAMES = f"""
SELECT players.child_id, name FROM players JOIN games ON games.id = game_id
LEFT JOIN aliases ON aliases.id = players.child_id
JOIN children ON children.id = coalesce(aliases.child_id, players.child_id)
WHERE game_id = ? AND (children.class_id IS NOT {CASELOAD_ID} OR children.class_id = games.class_id)
"""


class Saved(NamedTuple):
    """A game as it is listed."""

    id: str
    kind: str
    title: str
    outcome: str
    step: int
    steps: int
    saved_at: float
    class_id: int | None
    about: Phrase
    damaged: bool
    started_at: float


class Loaded(NamedTuple):
    activity: Activity[Any]
    game: Any
    class_id: int | None
    revision: int


class OvertakenError(RefusalError):
    """The game was changed in the database since it was loaded."""

    def __init__(self) -> None:
        super().__init__("stale")


def shared_start(old: Sequence[object], new: Sequence[object]) -> int:
    """How many first items they have in common. They are the very same objects, so comparing them costs little."""
    count = min(len(old), len(new))
    while old[:count] != new[:count]:
        count -= 1
    return count


@contextmanager
def any_damage() -> Iterator[None]:
    """A save that fits its schema can still hold what no rule expects."""
    try:
        yield
    except (LookupError, ArithmeticError, TypeError, ValueError, StopIteration, RecursionError) as error:
        raise error if isinstance(error, RefusalError) else RefusalError("file_damaged") from error


def day_of(timestamp: float) -> str:
    return datetime.date.fromtimestamp(timestamp).isoformat()


def _about(stored: str) -> Phrase:
    with suppress(ValueError, TypeError):
        return Phrase(**json.loads(stored))
    return Phrase("", "")


def _summary(activity: Activity[Any], game: object) -> list[object]:
    summary = activity.summary(game)
    return [summary.outcome, summary.step, summary.steps, summary.record, to_json(summary.about).decode()]


def _append(connection: sqlite3.Connection, game_id: str, actions: Sequence[object], unchanged: int) -> None:
    connection.execute("DELETE FROM actions WHERE game_id = ? AND n >= ?", [game_id, unchanged])
    connection.executemany(
        "INSERT INTO actions (game_id, n, body) VALUES (?, ?, ?)",
        ([game_id, number, to_json(action)] for number, action in enumerate(actions[unchanged:], unchanged)),
    )


class Games:
    def __init__(
        self, database: Database, changes: Changes, activities: Iterable[Activity[Any]], learnt: Learnt
    ) -> None:
        self._database = database
        self._changes = changes
        self._learnt = learnt
        self.activities = {activity.kind: activity for activity in activities}
        self.public = [kind for kind, activity in self.activities.items() if not activity.personal]

    def activity_of(self, game: object) -> Activity[Any]:
        return next(activity for activity in self.activities.values() if type(game) is activity.game_type)

    def activity(self, kind: str) -> Activity[Any]:
        if kind not in self.activities:
            raise RefusalError("file_damaged")
        return self.activities[kind]

    def rewrite(self, game_id: str, activity: Activity[Any], setup: object, actions: Sequence[object]) -> None:
        """The whole save, in today's version."""
        head = to_json(activity.format.stamped({"setup": setup}))
        with self._database.transaction() as connection:
            connection.execute("UPDATE games SET document = ?, revision = revision + 1 WHERE id = ?", [head, game_id])
            _append(connection, game_id, actions, 0)

    def write(self, game_id: str, game: object) -> None:
        """Its save, its summary and its players, but not its attempts."""
        activity = self.activity_of(game)
        with self._database.transaction() as connection:
            self.rewrite(game_id, activity, activity.setup(game), activity.actions(game))
            connection.execute(
                f"UPDATE games SET {_SUMMARY}, condition = 'sound' WHERE id = ?", [*_summary(activity, game), game_id]
            )
            connection.execute("DELETE FROM players WHERE game_id = ?", [game_id])
            connection.executemany(
                "INSERT OR IGNORE INTO players (game_id, child_id) VALUES (?, ?)",
                [[game_id, child] for child in self.seated(game)],
            )

    def seated(self, game: object) -> list[int]:
        """The children that a game names, in the order of their seats."""
        return [seat.child for seat in self.activity_of(game).seats(game) if seat.child is not None]

    def add_attempts(self, game_id: str, game: object, at: float, days: Mapping[int, str] | None = None) -> None:
        """They are dated `at`, unless `days` says otherwise by their numbers."""
        made = self.activity_of(game).attempts(game)
        days = days or {}
        with self._database.transaction() as connection:
            attempts.add(
                connection,
                game_id,
                ((number, days.get(number, day_of(at)), attempt) for number, attempt in enumerate(made)),
            )

    def insert(self, game_id: str, game: object, class_id: int | None, title: str, at: float) -> None:
        """For a restore, which brings its own attempts and dates."""
        with self._database.transaction() as connection:
            connection.execute(
                "INSERT INTO games (id, kind, class_id, title, revision, outcome, step, steps, started_at, saved_at,"
                " document) VALUES (?, ?, ?, ?, 0, '', 0, 0, ?, ?, '')",
                [game_id, self.activity_of(game).kind, class_id, title, at, at],
            )
            self.write(game_id, game)

    def add(self, game: object, class_id: int | None = None, title: str = "", at: float | None = None) -> str:
        game_id = secrets.token_hex(8)
        at = time.time() if at is None else at
        with self._database.transaction():
            self.insert(game_id, game, class_id, title, at)
            self.add_attempts(game_id, game, at)
            self._changes.record(subjects.game(game_id), None, filled({"save": at, "title": title}))
        return game_id

    def commit(self, game_id: str, class_id: int | None, old: object, new: object, revision: int) -> None:
        """Writes only what `new` has that `old` had not."""
        activity = self.activity_of(new)
        now = time.time()
        with self._database.transaction() as connection:
            before = connection.execute("SELECT saved_at FROM games WHERE id = ?", [game_id]).fetchone()
            written = connection.execute(
                f"UPDATE games SET {_SUMMARY}, saved_at = ?, revision = revision + 1 WHERE id = ? AND revision = ?",
                [*_summary(activity, new), now, game_id, revision],
            )
            if not written.rowcount:
                raise OvertakenError
            self._changes.record(subjects.game(game_id), {"save": before[0]}, {"save": now})
            actions = activity.actions(new)
            _append(connection, game_id, actions, shared_start(activity.actions(old), actions))

            made = activity.attempts(new)
            unchanged = shared_start(activity.attempts(old), made)
            # An attempt that is only amended keeps its day.
            replaced = "FROM attempts WHERE game_id = ? AND n >= ?"
            days = dict(connection.execute(f"SELECT n, day {replaced}", [game_id, unchanged]))
            connection.execute(f"DELETE {replaced}", [game_id, unchanged])
            dated = (
                (number, days.get(number, day_of(now)), finer_spellings.finest(attempt))
                for number, attempt in enumerate(made[unchanged:], unchanged)
            )
            attempts.add(connection, game_id, dated)

            if isinstance(activity, TeachesWords):
                self._follow_learnt_words(activity.learnt(old), activity.learnt(new), class_id)

    def _follow_learnt_words(self, before: Sequence[OwnWord], after: Sequence[OwnWord], class_id: int | None) -> None:
        unchanged = shared_start(before, after)
        for word in before[unchanged:]:
            self._learnt.take_back(word, class_id)
        for word in after[unchanged:]:
            self._learnt.add(word, class_id)

    def pieces(self, game_id: str) -> tuple[bytes, list[bytes]]:
        """Its document and its actions, as they are stored."""
        with self._database.transaction(writing=False) as connection:
            head = connection.execute("SELECT CAST(document AS BLOB) FROM games WHERE id = ?", [game_id]).fetchone()
            query = "SELECT CAST(body AS BLOB) FROM actions WHERE game_id = ? ORDER BY n"
            return head[0] if head else b"", [body for (body,) in connection.execute(query, [game_id])]

    def document(self, game_id: str, activity: Activity[Any]) -> Document:
        """Its whole save, in the version that it was written in."""
        head, actions = self.pieces(game_id)
        with any_damage():
            document = activity.format.decode(head)
            if "setup" in document and "actions" not in document:
                document["actions"] = json.loads(b"[%s]" % b",".join(actions))
        return document

    def read(self, activity: Activity[Any], document: Document) -> Any:
        with any_damage():
            return activity.read(activity.format.upgraded(document))

    def load(self, game_id: str, to_play: bool = False) -> Loaded:
        """One that cannot be read is marked as damaged. `to_play` stores it in today's version."""
        query = "SELECT kind, class_id, revision, condition, started_at FROM games WHERE id = ?"
        try:
            with self._database.transaction(writing=False):
                rows = self._database.rows(query, [game_id])
                if not rows:
                    raise RefusalError("no_such_game")
                kind, class_id, revision, condition, started_at = rows[0]
                activity = self.activity(kind)
                document = self.document(game_id, activity)
            game = self.read(activity, document)
        except RefusalError as refusal:
            if refusal.code in ("no_such_game", "store_failed", "newer_version"):
                raise
            self.mark_damaged(game_id)
            raise RefusalError("game_damaged") from refusal
        if condition != "sound" or (to_play and document["version"] != activity.format.version):
            with self._database.transaction():
                self.leave_the_totals(game_id, game, started_at)
                self.write(game_id, game)
                self.add_attempts(game_id, game, started_at)
            revision += 1
        return Loaded(activity, game, class_id, revision)

    def leave_the_totals(self, game_id: str, game: object, started_at: float) -> None:
        """Subtracts a game of format 1 from the weekly totals, before it gets attempts of its own."""
        with self._database.transaction() as connection:
            if not connection.execute("SELECT 1 FROM attempts WHERE game_id = ?", [game_id]).fetchone():
                attempts.take_from_totals(connection, day_of(started_at), self.activity_of(game).attempts(game))

    def mark_damaged(self, game_id: str) -> None:
        """If this cannot be written, it is found again another time."""
        with suppress(RefusalError):
            if self._database.rows("SELECT 1 FROM games WHERE id = ? AND condition != 'damaged'", [game_id]):
                self._database.write("UPDATE games SET condition = 'damaged' WHERE id = ?", [game_id])

    def read_the_unread(self) -> None:
        """Replays the games that a migration marked as unread, since SQL knows no game's rules.

        If this is cut short, it goes on at the next start.
        """
        unread = self._database.rows("SELECT id FROM games WHERE condition != 'sound' AND condition = 'unread'")
        for start in range(0, len(unread), _GAMES_PER_TRANSACTION):
            with self._database.transaction():
                for (game_id,) in unread[start : start + _GAMES_PER_TRANSACTION]:
                    try:
                        self.load(game_id)
                    except RefusalError as refusal:
                        if refusal.code == "store_failed":
                            raise

    def revision(self, game_id: str) -> int | None:
        return next((row[0] for row in self._database.rows("SELECT revision FROM games WHERE id = ?", [game_id])), None)

    def names(self, game_id: str) -> dict[int, str]:
        """Of its players, by the ids that its save has, whichever class they are in now."""
        return dict(self._database.rows(_NAMES, [game_id]))

    def is_private(self, game_id: str) -> bool:
        """Whether it is a patient's."""
        return bool(self._database.rows(f"SELECT 1 FROM games WHERE id = ? AND class_id = {CASELOAD_ID}", [game_id]))

    def stands_for(self, child: int) -> int:
        """Today's id of a child that a save names."""
        return next(
            (row[0] for row in self._database.rows("SELECT child_id FROM aliases WHERE id = ?", [child])), child
        )

    def _list(self, condition: str, parameters: list[object], limit: int = -1) -> list[Saved]:
        columns = "id, kind, title, outcome, step, steps, saved_at, class_id, about, condition = 'damaged', started_at"
        query = f"SELECT {columns} FROM games WHERE {condition} ORDER BY saved_at DESC LIMIT ?"
        rows = self._database.rows(query, [*parameters, limit])
        return [Saved._make([*facts, _about(about), bool(damaged), at]) for *facts, about, damaged, at in rows]

    def all(self) -> list[Saved]:
        return self._list("1", [])

    def of_classes(self) -> list[Saved]:
        """All but the patients'."""
        return self._list(_OF_CLASSES, [])

    def unfinished(self) -> list[Saved]:
        """Without the patients'."""
        return self._list(f"outcome = 'playing' AND condition != 'damaged' AND {_OF_CLASSES}", [])

    def of_child(self, child: int) -> list[Saved]:
        played = (
            "SELECT game_id FROM players WHERE child_id IN (SELECT ?1 UNION SELECT id FROM aliases WHERE child_id = ?1)"
        )
        return self._list(f"condition != 'damaged' AND id IN ({played})", [child])

    def latest(self, kind: str, limit: int) -> list[Saved]:
        """Those in which something was played."""
        return self._list(f"kind = ? AND step > 0 AND condition != 'damaged' AND {_OF_CLASSES}", [kind], limit)

    def damaged(self) -> list[Saved]:
        """Those found to be damaged so far."""
        return self._list("condition != 'sound' AND condition = 'damaged'", [])

    def find(self, game_id: str) -> Saved | None:
        return next(iter(self._list("id = ?", [game_id], 1)), None)

    def record(self, game_id: str) -> int:
        """The class's best total in its other games of that kind and length."""
        query = (
            "SELECT max(other.record) FROM games JOIN games AS other USING (class_id, steps, kind)"
            " WHERE games.id = ? AND other.id != games.id AND other.record IS NOT NULL"
        )
        return self._database.rows(query, [game_id])[0][0] or 0

    def rename(self, game_id: str, title: str) -> None:
        title = user_names.checked(title) if title.strip() else ""
        with self._database.transaction() as connection:
            if saved := self.find(game_id):
                connection.execute("UPDATE games SET title = ? WHERE id = ?", [title, game_id])
                self._changes.record(subjects.game(game_id), filled({"title": saved.title}), filled({"title": title}))

    def remove(self, game_id: str) -> None:
        """Its rows, with no record of a deletion."""
        with self._database.transaction() as connection:
            for table, column in (("attempts", "game_id"), ("receipts", "subject"), ("games", "id")):
                connection.execute(f"DELETE FROM {table} WHERE {column} = ?", [game_id])

    def delete(self, game_id: str) -> None:
        """Its attempts no longer count toward progress. A fluency reading, which has no save, goes the same way.

        Deleting one that is damaged is not dated, so that a backup can still bring it back.
        """
        with self._database.transaction():
            saved = self.find(game_id)
            self.remove(game_id)
            if not (saved and saved.damaged):
                self._changes.record_deletion(subjects.game(game_id))

    def take_back_from(self, game_id: str, day: str) -> None:
        """Takes a game back to where it stood before that day, or deletes it if it had no attempt by then."""
        with self._database.transaction() as connection:
            rows = attempts.of_game(self._database, game_id)
            if all(row.day >= day for row in rows):
                self.delete(game_id)
                return
            activity, game, class_id, revision = self.load(game_id, to_play=True)
            document = self.document(game_id, activity)
            staying = min(
                (row.n for row in rows if row.day >= day and row.n >= 0), default=len(activity.attempts(game))
            )

            def after(count: int) -> Any:
                return self.read(activity, document | {"actions": document["actions"][:count]})

            counts = range(len(document["actions"]) + 1)
            too_many = bisect_right(counts, staying, key=lambda count: len(activity.attempts(after(count))))
            self.commit(game_id, class_id, game, after(too_many - 1), revision)
            connection.execute("DELETE FROM attempts WHERE game_id = ? AND day >= ?", [game_id, day])
