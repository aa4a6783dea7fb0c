"""From the command to a usable home page, beside a one-line app that skips Streamlit's search for components too."""

import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil
from playwright.sync_api import Browser

from engine.school import School, sample
from engine.store.folder import FILE_NAME
from engine.texts import text
from tools import harness
from tools.benchmarks import pages
from tools.benchmarks.report import show

_RUNS = 7
_TARGET = 1.2
# The script has ended, nothing stands in for an element that is still loading, and the words are on the page.
_USABLE = """([idle, words]) =>
  document.querySelector(idle) && !document.querySelector('[data-testid=stSkeleton]')
  && document.querySelector('[data-testid=stMain]')?.textContent.includes(words)"""


class _Launch(NamedTuple):
    seconds: float
    server_seconds: float


def _launch(browser: Browser, data: Path, words: str, baseline: str = "") -> _Launch:
    with pages.running(browser, data, baseline, scan=False) as (page, server):
        page.wait_for_function(_USABLE, arg=[pages.IDLE, words])
        seconds = time.perf_counter() - server.started_at
        used = psutil.Process(server.process.pid).cpu_times()
    return _Launch(seconds, used.user + used.system)


def _middle(launches: tuple[_Launch, ...]) -> _Launch:
    return _Launch(*map(median, zip(*launches, strict=True)))


def run() -> None:
    pages.compile_the_app()
    last_button = text("home.replay", "fr")
    with tempfile.TemporaryDirectory() as name, harness.chromium() as browser:
        folder = Path(name)
        school = School(folder / "class" / FILE_NAME)
        sample.add(school, "fr")
        school.database.close()
        # They take turns, so that a busy moment weighs on all three.
        rounds = [
            (
                _launch(browser, folder / f"empty-{number}", last_button),
                _launch(browser, folder / "class", last_button),
                _launch(browser, folder / "bare", "ready", "one_line"),
            )
            for number in range(_RUNS)
        ]
    first, usual, bare = map(_middle, zip(*rounds, strict=True))
    for what, ours in (("A first launch", first), ("A teacher's launch, with her class", usual)):
        pages.ratio(f"{what}, median of {_RUNS}", ours.seconds, bare.seconds, "s", _TARGET)
        show("  The server's processor time", f"{ours.server_seconds:.2f} s", f"baseline {bare.server_seconds:.2f} s")
