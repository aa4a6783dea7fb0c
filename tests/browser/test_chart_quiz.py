"""A visitor's questions on a game's charts, and the panel that draws them."""

import json

import pytest
from playwright.sync_api import expect

from engine.notmyturn.play.table import Options, Table
from engine.notmyturn.review import chart_series, gauges
from engine.notmyturn.review.chart_series import KINDS, Work
from tests.browser.conftest import click, control, received, tick
from tests.browser.test_every_page import serious_findings
from tests.notmyturn.playing import worked

GAME = worked("slow-win")
GAUGES = gauges.of(GAME)
SPOT = """([blank, value]) => {
  const column = document.querySelectorAll(".plot .band")[blank].getBoundingClientRect();
  const line = document.querySelectorAll(".plot .rule")[value].getBoundingClientRect();
  return [column.x + column.width / 2, line.y + line.height / 2];
}"""


def new_work(first="table", last="story", seed=1):
    return Work(seed=seed, first=KINDS.index(first), last=KINDS.index(last), picks=[], shows_correction=False)


def open_with(visit, kept, **settings):
    game_id = visit.store.games.add(Table.seat(GAME, Options()))
    script = f"sessionStorage['quiz-{game_id}-{GAME.turn}'] ??= {json.dumps(kept)}"
    page = visit.open(
        f"replay?game={game_id}&role=guest", (1024, 768), lambda page: page.add_init_script(script), **settings
    )
    tick(page, "Exercices")
    return page


def due(work):
    return chart_series.standing(GAUGES, work).prompt


def spot(page, blank, value):
    """Where a child aims: in the blank's column, on the line of the value."""
    return page.evaluate(SPOT, [blank, value])


def place(page, values):
    """The first by touch, the second by dragging, and the others with the keyboard."""
    for blank, value in enumerate(values):
        slider = control(page, f"blank-{blank}")
        if blank == 0:
            page.touchscreen.tap(*spot(page, blank, GAUGES.top - value))
            page.touchscreen.tap(*spot(page, blank, value))
        elif blank == 1:
            page.mouse.move(*spot(page, blank, 0))
            page.mouse.down()
            page.mouse.move(*spot(page, blank, value), steps=3)
            page.mouse.up()
        else:
            slider.press("End")
            for _ in range(GAUGES.top - value):
                page.keyboard.press("ArrowDown")
        expect(slider).to_have_attribute("aria-valuetext", str(value))
    click(control(page, "check"))
    return [blank * (GAUGES.top + 1) + value for blank, value in enumerate(values)]


@pytest.mark.long
def test_every_kind_is_answered_and_fits_the_screen(visit):
    work = new_work()
    page = open_with(visit, work.model_dump_json(), has_touch=True)
    while prompt := due(work):
        expect(page.locator(".verdict")).to_have_count(0)
        expect(page.locator(".quiz")).to_have_attribute("data-kind", str(KINDS.index(prompt.step)))
        expect(control(page, "next")).to_have_count(0)
        if len(work.picks) == 4:
            assert serious_findings(page) == []
        if prompt.figure.blanks:
            work.picks.append(place(page, [int(value) for value in prompt.answer.split()]))
        else:
            work.picks.append([prompt.choices.index(prompt.answer)])
            click(control(page, f"choice-{work.picks[-1][0]}"))
        expect(page.locator(".verdict")).to_contain_text("Oui")
        assert page.get_by_test_id("stMain").evaluate("main => main.scrollHeight <= main.clientHeight")
        click(control(page, "next"))
    expect(page.locator(".end tr", has_text="Tu sais le faire")).to_have_count(len(KINDS))
    click(control(page, "again"))
    expect(page.locator(".quiz")).to_have_attribute("data-kind", "0")


@pytest.mark.long
def test_a_miss_shows_where_to_look_and_survives_a_reload(visit):
    work = new_work("curve")
    page = open_with(visit, work.model_dump_json())
    right = int(due(work).answer)
    wrong = control(page, f"choice-{(right + 1) % GAUGES.top}")
    expect(wrong).to_be_visible()
    assert not received(page, "le point est à")
    expect(page.get_by_role("button", name="corrigé")).to_have_count(0)
    history = page.evaluate("history.length")
    wrong.dblclick()
    for is_reloaded in (False, True):
        if is_reloaded:
            page.reload()
            tick(page, "Exercices")
        expect(page.locator(".explanation")).to_contain_text(f"le point est à {right}")
        expect(wrong).to_have_class("mistaken")
        expect(page.locator(".plot .guide")).to_have_count(1)
    assert page.evaluate("history.length") == history
    assert serious_findings(page) == []
    control(page, "next").press("Enter")
    expect(page.locator(".explanation")).to_have_count(0)
    expect(page.locator(".quiz")).to_have_attribute("data-kind", str(KINDS.index("curve")))


@pytest.mark.long
def test_picks_that_fit_no_series_give_a_new_one_and_say_so(visit):
    page = open_with(visit, new_work().model_copy(update={"picks": [[999]]}).model_dump_json())
    expect(page.locator(".quiz .notice")).to_contain_text("nouvelle série")
    expect(control(page, "choice-0")).to_be_enabled()
