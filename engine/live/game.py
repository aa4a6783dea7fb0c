"""A game being played: the one place where the clock meets the rules."""

import random
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Generic, NamedTuple

from engine.activity import (
    BOT,
    CLOCK,
    ROOM,
    Activity,
    Actor,
    Command,
    G,
    Moment,
    PlayedInRooms,
    Seat,
    Timed,
    Verb,
    WithBots,
    in_rooms,
)
from engine.live import gate
from engine.phonics.own import OwnWords
from engine.store.games import OvertakenError
from engine.store.store import Store

Clock = Callable[[], float]
# Screens report every second. After this long without one, nobody is watching, and the timer stops.
AWAY_SECONDS = 6
_SHARED_VERBS = {
    "pause": Verb(("host", "clock", "room")),
    "resume": Verb(("host", "room")),
    "elapse": Verb(("clock",)),
    "attend": Verb(("room",)),
}


class Attendance(NamedTuple):
    """What a game needs to know of its room: which seats have a tablet, which of those sleep, and if it is paused."""

    seated: frozenset[int]
    asleep: frozenset[int]
    paused: bool


@dataclass
class StoredSurroundings:
    """A game's surroundings, each read only if it is asked for."""

    _store: Store
    _game_id: str
    _class_id: int | None
    seated: frozenset[int]
    asleep: frozenset[int]
    rng: random.Random

    @cached_property
    def names(self) -> Mapping[int, str]:
        return self._store.games.names(self._game_id)

    @cached_property
    def own(self) -> OwnWords:
        return self._store.own_words(self._class_id)

    @cached_property
    def record(self) -> int:
        return self._store.games.record(self._game_id)


class _NoClock(Timed[G]):
    """Stands in for the clock of a game that has none."""

    def due_in(self, game: G) -> None:
        return None

    def after(self, game: G, seconds: float) -> G:
        return game

    def is_paused(self, game: G) -> bool:
        return False

    def paused(self, game: G, paused: bool) -> G:
        return game


