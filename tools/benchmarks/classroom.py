"""32 seats playing Not My Turn, against a server on loopback.

The teacher's page and one seat are real Chromium pages; 31 seats are websocket clients. Each seat acts every one to
three seconds, several times faster than a child, so that a few minutes hold the actions of a lesson. When the games
end before the time is up, everyone moves to a new room on the same server.
"""

import os
import random
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil
from playwright.sync_api import Page

from engine.notmyturn import new_game
from engine.notmyturn.play.table import Options, Table
from engine.notmyturn.rules.scenario import MAX_TURNS, built_in
from engine.school import School
from engine.store.folder import FILE_NAME
from tools import harness
from tools.benchmarks import crowds
from tools.benchmarks.report import percentile, show
from tools.tablet_client import PASSWORD, TabletClient, class_server

_TABLES = 8
# How often a seat that can choose does so, instead of saying that it is ready.
_CHOOSING_SHARE = 0.8
_SECONDS = 60 * float(os.environ.get("PREAU_LOAD_MINUTES", "2"))


class _Load:
    def __init__(self) -> None:
        self.until = time.monotonic() + _SECONDS
        self.sent: dict[tuple[int, int], tuple[float, str]] = {}
        self.delays: list[float] = []
        self.actions = 0
        self.room_over = threading.Event()

    def _act(self, client: TabletClient, table: int, player: int, rng: random.Random) -> None:
        view = client.screen["view"]
        me = view["seats"][player]
        choices = [action for action in me["actions"] if not action["fatal"] and action["label"] != me["plan"]]
        self.actions += 1
        if choices and rng.random() < _CHOOSING_SHARE:
            action = rng.choice([choice for choice in choices if choice["type"] != "work"])
            self.sent[table, player] = time.monotonic(), action["label"]
            client.send(do="choose", choice=action["choice"], **client.showing())
        else:
            client.send(do="ready", **client.showing())

    def seat(self, client: TabletClient, table: int, player: int) -> None:
        """Acts now and then, and notes when it first sees each neighbour's choice."""
        rng = random.Random(4 * table + player)
        seen = set()
        while (now := time.monotonic()) < self.until and not self.room_over.is_set():
            due = now + rng.uniform(1, 3)
            with suppress(TimeoutError):
                while True:
                    seats = client.receive(max(0, due - time.monotonic()))["view"]["seats"]
                    client.frames.clear()
                    for other, shown in enumerate(seats):
                        sent = self.sent.get((table, other))
                        if other != player and sent and sent not in seen and shown["plan"] == sent[1]:
                            seen.add(sent)
                            self.delays.append(time.monotonic() - sent[0])
            if client.screen["view"]["outcome"] != "playing":
                return
            self._act(client, table, player, rng)


def _tap(seat: Page) -> None:
    seat.evaluate("document.querySelector('[data-id=read], [data-id=ready]')?.click()")


def _open_rooms(data: Path) -> list[str]:
    """More than the run can use: a game lasts several minutes."""
    long_morning = built_in().model_copy(update={"turns": MAX_TURNS})
    tables = [("", Table.seat(new_game(seed, scenario=long_morning), Options(seconds=180))) for seed in range(_TABLES)]
    rooms = School(data / FILE_NAME).rooms
    return [rooms.open(tables).code for _ in range(1 + int(_SECONDS // 120))]


def _play_room(server: harness.Server, code: str, desk: Page, seat: Page, load: _Load) -> list[float]:
    """Gives the server's memory every two seconds."""
    desk.goto(f"{server.url}/rooms?room={code}")
    desk.locator(".code", has_text=code).wait_for()
    seat.goto(f"{server.url}/join?code={code}")
    seat.locator('[data-id="sit-0-0"]').click()
    places = [(table, player) for table in range(_TABLES) for player in range(4)][1:]
    clients = [TabletClient(server, code).sit(*place) for place in places]
    load.sent.clear()
    threads = [
        threading.Thread(target=load.seat, args=[client, *place]) for client, place in zip(clients, places, strict=True)
    ]
    for thread in threads:
        thread.start()
    memory = []
    # One table that has finished ends the room, so that the load stays that of 32 seats.
    while all(thread.is_alive() for thread in threads):
        _tap(seat)
        seat.wait_for_timeout(2000)
        memory.append(psutil.Process(server.process.pid).memory_info().rss / 1e6)
    load.room_over.set()
    for thread, client in zip(threads, clients, strict=True):
        thread.join()
        client.socket.close()
    load.room_over.clear()
    return memory


def run() -> None:
    with tempfile.TemporaryDirectory() as folder, harness.chromium() as browser:
        data = Path(folder) / "data"
        codes = _open_rooms(data)
        server = class_server(data)
        try:
            desk = browser.new_page()
            seat = browser.new_page()
            desk.request.post(f"{server.url}/preau/sign-in", data=PASSWORD)
            load = _Load()
            process = psutil.Process(server.process.pid)
            memory = []
            process.cpu_percent()
            while time.monotonic() < load.until:
                memory += _play_room(server, codes.pop(), desk, seat, load)
            busy = process.cpu_percent()
        finally:
            server.kill()
    show(f"32 seats (1 real browser) and the teacher's, {_SECONDS:.0f} s", f"{load.actions} actions")
    delays = f"{percentile(load.delays, 0.5) * 1e3:.0f} / {percentile(load.delays, 0.95) * 1e3:.0f} ms"
    show("A choice on the other tablets: median / 95th percentile", delays, "target 750 ms")
    show("Server's share of one core", f"{busy:.0f}%", "target 60%")
    show("Server memory: halfway / highest", f"{memory[len(memory) // 2]:.0f} / {max(memory):.0f} MB", "target 600 MB")
    crowds.run()
