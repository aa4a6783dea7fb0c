"""Rooms: games played side by side on tablets, and who holds each seat."""

import secrets
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

from engine.activity import ROOM, Actor, Command, Moment, Verb
from engine.errors import RefusalError
from engine.files import documents
from engine.live import gate
from engine.live.game import Attendance, Clock, LiveGame
from engine.live.open_games import OpenGames
from engine.live.sleepers import Sleepers
from engine.store.passwords import digest
from engine.store.shelves import Shelf
from engine.store.store import Store

MAX_GROUPS = 8
CODE_LENGTH = 5
# No vowel, so that a code spells no word, and no sign that looks like another.
_CODE_SIGNS = "BCDFGHJKMNPRTVWXZ34679"
# Enough of a token's digest to tell one tablet from the next.
_HOLDER_LENGTH = 8
VERBS = {
    "sit": Verb(("visitor",)),
    "free": Verb(("desk",), aim=("holder",)),
    **dict.fromkeys(("lock", "unlock", "pause", "resume"), Verb(("desk",))),
}


def new_code() -> str:
    return "".join(secrets.choice(_CODE_SIGNS) for _ in range(CODE_LENGTH))


def tidy_code(typed: str) -> str:
    return "".join(typed.upper().split())


class Chair(NamedTuple):
    """`seat` is the number that the group's game gives it."""

    group: int
    seat: int


@dataclass(frozen=True)
class Room:
    """`holders` gives the chair of each token, by its digest."""

    code: str
    kind: str
    games: tuple[str, ...]
    locked: bool = False
    paused: bool = False
    holders: dict[str, Chair] = field(default_factory=dict)

    def chair_of(self, token: str) -> Chair | None:
        return self.holders.get(digest(token))

    def seated(self, group: int) -> frozenset[int]:
        return frozenset(chair.seat for chair in self.holders.values() if chair.group == group)

    def moment(self, chair: Chair) -> Moment:
        """Says which tablet holds the chair, so that a late command does not free it from the next one."""
        return {"holder": next((key[:_HOLDER_LENGTH] for key, held in self.holders.items() if held == chair), "")}


class Rooms:
    """A change is committed before anyone sees it. `listeners` hear of each."""

    def __init__(self, store: Store, clock: Clock) -> None:
        self._store = store
        self._clock = clock
        # By the id of the group's game.
        self._sleepers: defaultdict[str, Sleepers] = defaultdict(Sleepers)
        self.open_games = OpenGames(store, clock, self._attendance)
        self.shelf = Shelf(store.database, "rooms", Room)
        self._rooms = self.shelf.all()
        self._lock = threading.RLock()
        self.listeners: set[Callable[[], None]] = set()

    def all(self) -> dict[str, Room]:
        return dict(self._rooms)

    def find(self, code: str) -> Room | None:
        return self._rooms.get(tidy_code(code))

    def require(self, code: str) -> Room:
        if (room := self.find(code)) is None:
            raise RefusalError("room_closed")
        return room

    def _attendance(self, game_id: str) -> Attendance | None:
        for room in self.all().values():
            if game_id in room.games:
                group = room.games.index(game_id)
                chairs = (room.holders.get(key) for key in self._sleepers[game_id].asleep)
                asleep = frozenset(chair.seat for chair in chairs if chair and chair.group == group)
                return Attendance(room.seated(group), asleep, room.paused)
        return None

    def hear(self, code: str, token: str) -> None:
        """That tablet is awake. This never blocks: its game finds out who sleeps when it is next looked at."""
        if (room := self.find(code)) and (chair := room.chair_of(token)):
            group = [key for key, held in room.holders.items() if held.group == chair.group]
            self._sleepers[room.games[chair.group]].hear(digest(token), group, self._clock(), room.paused)

    def has_game(self, game_id: str) -> bool:
        return self._attendance(game_id) is not None

    def game(self, room: Room, group: int) -> LiveGame[Any]:
        if group not in range(len(room.games)):
            raise RefusalError("not_now")
        return self.open_games.open(room.games[group])

    def games(self, room: Room) -> Iterator[tuple[int, LiveGame[Any]]]:
        """A damaged game does not hold up the other groups."""
        for group in range(len(room.games)):
            try:
                live = self.game(room, group)
            except RefusalError:
                continue
            yield group, live

    def _changed(self, room: Room) -> None:
        for _, live in self.games(room):
            live.follow_the_room()
        self.tell_every_screen()

    def tell_every_screen(self) -> None:
        for listener in list(self.listeners):
            listener()

    def open(self, games: Sequence[tuple[str, object]], class_id: int | None = None) -> Room:
        """`games` gives the title and the game of each group."""
        code = new_code()
        with self._store.database.transaction():
            ids = tuple(self._store.games.add(game, class_id, title) for title, game in games)
            room = Room(code, self._store.games.activity_of(games[0][1]).kind, ids)
            self.shelf.save(code, room)
        self._rooms[code] = room
        return room

    def _is_open(self, room: Room, chair: Chair) -> bool:
        seat = self.game(room, chair.group).seats().get(chair.seat)
        return seat is not None and not seat.bot

    def _carried_out(self, room: Room, command: Command, chair: Chair) -> Room:
        if command.do in ("lock", "unlock"):
            return replace(room, locked=command.do == "lock")
        if command.do in ("pause", "resume"):
            return replace(room, paused=command.do == "pause")
        if command.do == "free":
            return replace(room, holders={key: held for key, held in room.holders.items() if held != chair})
        if room.locked:
            raise RefusalError("room_locked")
        if chair in room.holders.values() or not self._is_open(room, chair):
            raise RefusalError("seat_taken")
        return replace(room, holders=room.holders | {digest(command.facts["token"]): chair})

    def submit(self, code: str, actor: Actor, command: Command) -> None:
        """One of VERBS. Of two children who tap one seat at once, one gets it."""
        command = gate.signed(actor, command)
        chair = documents.validate(Chair, [command.facts.get(name, 0) for name in Chair._fields])
        with self._lock:
            room = self.require(code)
            receipts = partial(self._store.receipts.find, room.code)
            if not gate.admits(VERBS, actor, command, room.moment(chair), receipts, False):
                return
            room = self._carried_out(room, command, chair)
            self._save(room, command.id)
            if command.do == "resume":
                for _, live in self.games(room):
                    live.submit(ROOM, Command("resume"))
            self._changed(room)

    def _save(self, room: Room, command_id: str = "") -> None:
        with self._store.database.transaction():
            self.shelf.put(room.code, room)
            if command_id:
                self._store.receipts.add(room.code, command_id, {})
        self._rooms[room.code] = room

    def release_chairs(self, code: str) -> None:
        """Frees those that went to a bot, or whose child was erased."""
        with self._lock, suppress(RefusalError):
            room = self.require(code)
            holders = {key: chair for key, chair in room.holders.items() if self._is_open(room, chair)}
            if holders != room.holders:
                room = replace(room, holders=holders)
                self._save(room)
                self._changed(room)

    def close(self, code: str) -> None:
        """Its games are kept, paused."""
        with self._lock:
            self.shelf.delete(code)
            if room := self._rooms.pop(code, None):
                self._changed(room)
