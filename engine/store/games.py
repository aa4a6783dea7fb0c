"""Saved games of both kinds."""

import secrets
import threading
import time
from functools import partial
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from engine.errors import RefusalError
from engine.notmyturn.formats import saves
from engine.notmyturn.play.table import Table
from engine.store import erasing, tallies
from engine.store.database import Database
from engine.store.live import Clock, LiveGame
from engine.tictacboum import game as tictacboum

AnyGame = Table | tictacboum.Game
_KEPT_OPEN = 32


class Saved(NamedTuple):
    id: str
    kind: str
    title: str
    outcome: str
    step: int
    steps: int
    saved_at: float


def parse(kind: str, document: bytes) -> AnyGame:
    return saves.parse(document) if kind == saves.KIND else tictacboum.parse(document)


def _columns(game: AnyGame) -> tuple[str, int, int, int | None, bytes]:
    """Outcome, step, steps, record and document."""
    if isinstance(game, Table):
        return game.outcome, game.game.turn, game.game.scenario.turns, None, saves.dump(game)
    record = game.words_found if game.settings.cooperative and game.outcome == "finished" else None
    return game.outcome, game.state.round + 1, len(game.setup.deals), record, tictacboum.dump(game)


class Games:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock
        self._lock = threading.RLock()
        self._open: WeakValueDictionary[str, LiveGame[Any]] = WeakValueDictionary()
        # Keeps the latest games open between two visits of a screen.
        self._recent: dict[str, LiveGame[Any]] = {}

    def add(
        self, game: AnyGame, class_id: int | None = None, title: str = "", at: float | None = None, game_id: str = ""
    ) -> str:
        game_id, at = game_id or secrets.token_hex(8), time.time() if at is None else at
        kind = saves.KIND if isinstance(game, Table) else tictacboum.KIND
        *summary, document = _columns(game)
        with self._database.transaction() as connection:
            connection.execute(
                "INSERT INTO games VALUES (?, ?, ?, ?, 0, ?, ?, ?, ?, ?, ?, ?)",
                [game_id, kind, class_id, title, *summary, at, at, document],
            )
            if isinstance(game, tictacboum.Game):
                tallies.update(connection, at, None, game)
        return game_id

    def _commit(self, game_id: str, started_at: float, old: AnyGame, new: AnyGame, revision: int) -> None:
        with self._database.transaction() as connection:
            written = connection.execute(
                "UPDATE games SET outcome = ?, step = ?, steps = ?, record = ?, document = ?, saved_at = ?,"
                " revision = revision + 1 WHERE id = ? AND revision = ?",
                [*_columns(new), time.time(), game_id, revision],
            )
            if not written.rowcount:
                # Another server wrote to it, or it was deleted: the next screen reads it afresh.
                self.forget(game_id)
                raise RefusalError("stale")
            if isinstance(old, tictacboum.Game) and isinstance(new, tictacboum.Game):
                tallies.update(connection, started_at, old, new)

    def _row(self, game_id: str, kind: str) -> tuple[int | None, int, float, bytes]:
        query = "SELECT class_id, revision, started_at, document FROM games WHERE id = ? AND kind = ?"
        for row in self._database.rows(query, [game_id, kind]):
            return row  # type: ignore[no-any-return]
        raise RefusalError("no_such_game")

    def open(self, game_id: str, kind: str) -> LiveGame[Any]:
        """A game that was not open comes back with its timer paused."""
        with self._lock:
            live = self._open.get(f"{kind}/{game_id}")
            if live is None:
                class_id, revision, started_at, document = self._row(game_id, kind)
                commit = partial(self._commit, game_id, started_at)
                live = LiveGame(game_id, class_id, parse(kind, document), revision, commit, self._clock)
                live.pause_where_last_seen()
                self._open[f"{kind}/{game_id}"] = live
            self._recent.pop(game_id, None)
            self._recent[game_id] = live
            if len(self._recent) > _KEPT_OPEN:
                del self._recent[next(iter(self._recent))]
            return live

    def table(self, game_id: str) -> Table:
        """A game of Not My Turn as it was last saved."""
        return saves.parse(self._row(game_id, saves.KIND)[-1])

    def forget(self, game_id: str) -> None:
        self._recent.pop(game_id, None)
        for kind in (saves.KIND, tictacboum.KIND):
            self._open.pop(f"{kind}/{game_id}", None)

    def _list(self, condition: str, parameters: list[object], limit: int) -> list[Saved]:
        query = f"SELECT {', '.join(Saved._fields)} FROM games WHERE {condition} ORDER BY saved_at DESC LIMIT ?"
        return [Saved(*row) for row in self._database.rows(query, [*parameters, limit])]

    def unfinished(self, limit: int) -> list[Saved]:
        return self._list("outcome = 'playing'", [], limit)

    def latest(self, kind: str, limit: int) -> list[Saved]:
        """Those in which something was played."""
        return self._list("kind = ? AND step > 0", [kind], limit)

    def find(self, game_id: str) -> Saved | None:
        return next(iter(self._list("id = ?", [game_id], 1)), None)

    def record(self, live: LiveGame[tictacboum.Game], rounds: int) -> int:
        """The class's best co-operative total in its other games of that many rounds."""
        query = "SELECT max(record) FROM games WHERE class_id = ? AND steps = ? AND record IS NOT NULL AND id != ?"
        return self._database.rows(query, [live.class_id, rounds, live.id])[0][0] or 0

    def delete(self, game_id: str) -> None:
        """Its attempts no longer count toward progress."""
        with self._database.transaction() as connection:
            query = "SELECT started_at, document FROM games WHERE id = ? AND kind = ?"
            for started_at, document in connection.execute(query, [game_id, tictacboum.KIND]).fetchall():
                tallies.update(connection, started_at, tictacboum.parse(document), None)
            connection.execute("DELETE FROM games WHERE id = ?", [game_id])
        self.forget(game_id)

    def erase_names(self, names: list[str]) -> None:
        with self._database.transaction() as connection:
            for game_id in erasing.from_games(connection, names):
                self.forget(game_id)
