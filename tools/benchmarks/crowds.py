"""A whole class doing one thing at once: reconnecting, asking the solver, opening replays."""

import random
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil

from engine.notmyturn import Game, new_game
from engine.notmyturn.play.table import Options, Table
from engine.notmyturn.thinking import bots
from engine.school import School
from engine.store.folder import FILE_NAME
from engine.tictacboum.game import deal_groups
from engine.tictacboum.settings import Settings
from preau.access import GUEST_COOKIE
from tools.benchmarks.report import percentile, show
from tools.harness import Server
from tools.page_client import PageClient
from tools.tablet_client import TabletClient, class_server

_SEATS = 32
_STUDENTS = 30
_REPLAYS = 1000
_OPEN_FILES = 256


def lost_game(seed: int) -> Game:
    return bots.play_out(new_game(seed), "random", random.Random(seed))


def _peak_megabytes(server: Server) -> float:
    status = Path(f"/proc/{server.process.pid}/status")
    if status.exists():
        return int(status.read_text(encoding="utf-8").partition("VmHWM:")[2].split()[0]) / 1000
    return psutil.Process(server.process.pid).memory_info().rss / 1e6


def _reconnect(data: Path) -> None:
    school = School(data / FILE_NAME)
    class_id = school.classes.create("CP", [f"Élève {number}" for number in range(_SEATS)])
    games = deal_groups(Settings(mode="reading", kinds=("anywhere",)), list(school.classes.children(class_id)), 8, 1)
    code = school.rooms.open([("", game) for game in games], class_id).code
    server = class_server(data)
    try:
        chairs = [(group, child) for group, game in enumerate(games) for (child,) in game.setup.sides]
        clients = [TabletClient(server, code).sit(*chair) for chair in chairs]
        for client in clients:
            client.play("light")
        one_by_one = _peak_megabytes(server)
        server.kill()
        server.start()

        def come_back(token: str) -> None:
            TabletClient(server, code, token).ask(do="nothing")

        with ThreadPoolExecutor(_SEATS) as pool:
            list(pool.map(come_back, [client.token for client in clients]))
        figure = f"{_peak_megabytes(server):.0f} MB"
        show("Peak memory when 32 seats reconnect at once", figure, f"one by one {one_by_one:.0f} MB; target 400 MB")
    finally:
        server.kill()


def open_replay(server: Server, code: str, token: str) -> PageClient:
    tablet = TabletClient(server, code, token)
    guest = tablet.play("replay")["guest"]
    tablet.socket.close()
    return PageClient(server, "replay", f"{GUEST_COOKIE}={guest}")


def _replies(player: TabletClient, count: int) -> list[float]:
    delays = []
    for _ in range(count):
        action = next(
            offered
            for offered in player.screen["view"]["seats"][0]["actions"]
            if offered["type"] == "move" and not offered["chosen"]
        )
        start = time.perf_counter()
        player.ask(do="choose", choice=action["choice"], **player.showing())
        delays.append(time.perf_counter() - start)
        time.sleep(0.1)
    return delays


def _solver_and_replays(data: Path) -> None:
    rooms = School(data / FILE_NAME).rooms
    codes = [
        rooms.open([("", Table.seat(lost_game(8 * room + index), Options())) for index in range(8)]).code
        for room in range(4)
    ]
    live = rooms.open([("", Table.seat(new_game(1), Options(seconds=0)))]).code
    server = class_server(data)
    try:
        if sys.platform == "linux":
            psutil.Process(server.process.pid).rlimit(psutil.RLIMIT_NOFILE, (_OPEN_FILES, _OPEN_FILES))
        seats = [(code, TabletClient(server, code).sit(group, 0).token) for code in codes for group in range(8)]
        students = [open_replay(server, *seat) for seat in seats[:_STUDENTS]]
        player = TabletClient(server, live).sit(0, 0)
        alone = _replies(player, 30)
        busy = []
        start = time.monotonic()
        with ThreadPoolExecutor(_STUDENTS) as pool:
            asked = [
                pool.submit(student.choose, ("rapide", "recul")[index % 2]) for index, student in enumerate(students)
            ]
            while not all(request.done() for request in asked):
                busy += _replies(player, 5)
        answered = sum(
            not request.exception() and "tour" in student.drawn and "ucune" not in student.drawn
            for request, student in zip(asked, students, strict=True)
        )
        figure = f"{percentile(busy, 0.95) * 1e3:.0f} / {max(busy) * 1e3:.0f} ms"
        baseline = f"alone {percentile(alone, 0.95) * 1e3:.0f} ms; target 250 ms"
        show("A live table's reply while 30 ask the solver: 95th percentile / worst", figure, baseline)
        show(
            "Students given a win, each for a different game",
            f"{answered} of 30",
            f"the last after {time.monotonic() - start:.0f} s",
        )
        for student in students:
            student.socket.close()

        opened = 0
        for index in range(_REPLAYS):
            page = open_replay(server, *seats[index % len(seats)])
            opened += "Perdu" in page.drawn
            page.socket.close()
        show(f"Replays opened with {_OPEN_FILES} open files allowed", f"{opened} of {_REPLAYS}", "target 1,000")
    finally:
        server.kill()


def run() -> None:
    for measure in (_reconnect, _solver_and_replays):
        with tempfile.TemporaryDirectory() as folder:
            measure(Path(folder) / "data")
