"""Which tablets have been heard from lately."""

import time

from engine.store.passwords import digest
from preau import access

_ASLEEP_SECONDS = 5
_heard: dict[str, float] = {}
_reached: set[str] = set()


def hear(code: str, token: str | None) -> None:
    """`token` is that of a tablet with a seat."""
    _reached.add(code)
    if token:
        _heard[digest(token)] = time.monotonic()
        access.main_store().rooms.hear(code, token)


def is_asleep(holder: str) -> bool:
    """By the digest of its token."""
    return holder not in _heard or time.monotonic() - _heard[holder] > _ASLEEP_SECONDS


def was_reached(code: str) -> bool:
    return code in _reached
