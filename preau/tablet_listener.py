"""A second place where the running server listens, for tablets. `tablet_opening.py` says when, and where."""

import asyncio
import socket
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager

import uvicorn
from starlette.types import ASGIApp, Receive, Scope, Send

from engine.errors import RefusalError
from preau import access

# Set in the scope of what came in this way.
MARK = "preau.tablet_listener"
_CLOSING_SECONDS = 2


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """They belong to the main server."""
        yield


class TabletListener:
    def __init__(self) -> None:
        self.address = ""
        self._lock = threading.RLock()
        self._served: tuple[ASGIApp, asyncio.AbstractEventLoop] | None = None
        self._running: tuple[_Server, Future[None]] | None = None

    def fit(self, app: ASGIApp) -> None:
        self._served = app, asyncio.get_running_loop()

    def open(self, address: str, port: int) -> None:
        """Not from the server's own thread."""
        if not (self._served and access.main_store().password.is_set):
            raise RefusalError("password_first")
        app, loop = self._served

        async def from_outside(scope: Scope, receive: Receive, send: Send) -> None:
            # Pages see only headers, and one that says "relayed" is never taken for this machine's.
            await app(
                {**scope, MARK: True, "headers": [*scope["headers"], (b"forwarded", b"for=unknown")]}, receive, send
            )

        with self._lock:
            if address == self.address:
                return
            try:
                listener = socket.create_server((address, port))
            except OSError:
                raise RefusalError("cannot_listen", address=address, port=port) from None
            self.shut()
            config = uvicorn.Config(
                from_outside, lifespan="off", log_config=None, access_log=False, proxy_headers=False,
                ws_per_message_deflate=False, timeout_graceful_shutdown=_CLOSING_SECONDS,
            )  # fmt: skip
            server = _Server(config)
            self._running = server, asyncio.run_coroutine_threadsafe(server.serve([listener]), loop)
            self.address = address

    def shut(self) -> None:
        """Every connection made through it ends. Not from the server's own thread."""
        with self._lock:
            if self._running:
                server, serving = self._running
                server.should_exit = True
                serving.result()
            self._running = None
            self.address = ""


LISTENER = TabletListener()
