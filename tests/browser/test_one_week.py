"""A class's week is set on La semaine, and the other pages follow it."""

import sys

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import choose, click, control, press, settled, tick
from tests.browser.practising import a_class


def test_an_absence_is_marked_on_the_week_of_the_class_that_is_about_to_play(visit):
    a_class(visit, [f"Enfant {number}" for number in range(24)])
    visit.store.classes.create("CE1", ["Léa", "Noé", "Zoé"])
    page = visit.open("tic_tac_boum")
    choose(page, "Classe", "CP")
    expect(page.get_by_text("24 présents")).to_be_visible()
    choose(page, "Classe", "CE1")
    click(page.get_by_role("link", name="Noter les absents"))
    press(page, "3 présents")
    press(page, "Noé")
    expect(page.get_by_role("button", name="2 présents")).to_be_visible()
    page.keyboard.press("Escape")
    choose(page, "Classe", "CP")
    expect(page.get_by_role("button", name="Noter une dictée")).to_be_in_viewport(ratio=1)
    choose(page, "Classe", "CE1")

    page.goto(f"{visit.server.url}/tic_tac_boum")
    expect(page.get_by_text("Pas là aujourd’hui : Noé.")).to_be_visible()
    press(page, "Lancer la partie")
    expect(page.locator(".side")).to_have_text(["Léa", "Zoé"])


def say_what_was_taught(page):
    press(page, "Nous en sommes")
    click(control(page, "spelling-ch"))
    expect(page.get_by_role("button", name="Nous en sommes à « ch »")).to_be_visible()
    page.keyboard.press("Escape")
    settled(page)


@pytest.mark.long
def test_with_no_class_what_was_taught_is_set_on_the_texts_page(visit):
    say_what_was_taught(visit.open("texts"))
    assert visit.store.progression().week == "ch"


@pytest.mark.long
def test_a_guest_says_what_was_taught_and_who_is_away_in_the_game_s_set_up(visit):
    run = ["-m", "streamlit", "run", "streamlit_app.py", "--server.headless=true", "--server.port={port}"]
    # Treats the server as reachable from the network, while it listens on loopback alone.
    visit.serve([sys.executable, *run], PREAU_CLASS="1")
    page = visit.open("tic_tac_boum")
    page.locator("textarea").fill("Léa\nNoé\nZoé")
    tick(page, "Lire à voix haute")
    say_what_was_taught(page)
    press(page, "Lancer la partie")
    expect(page.locator(".side")).to_have_count(3)

    page.goto(f"{visit.server.url}/tic_tac_boum")
    expect(page.get_by_role("button", name="Nous en sommes à « ch »")).to_be_visible()
    press(page, "3 présents")
    press(page, "Noé")
    page.keyboard.press("Escape")
    press(page, "Lancer la partie")
    expect(page.locator(".side")).to_have_text(["Léa", "Zoé"])
