"""Each user's menu, and the clicks from launch to her work."""

import time

import pytest
from playwright.sync_api import expect

from engine.notmyturn.play.table import Options, Table
from engine.reading.progression import Progression
from engine.school import sample
from engine.school.clinic import Clinic
from preau import menus
from tests.browser.conftest import click, control, press, settled
from tests.browser.practising import Child
from tests.notmyturn.playing import worked
from tests.therapy.test_visits import K
from tools.harness import ROOT

UPRIGHT = (768, 1024)
MENUS = {
    "Orthophoniste": ["Accueil", "Patients", "Sons et mots", "Tic Tac Boum", "Textes", "Plus"],
    "Élève": ["Accueil", "Jouer", "Graphiques"],
    "Enseignant·e": ["Accueil", "La semaine", "Tic Tac Boum", "Lecture", "Not My Turn", "Ma classe", "Plus"],
}
COUNT_CLICKS = "window.clicks = 0; addEventListener('click', event => { window.clicks += event.isTrusted }, true)"


def launch(visit):
    page = visit.open(before=lambda page: page.add_init_script(COUNT_CLICKS))
    expect(page.get_by_role("button", name="Jouer à Not My Turn")).to_be_visible()
    return page


def clicks(page):
    count = page.evaluate("window.clicks")
    page.context.close()
    return count


def test_no_menu_has_more_than_ten_pages_and_every_page_keeps_its_address(visit):
    for door in menus.DOORS:
        entries = menus.menu("teacher", door)
        assert len(entries) <= 10 and sum(entry.is_under_more for entry in entries) <= 3
    assert {*menus.pages("teacher"), "sign_in"} == {path.stem for path in (ROOT / "pages").glob("*.py")}

    page = visit.open(size=UPRIGHT)
    for door, entries in MENUS.items():
        press(page, door)
        for entry in entries:
            expect(page.locator("header").get_by_text(entry, exact=True)).to_be_in_viewport(ratio=1)
        expect(page.locator("header a:visible")).to_have_count(len(set(entries) - {"Plus"}))
    press(page, "Élève")
    later = visit.open("visit", UPRIGHT)
    expect(later.get_by_role("heading", name="Patients")).to_be_visible()
    expect(later.locator("header").get_by_text("Graphiques")).to_be_visible()


@pytest.mark.long
def test_from_launch_her_work_is_a_few_clicks_away(visit):
    store = visit.store
    class_id = sample.add(store, "fr")
    store.practice.open(class_id, "bomb")
    store.practice.close()
    game_id = store.games.add(Table.seat(worked("slow-win"), Options()), title="Table du fond", at=time.time() + 60)
    clinic = Clinic(store)
    clinic.admit("Ali")
    clinic.set_targets(clinic.admit("Lina"), K)

    page = launch(visit)
    press(page, "La bombe de la classe")
    expect(control(page, "light")).to_be_visible()
    expect(Child(visit, store.practice.tablets.code()).page.get_by_text("Abeille")).to_be_visible()
    # Opening Préau to the network is one more click, which a test must not make.
    assert clicks(page) + 1 <= 3

    page = launch(visit)
    with page.expect_download() as download:
        click(page.locator(".st-key-home-pack button:visible"))
    assert download.value.path().read_bytes().startswith(b"%PDF") and clicks(page) <= 2

    for button, shown in (
        ("La leçon", ".lesson"),
        ("Qui a besoin de moi", ".grid"),
        ("Revoir une partie", ".js-plotly-plot"),
    ):
        page = launch(visit)
        press(page, button)
        expect(page.locator(shown).first).to_be_visible()
        if button == "Revoir une partie":
            assert store.games.find(game_id).title in page.get_by_role("combobox").first.input_value()
        assert clicks(page) <= 2

    press(page := launch(visit), "Orthophoniste")
    page.context.close()
    page = launch(visit)
    click(page.get_by_role("combobox", name="Patient"))
    click(page.get_by_role("option", name="Lina"))
    press(page, "Commencer la séance")
    expect(control(page, "alone")).to_be_visible()
    assert clicks(page) <= 3


@pytest.mark.long
def test_a_new_teacher_is_led_from_a_first_launch_to_a_child_who_practises(visit):
    page = launch(visit)
    press(page, "Enseignant·e")
    press(page, "Créer ma classe")
    page.get_by_label("Collez les noms").fill("Léa\nNoé\nZoé")
    page.keyboard.press("Tab")
    page.get_by_label("Nom de la classe").fill("CP")
    press(page, "Enregistrer la classe")
    press(page, "Choisir la graphie de la semaine")
    click(page.locator(".preau").get_by_role("button", name="ch", exact=True))
    settled(page)
    press(page, "Chacun son tour")
    code = page.get_by_role("link", name="sur cet ordinateur").get_attribute("href").partition("=")[2]
    (class_id,) = visit.store.classes.all()
    child = Child(visit, code)
    child.sit(next(iter(visit.store.classes.children(class_id))))
    child.ready()
    assert visit.store.progression(class_id).week == "ch" != Progression().settled().week
    assert clicks(page) <= 7
