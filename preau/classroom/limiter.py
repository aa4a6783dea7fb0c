"""Slowing down guesses."""

import threading
import time
from collections import deque
from collections.abc import Callable

from engine.errors import RefusalError

_WINDOW_SECONDS = 60


class Limiter:
    """So many wrong tries a minute from one address, and so many in all, since an address can be changed.

    Only guesses come through here, so it never stops someone who is signed in or seated.
    """

    def __init__(self, each: int, overall: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._each = each
        self._overall = overall
        self._clock = clock
        self._tries: deque[tuple[float, str]] = deque()
        self._lock = threading.Lock()

    def attempt(self, address: str) -> tuple[float, str]:
        """Counts a try before it is checked, so that many at once cannot slip through."""
        with self._lock:
            now = self._clock()
            while self._tries and self._tries[0][0] < now - _WINDOW_SECONDS:
                self._tries.popleft()
            if len(self._tries) >= self._overall or sum(who == address for _, who in self._tries) >= self._each:
                raise RefusalError("too_many_tries")
            self._tries.append((now, address))
            return now, address

    def forgive(self, attempt: tuple[float, str]) -> None:
        with self._lock:
            if attempt in self._tries:
                self._tries.remove(attempt)