class LiveGame(Generic[G]):
    """Shared by every screen on one game. A change is committed before anyone sees it, then `listeners` are called.

    A game that was not open comes back with its clock paused.
    """

    activity: Activity[G]
    timing: Timed[G]
    _game: G

    def __init__(
        self, store: Store, game_id: str, clock: Clock, attendance: Callable[[], Attendance | None], rng: random.Random
    ) -> None:
        self.id = game_id
        self._store = store
        self._clock = clock
        self._attendance = attendance
        self._rng = rng
        self.listeners: set[Callable[[], None]] = set()
        self._lock = threading.RLock()
        self._seated: frozenset[int] = frozenset()
        self._asleep: frozenset[int] = frozenset()
        self.reload()

    def reload(self) -> None:
        """For a game that was changed in the database: by an erasure, or by another server."""
        with self._lock:
            self.activity, self._game, self.class_id, self.revision = self._store.games.load(self.id, to_play=True)
            self.timing = self.activity if isinstance(self.activity, Timed) else _NoClock()
            self.is_private = self._store.games.is_private(self.id)
            self.verbs = {**self.activity.verbs, **_SHARED_VERBS}
            self._saved_at = self._seen_at = self._clock()
            self._interrupted = self.timing.is_paused(self._game)
            self.interrupt()
            self.follow_the_room()
            self.tell()

    def tell(self) -> None:
        for listener in list(self.listeners):
            listener()

    @property
    def _room_paused(self) -> bool:
        return (attendance := self._attendance()) is not None and attendance.paused

    def surroundings(self) -> StoredSurroundings:
        # With every tablet asleep, there is nobody to go on without the others.
        asleep = self._asleep & self._seated if self._seated - self._asleep else frozenset()
        return StoredSurroundings(self._store, self.id, self.class_id, self._seated, asleep, self._rng)

    def moment(self, game: G, actor: Actor) -> Moment:
        return {**self.activity.moment(game, actor), "paused": self.timing.is_paused(game)}

    def seats(self) -> dict[int, Seat]:
        """By number, without those of children who were erased."""
        surroundings = self.surroundings()
        seats = self.activity.seats(self._game)
        return {seat.number: seat for seat in seats if seat.child is None or seat.child in surroundings.names}

    def _admits(self, game: G, actor: Actor, command: Command) -> bool:
        receipts = partial(self._store.receipts.find, self.id)
        return gate.admits(self.verbs, actor, command, self.moment(game, actor), receipts, self._room_paused)

    def _carried_out(self, game: G, actor: Actor, command: Command) -> G:
        activity = self.activity
        if command.do in ("pause", "resume"):
            return self.timing.paused(game, command.do == "pause")
        if command.do == "elapse":
            changed = self.timing.after(game, command.facts["seconds"])
        elif command.do == "attend":
            changed = in_rooms(activity).without(game, command.facts["absent"], self.surroundings())
        elif self._interrupted and command.aim.get("paused") is False and self.timing.is_paused(game):
            # The screen sent it while its clock ran, but the server was unreachable. It counts, and the clock
            # stays stopped.
            changed = activity.obey(self.timing.paused(game, False), actor, command, self.surroundings())
            changed = self.timing.paused(changed, True)
        else:
            changed = activity.obey(game, actor, command, self.surroundings())
        if actor != BOT and isinstance(activity, WithBots) and (reply := activity.bots_turn(game, changed)):
            changed = self._through_the_gate(changed, BOT, reply)
        return self.timing.paused(changed, True) if self._room_paused else changed

    def _through_the_gate(self, game: G, actor: Actor, command: Command) -> G:
        return self._carried_out(game, actor, command) if self._admits(game, actor, command) else game

    def _game_at(self, time: float) -> G:
        if self.timing.due_in(self._game) is None or time <= self._saved_at:
            return self._game
        return self._through_the_gate(self._game, CLOCK, Command("elapse", {"seconds": time - self._saved_at}))

    def _save(self, game: G, time: float, receipt: tuple[str, Moment] | None = None) -> None:
        with self._store.database.transaction():
            self._store.games.commit(self.id, self.class_id, self._game, game, self.revision)
            if receipt:
                self._store.receipts.add(self.id, *receipt)
        self._game = game
        self._saved_at = time
        self._seen_at = time
        if not self.timing.is_paused(game):
            self._interrupted = False
        self.revision += 1
        self.tell()

    def interrupt(self) -> None:
        """Stops the clock where it was last seen."""
        with self._lock:
            if self.timing.due_in(self._game) is not None:
                self._save(self._through_the_gate(self._game_at(self._seen_at), CLOCK, Command("pause")), self._clock())
                self._interrupted = True

    def _now(self) -> G:
        if (attendance := self._attendance()) and attendance.asleep != self._asleep:
            self.follow_the_room()
        now = self._clock()
        if now - self._seen_at > AWAY_SECONDS or self._room_paused:
            self.interrupt()
        game = self._game_at(now)
        due = self.timing.due_in(self._game)
        if due is not None and now - self._saved_at >= due:
            self._save(game, now)
        self._seen_at = max(now, self._saved_at)
        return game

    def now(self) -> G:
        """The game at this instant. An explosion or a turn's end that is due happens here."""
        with self._lock:
            try:
                return self._now()
            except OvertakenError:
                self.reload()
                return self._now()

    def _submit(self, actor: Actor, command: Command) -> Any:
        game = self._now()
        if not self._admits(game, actor, command):
            return None
        if self.verbs[command.do].lasts:
            return in_rooms(self.activity).answer(game, actor, command)
        changed = self._carried_out(game, actor, command)
        if changed is not game or command.id:
            receipt = (command.id, self.moment(changed, actor)) if command.id else None
            # A first question can take seconds to load. No child had that time, and no screen was away during it.
            self._save(changed, self._clock(), receipt)
        return None

    def submit(self, actor: Actor, command: Command) -> Any:
        """Refuses the command, or has it on disk by the time that it returns. Gives the answer to a question."""
        command = gate.signed(actor, command)
        with self._lock:
            try:
                return self._submit(actor, command)
            except OvertakenError:
                self.reload()
                return self._submit(actor, command)

    def follow_the_room(self) -> None:
        """Tells the game who is there. A group with no tablet at all can still be played on the projector."""
        with self._lock:
            attendance = self._attendance()
            had_players = bool(self._seated)
            everyone = frozenset(seat.number for seat in self.activity.seats(self._game))
            enrolled = frozenset(self.seats())
            self._seated = attendance.seated & enrolled if attendance else frozenset()
            self._asleep = attendance.asleep if attendance else frozenset()
            if (had_players and not self._seated) or self._room_paused:
                self.interrupt()
            surroundings = self.surroundings()
            absent = (everyone - (self._seated or enrolled)) | surroundings.asleep
            if not isinstance(self.activity, PlayedInRooms):
                return
            if self.activity.without(self._game, absent, surroundings) is not self._game:
                self.submit(ROOM, Command("attend", {"absent": absent}))
