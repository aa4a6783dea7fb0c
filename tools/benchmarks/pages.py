"""The app in Chromium, beside bare Streamlit apps run with the same server settings."""

import compileall
import random
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import Browser, Locator, Page

from engine.notmyturn import new_game
from engine.notmyturn.play.table import Options, Table
from engine.notmyturn.thinking import bots
from engine.school import School
from engine.store.folder import FILE_NAME
from engine.tictacboum import game as tictacboum
from engine.tictacboum.actions import Say
from engine.tictacboum.settings import Settings
from engine.tictacboum.state import Said
from tools import harness
from tools.benchmarks import history
from tools.benchmarks.report import percentile, show

_BASELINES = Path(__file__).parent / "baselines"
_PAGES = (
    "",
    "tic_tac_boum",
    "not_my_turn",
    "replay",
    "groups",
    "sets",
    "words",
    "printing",
    "classes",
    "progress",
    "settings",
    "week",
    "fluency",
    "games",
    "visit",
    "texts",
    "scenarios",
    "lab",
    "paper",
    "rooms",
)
_LONG_GAME = 2000
# A server is at rest once it has used less than this share of a core for this many milliseconds.
PERCENT_AT_REST, _REST = 5, 2000
# A shorter time is printed with a decimal.
_FEW_MILLISECONDS = 20
_PRESS = "document.body.dispatchEvent(new KeyboardEvent('keydown', {key: 'PageDown', bubbles: true}))"
_ACTIVE = "document.querySelector('.active')?.textContent"
_SHAPE = "document.querySelector('.shapelayer path')?.getAttribute('d')"
_MARKER = "document.querySelector('.turn-marker')?.style.transform"
IDLE = '[data-testid="stApp"][data-test-script-state="notRunning"]'
# Measured in the page, from the event to the change, so that the driver's own delays do not count.
_TIMED = """async ([act, read, painted]) => {
  const [value, start] = [eval(read), performance.now()];
  eval(act);
  while (eval(read) === value) await new Promise((next) => setTimeout(next, 1));
  if (painted) await new Promise((next) => requestAnimationFrame(() => setTimeout(next)));
  return performance.now() - start;
}"""
_GO = """async (name) => {
  const start = performance.now();
  const wait = async (done) => { while (!done()) await new Promise((next) => setTimeout(next, 2)); };
  const title = () => document.querySelector('h1')?.textContent;
  const before = title();
  history.pushState({}, '', '/' + name);
  dispatchEvent(new PopStateEvent('popstate'));
  await wait(() => title() && title() !== before && document.querySelector('IDLE'));
  const charts = () => [...document.querySelectorAll('[data-testid=stPlotlyChart]')];
  await wait(() => charts().every((one) => one.querySelector('.main-svg')));
  return performance.now() - start;
}""".replace("IDLE", IDLE)
_OPEN_THE_PROGRESS = """async () => {
  const start = performance.now();
  const shown = async (selector) => {
    while (!document.querySelector(selector)) await new Promise((next) => setTimeout(next, 2));
    await new Promise((next) => requestAnimationFrame(() => setTimeout(next)));
    return performance.now() - start;
  };
  history.pushState({}, '', '/progress');
  dispatchEvent(new PopStateEvent('popstate'));
  return [await shown('.grid tbody'), await shown('.main-svg')];
}"""


@contextmanager
def running(
    browser: Browser, data: Path, baseline: str = "", path: str = "", scan: bool = True
) -> Iterator[tuple[Page, harness.Server]]:
    script = harness.ROOT / "streamlit_app.py" if not baseline else _BASELINES / f"{baseline}.py"
    streamlit = ["-m", "streamlit"] if scan else [str(_BASELINES / "without_scan.py")]
    command = [sys.executable, *streamlit, "run", str(script), "--server.headless=true", "--server.port={port}"]
    context = browser.new_context(viewport={"width": 1366, "height": 768})
    page = context.new_page()
    server = harness.Server(data, command if baseline else ())
    try:
        page.goto(f"{server.url}/{path}")
        yield page, server
    finally:
        context.close()
        server.kill()


def ratio(what: str, ours: float, theirs: float, unit: str, target: float) -> None:
    if unit == "s":
        digits = 2
    elif theirs < _FEW_MILLISECONDS:
        digits = 1
    else:
        digits = 0
    show(
        what,
        f"{ours:.{digits}f} {unit}",
        f"baseline {theirs:.{digits}f} {unit}: {ours / theirs:.2f}x (target {target}x)",
    )


def _presses(
    page: Page, act: Callable[[int], str], read: str, count: int, pause: int = 120, painted: bool = False
) -> list[float]:
    page.wait_for_function(f"Boolean({read})")
    page.wait_for_timeout(2000)
    times = []
    for number in range(count + 3):
        times.append(float(page.evaluate(_TIMED, [act(number), read, painted])))
        page.wait_for_timeout(pause)
    return times[3:]


def _click(selector: str) -> str:
    return f"document.querySelector('{selector}').click()"


def add_bomb_games(store: School, count: int) -> list[str]:
    class_id = store.classes.create("Touches", [f"Élève {number}" for number in range(25)])
    settings = Settings(kinds=("start",), count_seconds=60, bomb="restart", rounds=20)
    game = tictacboum.new_game(settings, list(store.classes.children(class_id)), 1)
    return [store.games.add(game, class_id) for _ in range(count)]


def hundred_key_presses(page: Page, game_address: str, pause: int) -> list[float]:
    page.goto(game_address)
    page.locator('[data-id="light"]').click()
    page.locator('[data-id="good"]').wait_for()
    return _presses(page, lambda _: _PRESS, _ACTIVE, 100, pause)


