"""A tablet or a board without a browser, for tests and for the load benchmark."""

import json
import sys
from pathlib import Path
from typing import Any

from websockets.sync.client import connect

from tools.harness import Server

PASSWORD = "craie blanche"
Message = dict[str, Any]


def class_server(data: Path) -> Server:
    """Class mode's rules, on loopback only."""
    options = ["--class", "--address", "127.0.0.1", "--no-browser", "--port", "{port}"]
    return Server(data, [sys.executable, "-m", "preau", *options], PREAU_PASSWORD=PASSWORD)


class TabletClient:
    """`frames` holds everything that the server sent, and `screen` the last of them."""

    def __init__(
        self, server: Server, code: str = "", token: str = "", path: str = "tablet", cookie: str = "", **hello: str
    ) -> None:
        address = f"ws://127.0.0.1:{server.port}/preau/{path}"
        headers = {"Cookie": cookie}
        self.socket = connect(address, proxy=None, legacy=True, additional_headers=headers)
        self.frames: list[str] = []
        self.screen: Message = {}
        self._sent = 0
        self.token = self.ask(do="hello", code=code, token=token, language="en", **hello).get("token", "")

    def receive(self, timeout: float = 30) -> Message:
        self.frames.append(str(self.socket.recv(timeout)))
        self.screen = dict(json.loads(self.frames[-1]))
        return self.screen

    def send(self, **message: object) -> None:
        self._sent += 1
        self.socket.send(json.dumps(message | {"n": self._sent}))

    def acknowledgement(self) -> Message:
        while self.receive().get("acknowledged") != self._sent:
            pass
        return self.screen

    def ask(self, **message: object) -> Message:
        self.send(**message)
        return self.acknowledgement()

    def sit(self, group: int, player: int) -> "TabletClient":
        self.ask(do="sit", group=group, seat=player)
        return self

    def showing(self) -> Message:
        """What a command must say of the screen that it was made on."""
        return {"aim": self.screen.get("moment", {})}

    def play(self, do: str, **facts: object) -> Message:
        """On an up-to-date screen."""
        self.ask(do="nothing")
        return self.ask(do=do, **self.showing(), **facts)
