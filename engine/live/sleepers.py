"""The tablets that their group no longer waits for."""

from collections.abc import Collection

# Longer than a reload or a hiccup of the wifi, and short enough for children to sit through.
PATIENCE_SECONDS = 15
# Tablets report every second. After this long without any, the whole group was cut off or asleep.
_GROUP_SILENCE_SECONDS = 5


class Sleepers:
    """Those of one group, by the digests of their tokens.

    A silence counts only while another tablet is there to wait. So when the wifi comes back, the first tablet to
    reconnect takes nobody's turn.
    """

    def __init__(self) -> None:
        self.asleep: frozenset[str] = frozenset()
        self._silent_since: dict[str, float] = {}
        self._heard_at = 0.0

    def hear(self, holder: str, group: Collection[str], now: float, is_paused: bool) -> None:
        """`holder` is awake. `group` has every holder of a chair at its table."""
        if is_paused or now - self._heard_at > _GROUP_SILENCE_SECONDS:
            self._silent_since = {}
        self._heard_at = now
        self._silent_since = {other: self._silent_since.get(other, now) for other in group} | {holder: now}
        too_long = {other for other, since in self._silent_since.items() if now - since >= PATIENCE_SECONDS}
        self.asleep = (self.asleep | too_long).intersection(group) - {holder}
