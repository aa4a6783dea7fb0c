"""A whole class practising, from La semaine to the class grid."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from engine import progress
from tests.browser.conftest import click, control, press, settled, tick, wait_until
from tests.browser.practising import SIDEWAYS, Child, a_class


def start(visit, way):
    teacher = visit.open("week")
    press(teacher, way)
    link = teacher.get_by_role("link", name="Faire lire sur cet ordinateur")
    return teacher, link.get_attribute("href").partition("=")[2]


def stored(visit):
    return progress.attempts(visit.data).groupby("child").size().to_dict()


def to_the_grid(teacher, name):
    press(teacher, "Terminer")
    teacher.get_by_role("link", name="Qui a besoin de moi").click()
    settled(teacher)
    expect(teacher.get_by_role("table").get_by_text(name).first).to_be_visible()


def test_children_take_turns_on_two_tablets_and_no_answer_is_lost(visit):
    _, pupils = a_class(visit)
    teacher, code = start(visit, "Chacun son tour de tablette")
    first, second = Child(visit, code, has_touch=True), Child(visit, code, SIDEWAYS, reduced_motion="reduce")
    first.sit(pupils["Aïcha"])
    expect(control(second.page, f"name-{pupils['Aïcha']}")).to_be_disabled()
    second.sit(pupils["Bilal"])
    first.answer()
    assert len(first.page.evaluate("played")) >= 2

    second.give(False, thinking_ms=2100)
    expect(second.page.locator('.question[data-state="wrong"]')).to_be_visible()
    second.page.reload()
    second.ready("wrong")
    second.page.locator("button.answer").dblclick()
    second.ready()
    second.page.go_back()
    expect(second.page.locator(".question")).to_be_visible()

    first.ready()
    visit.restarted = True
    visit.server.kill()
    first.give()
    visit.server.start()
    wait_until(first.page, lambda: first.turn.answers == 2)
    assert stored(visit) == {"Aïcha": 2, "Bilal": 1}

    teacher.reload()
    tick(teacher, "Mon suivi")
    expect(teacher.locator("section", has_text="Bilal")).to_contain_text("0 sur 1")
    click(control(teacher, f"free-{pupils['Bilal']}"))
    expect(control(second.page, "called")).to_have_text("Camille")
    second.sit(pupils["Camille"], called=True)
    to_the_grid(teacher, "Aïcha")
    click(control(first.page, "finished"))
    expect(first.page.get_by_text("Tablette n° 1")).to_be_visible()


def test_the_class_plays_against_its_bomb(visit):
    _, pupils = a_class(visit)
    teacher, code = start(visit, "La bombe de la classe")
    child = Child(visit, code)
    child.sit(pupils["Diego"])
    expect(child.page.get_by_text("Attends le départ")).to_be_visible()
    control(teacher, "light").dblclick()
    expect(teacher.locator(".bomb.lit")).to_be_visible()
    child.answer()
    expect(teacher.locator(".score .right b")).to_have_text("1")
    click(control(teacher, "stop"))
    click(control(teacher, "calm"))
    expect(control(teacher, "calm")).to_have_attribute("aria-pressed", "true")
    click(control(teacher, "light"))
    child.answer()
    expect(teacher.locator(".sky img")).to_have_count(1)
    expect(teacher.locator(".bomb")).to_be_hidden()
    to_the_grid(teacher, "Diego")
    assert stored(visit) == {"Diego": 2}


@pytest.mark.long
def test_a_whole_turn_by_keyboard_ends_on_the_album_and_can_be_given_to_another_child(visit):
    class_id, pupils = a_class(visit, week="oin")
    visit.store.practice.keep_settings(class_id, replace(visit.store.practice.settings(class_id), minutes=1))
    teacher, code = start(visit, "Chacun son tour de tablette")
    child = Child(visit, code)
    child.sit(pupils["Aïcha"])
    while not child.page.locator(".album").is_visible():
        child.answer(by_keys=True)
    expect(child.page.locator(".page button.new")).to_be_visible()
    expect(control(child.page, "finished")).to_be_enabled()
    child.page.keyboard.press("Enter")
    expect(control(child.page, "called")).to_have_text("Bilal")
    tick(teacher, "Réglages")
    press(teacher, "Rendre ce tour")
    assert list(stored(visit)) == ["Bilal"]
    expect(control(child.page, "called")).to_have_text("Aïcha")
