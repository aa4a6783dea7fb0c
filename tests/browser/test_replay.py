import pytest
from playwright.sync_api import expect

from engine import notmyturn, resources
from tests.browser.conftest import click, control, press, settled, tick, wait_until

GAME = notmyturn.load(resources.CONTENT / "samples" / "won.csv")
# How far the marker's middle is from a point that Plotly drew, in pixels.
MARKER_GAP = """turn => {
  const middle = (element) => { const box = element.getBoundingClientRect(); return box.left + box.width / 2; };
  const point = document.querySelector('.scatterlayer .trace').querySelectorAll('.point')[turn];
  return Math.abs(middle(point) - middle(document.querySelector('.turn-marker')));
}"""


def opened(visit, **settings):
    page = visit.open("replay?game=won", **settings)
    page.locator(".turn-marker").wait_for()
    settled(page)
    return page


def shows(page, turn):
    expect(page.locator(".turn-count")).to_have_text(f"Tour {turn} / {GAME.turn}")
    expect(page.locator(".energy")).to_have_text([f"{energy}/10" for energy in GAME.states[turn].energy])
    wait_until(page, lambda: page.evaluate(MARKER_GAP, turn) < 4)


def stop_the_clock(page):
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 5)


def test_steps_send_nothing_until_she_stops_and_what_if_takes_the_turn_on_screen(visit):
    page = opened(visit, before=lambda page: page.clock.install())
    stop_the_clock(page)
    page.sent.clear()
    control(page, "next").dblclick()
    shows(page, 2)
    for key, turn in (("End", 16), ("ArrowRight", 16), ("ArrowLeft", 15), ("Home", 0), ("Space", 1)):
        page.clock.run_for(1000)
        page.keyboard.press(key)
        shows(page, turn)
    page.clock.run_for(3700)
    page.keyboard.press("Space")
    shows(page, 4)
    assert page.sent == []

    page.received.clear()
    page.clock.run_for(1600)
    page.clock.resume()
    wait_until(page, lambda: any(b'"turn": 4, "canBranch"' in frame for frame in page.received))
    assert len(page.sent) == 1
    assert not any(b"frames" in frame for frame in page.received)
    tick(page, "Qui a fait quoi")
    tick(page, "Tour par tour")
    page.locator(".turn-marker").wait_for()
    shows(page, 4)

    page.evaluate("['next', 'what-if'].forEach(id => document.querySelector(`[data-id=${id}]`).click())")
    expect(page.locator(".nmt")).to_have_attribute("data-turn", "6")


@pytest.mark.long
def test_the_chart_is_touched_and_resized_and_other_controls_keep_their_keys(visit):
    page = opened(visit, has_touch=True, reduced_motion="reduce")
    points = page.locator(".scatterlayer .trace").first.locator(".point")
    band = page.locator(".turn-marker").bounding_box()
    page.touchscreen.tap(points.nth(9).bounding_box()["x"] + 3, band["y"] + band["height"] - 2)
    shows(page, 9)
    page.mouse.move(points.nth(9).bounding_box()["x"], band["y"] + 3)
    page.mouse.down()
    page.mouse.move(points.nth(5).bounding_box()["x"] + 3, band["y"] + 3, steps=4)
    shows(page, 5)
    page.mouse.up()
    page.keyboard.press("ArrowRight")
    assert page.evaluate("document.querySelector('.film').getAnimations({ subtree: true }).length") == 0
    wide = page.locator(".turn-marker").bounding_box()["width"]
    page.set_viewport_size({"width": 1024, "height": 768})
    wait_until(page, lambda: page.locator(".turn-marker").bounding_box()["width"] < wide)
    shows(page, 6)

    page.get_by_role("combobox", name="Partie").press("Home")
    page.keyboard.press("Escape")
    shows(page, 6)
    tick(page, "Le plus rapide")
    expect(page.get_by_text("En pointillés")).to_be_visible()
    settled(page)
    shows(page, 6)
    click(control(page, "next"))
    tick(page, "Qui a fait quoi")
    tick(page, "Tour par tour")
    page.locator(".turn-marker").wait_for()
    shows(page, 7)
    press(page, "Et si")
    expect(page.locator(".nmt")).to_have_attribute("data-turn", "8")
