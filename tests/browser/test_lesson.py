import pytest
from playwright.sync_api import expect

from engine.reading.progression import Progression
from tests.browser.conftest import click, control, settled
from tests.browser.test_every_page import serious_findings

pytestmark = pytest.mark.long


def test_a_lesson_with_a_clicker(visit):
    class_id = visit.store.classes.create("CP", ["Noé", "Zoé"])
    visit.store.keep_progression(class_id, Progression(here="ch"))
    page = visit.open(f"lesson?class={class_id}&week=l&week=r")
    board = page.locator(".lesson")
    expect(page.locator(".cover")).to_have_text("l")
    click(control(page, "lesson-r"))
    expect(page.locator(".cover")).to_have_text("r")
    settled(page)

    page.sent.clear()
    while board.get_attribute("data-kind") != "blend":
        page.keyboard.press("PageDown")
    page.keyboard.press("Space")
    expect(page.locator(".answered .track")).to_have_text("ra")
    assert page.sent == []
    assert serious_findings(page) == []

    page.keyboard.press("Period")
    expect(control(page, "light")).to_be_visible()
    page.keyboard.press("PageDown")
    expect(control(page, "light")).to_be_hidden()
    page.reload()
    expect(page.locator(".answered .track")).to_have_text("ra")
    page.keyboard.press("PageUp")
    expect(page.locator(".lesson:not(.answered) .track")).to_have_text("ra")

    click(control(page, "first"))
    click(control(page, "another"))
    click(control(page, "lesson-h"))
    expect(page.locator(".cover")).to_have_text("h")
    while board.get_attribute("data-kind") != "end":
        page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("heading", name="La semaine", exact=True)).to_be_visible()
    assert visit.store.progression(class_id).week == "ch"

    for address in ("spelling=zz", "class=99"):
        page.goto(f"{visit.server.url}/lesson?{address}")
        expect(page.get_by_test_id("stAlert")).to_be_visible()
