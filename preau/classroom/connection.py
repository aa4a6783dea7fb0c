"""A board's or a tablet's websocket. Streamlit cannot push to a page, and 32 pages that poll it would stall it."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.websockets import WebSocket, WebSocketDisconnect

from engine.errors import RefusalError
from engine.live.game import LiveGame
from engine.school import School
from preau import access
from preau.classroom.conversation import Conversation
from preau.classroom.desk import Desk
from preau.classroom.practice_desk import PracticeDesk
from preau.classroom.projector import Projector
from preau.classroom.screen import Message, Screen
from preau.classroom.tablet import Tablet

_MAX_CONNECTIONS = 400
# Between two messages of one screen, so that none can keep the server to itself.
_PAUSE_SECONDS = 0.01
# A screen sends this every second. One that has been silent for longer than this no longer keeps a clock running.
_HEARTBEAT = "."
_SILENT_SECONDS = 3
# How often a screen with a countdown is redrawn.
_TICK_SECONDS = 1.0
# Waking this long after a deadline makes sure that it has passed.
_DEADLINE_MARGIN_SECONDS = 0.005
_open: set["_Connection"] = set()


class _Connection:
    def __init__(self, socket: WebSocket, screen_for: Callable[[Message], Screen]) -> None:
        self._socket = socket
        self._conversation = Conversation(screen_for)
        self._loop = asyncio.get_running_loop()
        self._changed = asyncio.Event()
        self._working = asyncio.Lock()
        self._school: School | None = None
        self._watched: list[LiveGame[Any]] = []
        self._shown: Message = {}
        self._heard_at = time.monotonic()
        self._needs_redraw = False

    def _wake(self) -> None:
        self._needs_redraw = True
        self._loop.call_soon_threadsafe(self._changed.set)

    def _watch(self, school: School | None, games: list[LiveGame[Any]]) -> None:
        for live in set(self._watched) - set(games):
            live.listeners.discard(self._wake)
        for live in games:
            live.listeners.add(self._wake)
        if self._school and self._school is not school:
            self._school.rooms.listeners.discard(self._wake)
        if school:
            school.rooms.listeners.add(self._wake)
        self._school = school
        self._watched = games

    def _message(self, raw: str | None, answering: bool) -> Message | None:
        reply = self._conversation.answer(raw) if answering else {}
        if screen := self._conversation.screen:
            try:
                self._watch(screen.school, list(screen.games()))
            except RefusalError:
                self._watch(self._school, [])
        self._needs_redraw = False
        shown = self._conversation.show()
        before = self._shown
        self._shown = shown
        return shown | reply if answering or shown != before else None

    async def _send(self, raw: str | None = None, answering: bool = False) -> None:
        async with self._working:
            if message := await run_in_threadpool(self._message, raw, answering):
                await self._socket.send_json(message)

    def _tick(self) -> tuple[float, bool]:
        """How long to sleep, and whether time alone changes the screen."""
        # The dashboard shows countdowns, and which tablets have gone to sleep.
        seconds = _TICK_SECONDS
        shows_time = isinstance(self._conversation.screen, Desk)
        for live in self._watched:
            with suppress(RefusalError):
                if (due := live.timing.due_in(live.now())) is not None:
                    seconds = min(seconds, due + _DEADLINE_MARGIN_SECONDS)
                    shows_time |= live.timing.shows_time
        return seconds, shows_time

    async def _follow(self) -> None:
        while True:
            is_there = time.monotonic() - self._heard_at < _SILENT_SECONDS
            screen = self._conversation.screen
            its_own_tick = screen.seconds_between_redraws if screen and is_there else 0
            regular = its_own_tick or _TICK_SECONDS
            watching = self._watched and is_there
            seconds, shows_time = await run_in_threadpool(self._tick) if watching else (regular, bool(its_own_tick))
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), seconds)
            # A redraw just before a deadline would give it away.
            is_a_regular_tick = shows_time and seconds == regular and not self._changed.is_set()
            async with self._working:
                self._changed.clear()
            if self._needs_redraw or is_a_regular_tick:
                await self._send()

    def _leave(self) -> None:
        """The clock of a game stops with its last screen, unless tablets may be coming back to it."""
        school = self._school
        games = self._watched
        self._watch(None, [])
        for live in games:
            if school and not live.listeners and not school.rooms.has_game(live.id):
                with suppress(RefusalError):
                    if time.monotonic() - self._heard_at < _SILENT_SECONDS:
                        live.now()
                    live.interrupt()

    async def serve(self) -> None:
        following = asyncio.create_task(self._follow())
        try:
            while (event := await self._socket.receive())["type"] == "websocket.receive":
                self._heard_at = time.monotonic()
                if event.get("text") != _HEARTBEAT:
                    await self._send(event.get("text"), answering=True)
                if self._conversation.screen:
                    self._conversation.screen.heard()
                await asyncio.sleep(_PAUSE_SECONDS)
        finally:
            following.cancel()
            await asyncio.gather(following, return_exceptions=True)
            await run_in_threadpool(self._leave)


async def _serve(socket: WebSocket, welcome: bool, screen_for: Callable[[Message], Screen]) -> None:
    if not welcome or len(_open) >= _MAX_CONNECTIONS or not access.is_same_origin(socket.headers):
        await socket.close()
        return
    await socket.accept()
    connection = _Connection(socket, screen_for)
    _open.add(connection)
    try:
        with suppress(WebSocketDisconnect):
            await connection.serve()
    finally:
        _open.discard(connection)


async def serve_tablet(socket: WebSocket) -> None:
    """With no password on a network, nobody is a teacher, so there is no room to join either."""
    welcome = access.is_private(socket.headers) or await run_in_threadpool(lambda: access.main_store().password.is_set)
    await _serve(socket, welcome, lambda _: Tablet(access.main_store, socket.client.host if socket.client else ""))


async def serve_board(socket: WebSocket) -> None:
    """A board has the rights of the page that it is on, and reaches the same store."""

    def screen_for(hello: Message) -> Screen:
        school = partial(access.store, socket.headers, socket.cookies, lambda: str(hello.get("guest")))
        if "practice" in hello:
            return PracticeDesk(school)
        return Desk(school) if "room" in hello else Projector(school)

    await _serve(socket, await run_in_threadpool(access.role, socket.headers, socket.cookies) != "stranger", screen_for)
