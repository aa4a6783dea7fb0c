"""The games that are open: one LiveGame for each, whatever the number of screens."""

import random
import threading
from collections.abc import Callable
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from engine.errors import RefusalError
from engine.live.game import Attendance, Clock, LiveGame
from engine.store.store import Store

_KEPT_OPEN = 32


class OpenGames:
    def __init__(self, store: Store, clock: Clock, attendance: Callable[[str], Attendance | None]) -> None:
        self._store = store
        self._clock = clock
        self._attendance = attendance
        self.rng: random.Random = random.SystemRandom()
        self._lock = threading.RLock()
        self._open: WeakValueDictionary[str, LiveGame[Any]] = WeakValueDictionary()
        # Keeps the latest games open between two visits of a screen.
        self._recent: dict[str, LiveGame[Any]] = {}

    def open(self, game_id: str) -> LiveGame[Any]:
        with self._lock:
            live = self._open.get(game_id)
            if live is None:
                live = LiveGame(self._store, game_id, self._clock, partial(self._attendance, game_id), self.rng)
                self._open[game_id] = live
            self._recent.pop(game_id, None)
            self._recent[game_id] = live
            if len(self._recent) > _KEPT_OPEN:
                del self._recent[next(iter(self._recent))]
            return live

    def catch_up(self) -> None:
        """After games or children were changed in the database."""
        with self._lock:
            for live in list(self._open.values()):
                try:
                    if self._store.games.revision(live.id) != live.revision:
                        live.reload()
                    live.follow_the_room()
                except RefusalError:
                    del self._open[live.id]
                    self._recent.pop(live.id, None)
                live.tell()
