import pytest
from playwright.sync_api import expect

from tests.browser.conftest import click, control
from tests.browser.test_every_page import serious_findings
from tests.therapy.test_written_work import only, patient


@pytest.mark.long
def test_a_patient_misses_a_word_reloads_and_goes_on(visit):
    work = patient(visit.store, only("gap"))
    first = work.series(game_id := work.new_series()).setup.items[0]
    page = visit.open(f"visit?game={game_id}")
    page.locator('.question[data-state="asking"][data-open="true"]').wait_for()
    page.locator(".choices button").nth(1 - first.prompt.choices.index(first.prompt.answer)).dblclick(delay=60)
    page.locator('.question[data-state="wrong"]').wait_for()
    page.reload()
    page.locator('.question[data-state="wrong"][data-open="true"]').wait_for()
    page.keyboard.press("Enter")
    page.locator('.question[data-state="asking"][data-open="true"]').wait_for()
    expect(page.locator(".count")).to_have_text("1 / 16")
    assert serious_findings(page) == []
    click(control(page, "quit"))
    expect(page.locator(".written-work")).to_have_count(0)
    assert work.table("en")[1][3:] == [
        "0 / 1",
        f"{first.contrast.other} instead of {first.contrast.asked}, 1 time ({first.prompt.item})",
    ]
