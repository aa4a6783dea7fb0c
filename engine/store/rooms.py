"""Rooms: games played side by side on tablets, and who holds each seat."""

import secrets
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from engine.errors import RefusalError
from engine.store.database import Database
from engine.store.games import AnyGame, Games
from engine.store.passwords import digest, new_token
from engine.store.shelves import Shelf

MAX_GROUPS = 8
CODE_LENGTH = 5
# No vowel, so that a code spells no word, and no sign that looks like another.
_CODE_SIGNS = "BCDFGHJKMNPRTVWXZ34679"


class Seat(NamedTuple):
    """`player` is a colour's number in Not My Turn, and a child's id in Tic Tac Boum."""

    group: int
    player: int


@dataclass(frozen=True)
class Room:
    """`holders` gives the seat of each token, by its digest."""

    code: str
    kind: str
    games: tuple[str, ...]
    locked: bool = False
    paused: bool = False
    holders: dict[str, Seat] = field(default_factory=dict)

    def seat_of(self, token: str) -> Seat | None:
        return self.holders.get(digest(token))

    def seated(self, group: int) -> set[int]:
        return {seat.player for seat in self.holders.values() if seat.group == group}


class Rooms:
    """A change is committed before anyone sees it. `listeners` hear of each."""

    def __init__(self, database: Database, games: Games) -> None:
        self._database, self._games = database, games
        self._shelf = Shelf(database, "rooms", Room)
        self._rooms = self._shelf.all()
        self._lock = threading.RLock()
        self.listeners: set[Callable[[], None]] = set()

    def all(self) -> dict[str, Room]:
        return dict(self._rooms)

    def find(self, code: str) -> Room | None:
        return self._rooms.get("".join(code.upper().split()))

    def has_game(self, game_id: str) -> bool:
        return any(game_id in room.games for room in self.all().values())

    def _tell(self) -> None:
        for listener in list(self.listeners):
            listener()

    def open(self, kind: str, games: Sequence[tuple[str, AnyGame]], class_id: int | None = None) -> Room:
        """`games` gives the title and the game of each group."""
        code = "".join(secrets.choice(_CODE_SIGNS) for _ in range(CODE_LENGTH))
        with self._database.transaction():
            room = Room(code, kind, tuple(self._games.add(game, class_id, title) for title, game in games))
            self._shelf.save(code, room)
        self._rooms[code] = room
        return room

    def change(self, code: str, change: Callable[[Room], Room]) -> None:
        with self._lock:
            if code not in self._rooms:
                raise RefusalError("room_closed")
            room = change(self._rooms[code])
            self._shelf.put(code, room)
            self._rooms[code] = room
        self._tell()

    def take(self, code: str, seat: Seat) -> str:
        """Gives the seat's token. Of two children who tap one seat at once, one gets it."""
        token = new_token()

        def seated(room: Room) -> Room:
            if room.locked or seat in room.holders.values():
                raise RefusalError("room_locked" if room.locked else "seat_taken")
            return replace(room, holders=room.holders | {digest(token): seat})

        self.change(code, seated)
        return token

    def free(self, code: str, seat: Seat) -> None:
        self.change(
            code, lambda room: replace(room, holders={key: held for key, held in room.holders.items() if held != seat})
        )

    def close(self, code: str) -> None:
        """Its games are kept."""
        with self._lock:
            self._shelf.delete(code)
            self._rooms.pop(code, None)
        self._tell()
