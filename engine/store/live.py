"""A game being played: the one place where the clock meets the rules."""

import threading
from collections.abc import Callable
from typing import Generic, Protocol, Self, TypeVar

from engine.errors import RefusalError

Clock = Callable[[], float]
# Screens report every second. After this long without one, nobody is watching, and the timer stops.
AWAY_SECONDS = 6


class Timed(Protocol):
    @property
    def due_in(self) -> float | None: ...
    def after(self, seconds: float) -> Self: ...
    def pause(self) -> Self: ...


G = TypeVar("G", bound=Timed)


class LiveGame(Generic[G]):
    """Shared by every screen on one game. A change is committed before anyone sees it.

    `commit(old, new, revision)` stores `new` over that revision, or raises.
    """

    def __init__(
        self,
        game_id: str,
        class_id: int | None,
        game: G,
        revision: int,
        commit: Callable[[G, G, int], None],
        clock: Clock,
    ) -> None:
        self.id, self.class_id, self.revision = game_id, class_id, revision
        self.listeners: set[Callable[[], None]] = set()
        self._game, self._commit, self._clock = game, commit, clock
        self._lock = threading.RLock()
        self._saved_at = self._seen_at = clock()

    def _save(self, game: G, now: float) -> None:
        self._commit(self._game, game, self.revision)
        self._game, self._saved_at = game, now
        self.revision += 1
        for listener in list(self.listeners):
            listener()

    def pause_where_last_seen(self) -> None:
        with self._lock:
            if self._game.due_in is not None:
                self._save(self._game.after(self._seen_at - self._saved_at).pause(), self._clock())
                self._seen_at = self._saved_at

    def now(self) -> tuple[G, int]:
        """The game at this instant, and its revision. An explosion or a turn's end that is due happens here."""
        with self._lock:
            now = self._clock()
            if now - self._seen_at > AWAY_SECONDS:
                self.pause_where_last_seen()
            elapsed, due = max(0, now - self._saved_at), self._game.due_in
            game = self._game.after(elapsed)
            if due is not None and elapsed >= due:
                self._save(game, now)
            self._seen_at = max(now, self._saved_at)
            return game, self.revision

    def act(self, change: Callable[[G], G], revision: int | None = None) -> int:
        """Applies a change and gives the new revision. One made on an old revision is refused."""
        with self._lock:
            if revision not in (None, self.revision):
                raise RefusalError("stale")
            game, _ = self.now()
            changed = change(game)
            if changed is not game:
                self._save(changed, self._seen_at)
            return self.revision
