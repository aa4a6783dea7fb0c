import pytest
from playwright.sync_api import expect

from engine.school.clinic import Clinic
from engine.tictacboum import naming
from tests.browser.conftest import click, control, wait_until
from tests.browser.test_every_page import serious_findings
from tests.therapy.test_scoring_keys import TR

BUTTONS = ["JusteEspace", "Avec aideA", "ManquéX", "Groupe réduitG", "PasserS", "Annuler←", "PauseP"]


@pytest.mark.long
@pytest.mark.parametrize("board", ["visit", "bomb"])
def test_the_same_keys_score_the_same_things(visit, board, monkeypatch):
    # The longest fuse, so that the round outlasts the test.
    monkeypatch.setattr(naming, "_COUNT_SECONDS", 60)
    clinic = Clinic(visit.store)
    clinic.set_targets(child := clinic.admit("Zéphyrin"), TR)
    game = clinic.resume(child) if board == "visit" else clinic.play(child, with_an_adult=False)
    page = visit.open(f"visit?game={game}")
    if board == "bomb":
        click(control(page, "light"))
    picture = page.locator(".to-name img")
    expect(picture).to_be_visible()
    assert page.locator(".buttons button").all_text_contents()[: len(BUTTONS)] == BUTTONS

    def recorded(*expected):
        wait_until(page, lambda: [(row.result, row.detail) for row in clinic.history(child).rows] == list(expected))

    def next_picture(key):
        before = picture.get_attribute("src")
        page.keyboard.press(key)
        expect(picture).not_to_have_attribute("src", before)

    for key in ("Space", "a", "s", "g"):
        next_picture(key)
    recorded(("alone", ""), ("helped", ""), ("missed", "t"))
    expect(control(page, "instead-0")).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("p")
    expect(picture).to_be_hidden()
    page.keyboard.press("x")
    page.keyboard.press("2")
    expect(control(page, "instead-1")).to_have_attribute("aria-pressed", "true")
    recorded(("alone", ""), ("helped", ""), ("missed", "r"))
    assert serious_findings(page) == []
    page.keyboard.press("ArrowLeft")
    expect(control(page, "instead-0")).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("p")
    expect(picture).to_be_visible()
    next_picture("Backspace")
    next_picture("x")
    page.get_by_label("autre…").select_option("kr")
    recorded(("alone", ""), ("helped", ""), ("missed", "kr"))