def _keys(browser: Browser, data: Path) -> None:
    store = School(data / FILE_NAME)
    (game_id,) = add_bomb_games(store, 1)
    with running(browser, data, "button") as (page, _):
        theirs = _presses(
            page, lambda _: _click("[data-testid=stButton] button"), "document.querySelector('h1')?.textContent", 100
        )
    with running(browser, data) as (page, server):
        ours = hundred_key_presses(page, f"{server.url}/tic_tac_boum?game={game_id}", 120)
    ratio("Key press to next player, 95th percentile of 100", percentile(ours, 0.95), percentile(theirs, 0.95), "ms", 1)


def _long_game(browser: Browser, data: Path) -> None:
    """Two games side by side in one server, one with its words already found."""
    store = School(data / FILE_NAME)
    class_id = store.classes.create("Longue", [f"Élève {number}" for number in range(25)])
    settings = Settings(kinds=("start",), bomb="none", rounds=1)
    short = long = tictacboum.new_game(settings, list(store.classes.children(class_id)), 1).light(random.Random(1))
    for _ in range(_LONG_GAME):
        long = long.after(1).do(Say(Said("yes")))
    medians = []
    with running(browser, data) as (page, server):
        for game in (short, long):
            page.goto(f"{server.url}/tic_tac_boum?game={store.games.add(game, class_id)}")
            page.locator('[data-id="resume"]').click()
            page.locator('[data-id="good"]').wait_for()
            medians.append(median(_presses(page, lambda _: _PRESS, _ACTIVE, 60)))
    ratio(f"A press after {_LONG_GAME} words against one at the start, median", medians[1], medians[0], "ms", 2)


def replay_step(browser: Browser, data: Path) -> None:
    """To the next painted frame, since our step changes the page before the click even returns."""

    def step(number: int) -> str:
        return _click(f"[data-id={'previous' if number // 15 % 2 else 'next'}]")

    with running(browser, data, "chart") as (page, _):
        theirs = _presses(page, lambda _: _click("[data-testid=stButton] button"), _SHAPE, 40, 300, painted=True)
    with running(browser, data, path="replay?game=won") as (page, _):
        ours = _presses(page, step, _MARKER, 40, 300, painted=True)
    ratio("One replay step, median of 40", median(ours), median(theirs), "ms", 0.4)


def _opened(page: Page, url: str) -> None:
    page.goto(url)
    page.locator("h1").wait_for()
    page.locator(IDLE).wait_for()


def _page_times(browser: Browser, data: Path) -> dict[str, float]:
    """From a click in the menu to the end of the page's run, with its charts drawn."""
    with running(browser, data) as (page, server):
        _opened(page, f"{server.url}/about")
        rounds = [{name: float(page.evaluate(_GO, name)) for name in _PAGES} for _ in range(6)]
    return {name: median(times[name] for times in rounds[1:]) for name in _PAGES} | {
        "first progress": rounds[0]["progress"]
    }


def _wait_for_rest(page: Page, server: psutil.Process) -> None:
    """The server loads the lexicon just after its first page."""
    server.cpu_percent()
    page.wait_for_timeout(_REST)
    while server.cpu_percent() > PERCENT_AT_REST:
        page.wait_for_timeout(_REST)


def progress_times(browser: Browser, data: Path) -> dict[str, float]:
    """In a new server and a new browser context, so that the first opening finds nothing cached."""

    def until(locator: Locator, sign: str) -> float:
        start = time.perf_counter()
        locator.click()
        page.locator(sign).first.wait_for()
        page.locator(IDLE).wait_for()
        return 1000 * (time.perf_counter() - start)

    with running(browser, data) as (page, server):
        page.locator("h1").wait_for()
        _wait_for_rest(page, psutil.Process(server.process.pid))
        times: dict[str, float] = {}
        for opening in ("First", "Second"):
            grid, charts = page.evaluate(_OPEN_THE_PROGRESS)
            times |= {f"{opening} opening, to the grid": grid, f"{opening} opening, to the charts": charts}
            page.locator(IDLE).wait_for()
            if opening == "First":
                page.evaluate(_GO, "about")
        times["The grid of percentages"] = until(page.get_by_text("Pourcentages"), ".preau.grid td")
        times["One child"] = until(page.locator(".grid th button").first, "textarea")
    return times


def _with_history(data: Path, years: int) -> Path:
    store = School(data / FILE_NAME)
    history.fill(store, years)
    finished = Table.seat(bots.play_out(new_game(1), "cooperative", random.Random()), Options())
    with store.database.transaction():
        for number in range(80 * years):
            store.games.add(finished, at=time.time() - number * 86_400 * 4)
    store.database.close()
    return data


def compile_the_app() -> None:
    """As pip does on installing, and as Python does at first launch unless it is told not to."""
    for package in ("engine", "preau"):
        compileall.compile_dir(harness.ROOT / package, quiet=1)


def run() -> None:
    folder = Path(tempfile.mkdtemp())
    compile_the_app()
    try:
        with harness.chromium() as browser:
            _keys(browser, folder / "lesson")
            _long_game(browser, folder / "long")
            usual, tenfold = (_page_times(browser, _with_history(folder / f"{years}", years)) for years in (1, 10))
        worst = max(_PAGES, key=lambda name: tenfold[name] / usual[name])
        ratio(f"Ten years of data against one, worst page: {worst or 'home'}", tenfold[worst], usual[worst], "ms", 1.5)
        show(
            "Progress page, 3,000 games: first visit / later",
            f"{tenfold['first progress']:.0f} / {tenfold['progress']:.0f} ms",
            "target 1000 ms",
        )
    finally:
        shutil.rmtree(folder)
