import pytest
from playwright.sync_api import expect

from engine.store import attempts
from tests.browser.conftest import click, control, press
from tests.browser.test_every_page import serious_findings
from tests.browser.test_slates import UNCOVER, a_class
from tests.slates.test_on_charts import launch

pytestmark = pytest.mark.long
OVERFLOWS = "side => side.scrollHeight > side.clientHeight + 1"


@pytest.mark.parametrize("width", [1024, 1366])
def test_a_series_on_charts_from_the_first_question_to_the_marks(visit, width):
    live = launch(visit.store, a_class(visit))
    page = visit.open(f"slates?game={live.id}", size=(width, 768))
    expect(control(page, "forward")).to_contain_text("Commencer")
    for number in range(1, 15):
        page.keyboard.press("Space")
        expect(page.locator(".count")).to_have_text(f"{number} sur 14")
        expect(page.locator(".numbers")).to_have_text("?")
        expect(page.locator(".chart-figure")).to_be_visible()
        page.keyboard.press("Space")
        expect(page.locator(".numbers")).not_to_have_text("?")
        assert not page.locator(".to-write").evaluate(OVERFLOWS)
    page.reload()
    expect(page.locator(".to-write .right")).to_be_visible()
    assert serious_findings(page) == []

    click(control(page, "marks"))
    press(page, UNCOVER)
    click(control(page, "child-1"))
    expect(control(page, "child-1")).to_have_attribute("aria-pressed", "true")
    (made,) = [row.attempt for row in attempts.of_game(visit.store.database, live.id)]
    assert (made.skill, made.step) == ("charts", "story")
    press(page, "Revoir la partie")
    page.wait_for_url("**/replay*")
