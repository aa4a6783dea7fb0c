"""A tablet's websocket. Streamlit cannot push to a page, and 32 pages that poll it would stall the server."""

import asyncio
import json
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.websockets import WebSocket, WebSocketDisconnect

from engine import texts
from engine.errors import RefusalError
from engine.store.live import LiveGame
from engine.tictacboum.game import Game
from preau import access
from preau.assets import ICONS
from preau.classroom.limiter import Limiter
from preau.classroom.tablet import Message, Tablet

_MAX_MESSAGE = 2000
_MAX_CONNECTIONS = 400
# Between two messages of one tablet, so that none can keep the server to itself.
_BREATH_SECONDS = 0.02
_guesses = Limiter(each=10, overall=200)
_open: set["_Connection"] = set()


class _Connection:
    def __init__(self, socket: WebSocket) -> None:
        self._socket, self._tablet = socket, Tablet(access.main_store())
        self._loop, self._changed = asyncio.get_running_loop(), asyncio.Event()
        self._sending = asyncio.Lock()
        self._watched: LiveGame[Any] | None = None
        self._shown: Message = {}

    def _wake(self) -> None:
        self._loop.call_soon_threadsafe(self._changed.set)

    def _watch(self, live: LiveGame[Any] | None) -> None:
        if self._watched:
            self._watched.listeners.discard(self._wake)
        self._watched = live
        if live:
            live.listeners.add(self._wake)

    def _screen(self) -> Message:
        try:
            self._watch(self._tablet.live())
            return self._tablet.screen()
        except RefusalError as refusal:
            self._watch(None)
            return {"screen": "code", "notice": refusal.phrase.in_language(self._tablet.language)}

    async def _show(self, reply: Message | None = None) -> None:
        async with self._sending:
            screen = await run_in_threadpool(self._screen)
            if reply is not None or screen != self._shown:
                self._shown = screen
                await self._socket.send_json(screen | (reply or {}))

    def _hello(self, message: Message) -> Message:
        tablet, rooms = self._tablet, self._tablet.store.rooms
        code, token = str(message.get("code") or ""), str(message.get("token") or "")
        tablet.code = tablet.token = ""
        room = rooms.find(code)
        if code and not (room and room.seat_of(token)):
            attempt = _guesses.attempt(self._socket.client.host if self._socket.client else "")
            if room is None:
                raise RefusalError("wrong_code")
            _guesses.forgive(attempt)
        tablet.code, tablet.token = room.code if room else "", token
        return {"code": tablet.code}

    async def _answer(self, raw: str | None) -> Message:
        reply: Message = {}
        try:
            message = _parsed(raw)
            reply["acknowledged"] = message.get("n") if isinstance(message.get("n"), int) else 0
            if message.get("do") != "hello":
                return reply | await run_in_threadpool(self._tablet.obey, message)
            self._tablet.language = language = "en" if message.get("language") == "en" else "fr"
            sections = {name: texts.section(name, language) for name in ("join", "table", "projector")}
            reply |= {"texts": sections, "icons": ICONS, "display": asdict(self._tablet.store.display())}
            return reply | self._hello(message)
        except RefusalError as refusal:
            return reply | {"notice": refusal.phrase.in_language(self._tablet.language), "refused": refusal.code}

    def _tick(self) -> tuple[float, bool]:
        """How long to sleep, and whether a fuse is burning, which changes the screen with no action."""
        with suppress(RefusalError):
            game = self._watched.now()[0] if self._watched else None
            if game and game.due_in is not None:
                return min(1, game.due_in + 0.005), isinstance(game, Game)
        return 1, False

    async def _follow(self) -> None:
        while True:
            seconds, burning = await run_in_threadpool(self._tick)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), seconds)
            if self._changed.is_set() or (burning and seconds == 1):
                self._changed.clear()
                await self._show()

    async def serve(self) -> None:
        self._tablet.store.rooms.listeners.add(self._wake)
        following = asyncio.create_task(self._follow())
        try:
            while (event := await self._socket.receive())["type"] == "websocket.receive":
                await self._show(await self._answer(event.get("text")))
                await asyncio.sleep(_BREATH_SECONDS)
        finally:
            following.cancel()
            await asyncio.gather(following, return_exceptions=True)
            self._tablet.store.rooms.listeners.discard(self._wake)
            self._watch(None)


def _parsed(raw: str | None) -> Message:
    with suppress(ValueError, RecursionError):
        if raw and len(raw) <= _MAX_MESSAGE and isinstance(message := json.loads(raw), dict):
            json.dumps(message, ensure_ascii=False).encode()
            return message
    raise RefusalError("bad_message")


async def serve_tablet(socket: WebSocket) -> None:
    """With no password on a network, nobody is a teacher, so there is no room to join either."""
    if len(_open) >= _MAX_CONNECTIONS or not (access.is_private(socket.headers) or access.main_store().password.is_set):
        await socket.close()
        return
    await socket.accept()
    _open.add(connection := _Connection(socket))
    try:
        with suppress(WebSocketDisconnect):
            await connection.serve()
    finally:
        _open.discard(connection)
