"""The replay: one step in Chromium, and what a class that scrubs costs the server."""

import random
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import psutil

from engine.notmyturn.play.table import Options, Table
from engine.school import School
from engine.store.folder import FILE_NAME
from tools import harness
from tools.benchmarks import crowds, pages
from tools.benchmarks.report import show
from tools.page_client import PageClient
from tools.tablet_client import TabletClient, class_server

_STUDENTS = 30
_SECONDS = 20
# A student scrubs for a while, which sends nothing. Then the page waits, as web/notmyturn/player.js does.
_SCRUBBING_SECONDS = (0.5, 3.5)
_STOPPED_SECONDS = 1.5
_CONTROLS = "notmyturn/player"


def _scrub(until: float, student: PageClient, seed: int) -> int:
    """Gives the number of stops, each of which the server must have kept."""
    rng = random.Random(seed)
    turns = len(student.boards[_CONTROLS].data["view"]["canBranch"])
    stops = 0
    # The students do not all begin together.
    pause = rng.uniform(0, max(_SCRUBBING_SECONDS))
    while time.monotonic() + pause < until:
        time.sleep(pause)
        turn = rng.randrange(turns)
        student.send(_CONTROLS, {"do": "stop", "turn": turn})
        if student.boards[_CONTROLS].data["view"]["turn"] != turn:
            raise RuntimeError("The server did not keep the turn.")
        stops += 1
        pause = rng.uniform(*_SCRUBBING_SECONDS) + _STOPPED_SECONDS
    return stops


def _scrubbing(data: Path) -> None:
    tables = [("", Table.seat(crowds.lost_game(seed), Options())) for seed in range(8)]
    code = School(data / FILE_NAME).rooms.open(tables).code
    server = class_server(data)
    try:
        tokens = [TabletClient(server, code).sit(*divmod(number, 4)).token for number in range(_STUDENTS)]
        students = [crowds.open_replay(server, code, token) for token in tokens]
        process = psutil.Process(server.process.pid)
        # The server loads the lexicon just after its first page.
        while process.cpu_percent(2) > pages.PERCENT_AT_REST:
            pass
        before, start = sum(process.cpu_times()[:2]), time.monotonic()
        with ThreadPoolExecutor(_STUDENTS) as pool:
            stops = sum(pool.map(partial(_scrub, start + _SECONDS), students, range(_STUDENTS)))
        used, elapsed = sum(process.cpu_times()[:2]) - before, time.monotonic() - start
        detail = f"{stops} stops in {elapsed:.0f} s, {1000 * used / stops:.1f} ms each; target 10%"
        show(f"{_STUDENTS} students scrubbing: the server's share of a core", f"{used / elapsed:.1%}", detail)
        for student in students:
            student.socket.close()
    finally:
        server.kill()


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        with harness.chromium() as browser:
            pages.replay_step(browser, Path(folder) / "step")
        _scrubbing(Path(folder) / "class")
