"""The tablets that have joined for the class's own practice. They stay joined from one day to the next."""

import datetime
import threading
from dataclasses import dataclass, field, replace
from itertools import count

from engine.live.rooms import new_code, tidy_code
from engine.store.database import Database
from engine.store.shelves import Shelf

_NAME = "joined"


@dataclass(frozen=True)
class Tablet:
    """Its number is on its screen, so that the teacher can tell which it is."""

    number: int
    last_day: str


@dataclass(frozen=True)
class _Joined:
    code: str
    # By the digest of their token.
    tablets: dict[str, Tablet] = field(default_factory=dict)


class JoinedTablets:
    """They belong to this machine, and are in no backup."""

    def __init__(self, database: Database) -> None:
        self._shelf = Shelf(database, "tablets", _Joined)
        self._stored: _Joined | None = None
        self._lock = threading.RLock()

    @property
    def _joined(self) -> _Joined:
        with self._lock:
            self._stored = self._stored or self._shelf.get(_NAME) or _Joined("")
            return self._stored

    def _keep(self, joined: _Joined) -> None:
        self._shelf.put(_NAME, joined)
        self._stored = joined

    def code(self) -> str:
        """What a tablet joins with. It is made when it is first shown."""
        with self._lock:
            if not self._joined.code:
                self._keep(replace(self._joined, code=new_code()))
            return self._joined.code

    def is_the_code(self, typed: str) -> bool:
        return bool(self._joined.code) and tidy_code(typed) == self._joined.code

    def all(self) -> dict[str, Tablet]:
        return dict(self._joined.tablets)

    def get(self, tablet: str) -> Tablet | None:
        return self._joined.tablets.get(tablet)

    def admit(self, tablet: str) -> None:
        """Or notes that one which has joined was used today."""
        with self._lock:
            tablets = self._joined.tablets
            taken = {other.number for key, other in tablets.items() if key != tablet}
            number = tablets[tablet].number if tablet in tablets else next(n for n in count(1) if n not in taken)
            today = Tablet(number, datetime.date.today().isoformat())
            if tablets.get(tablet) != today:
                self._keep(replace(self._joined, tablets=tablets | {tablet: today}))

    def forget(self, tablet: str) -> None:
        """The code changes, so that it cannot join again unasked. The others stay joined."""
        with self._lock:
            self._keep(_Joined(new_code(), {key: other for key, other in self.all().items() if key != tablet}))
