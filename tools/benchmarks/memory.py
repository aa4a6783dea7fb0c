"""The server's memory after a lesson's key presses, then every page and every tab."""

import random
import tempfile
from pathlib import Path

import psutil
from playwright.sync_api import Page

from engine.notmyturn import new_game
from engine.notmyturn.play.table import Options, Table
from engine.notmyturn.review import gauges
from engine.notmyturn.thinking import bots
from engine.pack import dictation, marking
from engine.phonics.sets import PhonemeCard
from engine.practice.set_charts import SetCharts
from engine.reading import days
from engine.school import School, sample
from engine.school.clinic import Clinic
from engine.store.folder import FILE_NAME
from engine.texts import text
from engine.therapy.patients import Targets
from preau import menus
from tools import harness
from tools.benchmarks import pages
from tools.benchmarks.report import show

_GAMES_OF_100_PRESSES = 15
_PATIENCE_MS = 120_000
# Tabs are rows of choices, so every such choice is tried. Going up the page tries a tab's own before leaving it.
_TRY_ANOTHER_CHOICE = """async (idle) => {
  const tried = (window.tried ??= new Set());
  const name = (choice) => `${choice.closest('[role=radiogroup]')?.ariaLabel} ${choice.textContent}`;
  const choices = [...document.querySelectorAll('[data-testid=stButtonGroup] [role=radio]:not(.st-key-frame *)')];
  for (const choice of choices) if (choice.ariaChecked === 'true') tried.add(name(choice));
  const next = choices.findLast((choice) => !choice.disabled && !tried.has(name(choice)));
  if (!next) return false;
  tried.add(name(next));
  next.click();
  for (let waited = 0; waited < 200 && document.querySelector(idle); waited++) {
    await new Promise((go) => setTimeout(go, 5));
  }
  return true;
}"""


def _add_her_work(school: School) -> list[str]:
    """So that no page is empty. Gives the addresses of the pages that need to be told what to show."""
    class_id = sample.add(school, "fr")
    school.drafts.put("class", {"id": class_id})
    clinic = Clinic(school)
    patient = clinic.admit("Lina")
    clinic.set_targets(patient, Targets((PhonemeCard("k", ("start",)),)))
    won = bots.play_out(new_game(1), "cooperative", random.Random(1))
    lost = bots.play_out(new_game(1), "random", random.Random(1))
    won_id, lost_id = (school.games.add(Table.seat(game, Options())) for game in (won, lost))
    school.practice.set_charts(class_id, SetCharts(("table",), {won_id: gauges.of(won)}, won_id))
    dictated = dictation.dictations(days.of_the_week(school.progression(class_id)), ())[0]
    series = marking.launch(school, class_id, marking.series(dictated, list(school.classes.children(class_id))), "")
    return [
        f"replay?game={won_id}",
        f"replay?game={lost_id}",
        f"not_my_turn?game={school.games.add(Table.seat(new_game(2), Options()))}",
        f"slates?game={series}",
        f"slates_marks?game={series}",
        f"visit?game={clinic.resume(patient)}",
    ]


def _settle(page: Page) -> None:
    page.locator(".st-key-frame").wait_for()
    page.locator(pages.IDLE).wait_for()
    page.wait_for_function("!document.querySelector('[data-testid=stSkeleton]')")
    if page.get_by_text(text("common.crash", "fr")).count():
        raise RuntimeError(f"{page.url} failed")


def _try_every_tab(page: Page) -> int:
    """Gives their number."""
    count = 0
    _settle(page)
    while page.evaluate(_TRY_ANOTHER_CHOICE, pages.IDLE):
        _settle(page)
        count += 1
    return count


def run() -> None:
    pages.compile_the_app()
    with tempfile.TemporaryDirectory() as name, harness.chromium() as browser:
        data = Path(name) / "data"
        school = School(data / FILE_NAME)
        addresses = ["", *menus.pages("teacher")[1:], *_add_her_work(school)]
        games = pages.add_bomb_games(school, _GAMES_OF_100_PRESSES)
        school.database.close()
        with pages.running(browser, data) as (page, server):
            page.set_default_timeout(_PATIENCE_MS)
            process = psutil.Process(server.process.pid)
            for game_id in games:
                pages.hundred_key_presses(page, f"{server.url}/tic_tac_boum?game={game_id}", 0)
            tabs, used = 0, []
            for address in addresses:
                page.goto(f"{server.url}/{address}")
                tabs += _try_every_tab(page)
                used.append(process.memory_info().rss)
            page.goto(f"{server.url}/practice")
            page.get_by_role("button", name=text("practising.close", "fr")).click()
            page.wait_for_url("**/progress*")
            # The week's lesson and its practice have no address until they are started.
            for button, leads_to in (("home-lesson", "lesson"), ("home-practice", "practice")):
                page.goto(server.url)
                page.locator(f".st-key-{button} button").click()
                page.wait_for_url(f"**/{leads_to}*")
                tabs += _try_every_tab(page)
                used.append(process.memory_info().rss)
    show("Key presses; pages; tabs and other choices", f"{100 * len(games)}; {len(used)}; {tabs}")
    show(
        "Server memory at the end; after the worst page",
        f"{used[-1] / 1e6:.0f} MB; {max(used) / 1e6:.0f} MB",
        "target 400 MB",
    )
