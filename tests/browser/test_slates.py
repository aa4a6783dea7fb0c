import random

import pytest
from playwright.sync_api import expect

from engine.practice.slates import starting
from engine.reading.progression import Progression
from engine.store import attempts
from tests.browser.conftest import click, control, press, received
from tests.browser.test_double_clicks import Hand
from tests.browser.test_every_page import serious_findings

pytestmark = pytest.mark.long
NAMES = ["Bérénice", "Noé", "Zoé", *(f"Élève {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTU")]
UNCOVER = "La classe ne voit pas cet écran"


def a_class(visit):
    class_id = visit.store.classes.create("CP", NAMES)
    visit.store.keep_progression(class_id, Progression(here="ch"))
    return class_id


def clicker(page, key, times=1):
    for _ in range(times):
        page.keyboard.press(key)


def test_slates_from_the_week_to_the_grid(visit):
    a_class(visit)
    page = visit.open("week")
    press(page, "Ardoises")
    board = page.locator(".slates")
    expect(control(page, "forward")).to_contain_text("Commencer")
    page.received.clear()
    phone = visit.open("slates_marks", size=(390, 844), has_touch=True)
    press(phone, UNCOVER)
    expect(phone.get_by_text("Rien à noter")).to_be_visible()

    clicker(page, "PageDown", 5)
    expect(page.locator(".count")).to_have_text("3 sur 12")
    expect(board).to_have_attribute("data-way", "fingers")
    control(phone, "child-0").tap()
    expect(control(phone, "child-0")).to_have_attribute("aria-pressed", "true")
    assert serious_findings(page) + serious_findings(phone) == []

    clicker(page, "Period")
    expect(control(page, "light")).to_be_visible()
    clicker(page, "PageDown")
    expect(control(page, "light")).to_be_hidden()
    click(control(page, "again"))
    clicker(page, "Space")
    expect(page.locator(".choices .answer")).to_be_visible()
    page.reload()
    expect(page.locator(".choices .answer")).to_be_visible()
    clicker(page, "PageUp")
    expect(board).to_have_attribute("data-phase", "question")
    clicker(page, "ArrowRight", 22)
    expect(control(page, "more")).to_be_visible()
    expect(phone.locator(".rows button")).to_have_count(9)

    click(control(page, "marks"))
    expect(page.get_by_text("Pas pour le projecteur")).to_be_visible()
    assert not received(page, "Bérénice")
    press(page, UNCOVER)
    expect(control(page, "child-0")).to_have_attribute("aria-pressed", "true")
    clicker(page, "t")
    expect(control(phone, "uncredit")).to_be_enabled()
    recorded = attempts.of_game(visit.store.database, starting.latest(visit.store).id)
    assert [row.attempt.result for row in recorded] == ["missed"] + ["alone"] * (9 * 24 - 1)

    press(page, "Grille de la classe")
    expect(page.locator(".grid th button")).to_have_count(24)
    page.go_back()
    expect(page.get_by_text("Pas pour le projecteur")).to_be_visible()
    expect(page.locator(".names")).to_have_count(0)
    page.goto(f"{visit.server.url}/games")
    expect(page.get_by_text("12 questions posées sur 12")).to_be_visible()
    press(page, "Ouvrir")
    click(control(page, "week"))
    expect(page.get_by_role("heading", name="La semaine", exact=True)).to_be_visible()


def test_a_double_click_does_what_one_click_does(visit):
    class_id = a_class(visit)
    game_id = starting.launch(visit.store, class_id, list(visit.store.classes.children(class_id)), random.Random(0))
    page = visit.open(f"slates?game={game_id}")
    hand = Hand(page, 0.15)
    hand.each("forward", "forward", "back")
    clicker(page, "PageDown", 24)
    hand.each("more")
    expect(page.locator(".count")).to_have_text("13 sur 24")
    hand.twice("marks")
    press(page, UNCOVER)
    hand.twice("child", "mark")
    hand.each("credit")
    expect(control(page, "row-1")).to_have_attribute("aria-pressed", "true")
    hand.each("credit_all", "undo")
    hand.twice("attendance")
    hand.each("away")
