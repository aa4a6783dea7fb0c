import datetime
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from engine.phonics.sets import PhonemeCard
from engine.school.clinic import Clinic
from engine.therapy.patients import Targets
from tests.browser.conftest import choose, settled, tick, wait_until


def write(page, label, typed):
    box = page.get_by_role("combobox", name=label)
    box.click()
    page.keyboard.press("ControlOrMeta+a")
    box.press_sequentially(typed)
    page.get_by_role("option").first.wait_for()
    page.keyboard.press("Enter")
    settled(page)
    page.keyboard.press("Escape")


@pytest.mark.long
def test_the_finder_takes_clusters_as_they_are_written(visit):
    page = visit.open("words")
    for typed, word in (("CR", "crayon"), ("gu+r", "grenouille"), ("sc+r", "inscrire")):
        write(page, "Son", typed)
        expect(page.get_by_text(word, exact=True).first).to_be_visible()
    page.get_by_role("combobox", name="Son").fill("xyz")
    page.get_by_role("option", name="Prendre").click()
    expect(page.get_by_text("« xyz » n’est ni un son")).to_be_visible()
    expect(page.get_by_text("inscrire", exact=True).first).to_be_visible()
    tick(page, "Paires minimales")
    write(page, "Premier son", "cl")
    for word in ("cou", "loup"):
        expect(page.get_by_text(word, exact=True).first).to_be_visible()
    write(page, "Second son", "tr")
    expect(page.get_by_text("plus d’un son change")).to_be_visible()


@pytest.mark.long
def test_the_targets_keep_what_a_screening_filled_in(visit):
    clinic = Clinic(visit.store)
    child = clinic.admit("Lina", f"{datetime.date.today().year - 4}-01")
    cards = (PhonemeCard("k", ("start",), strict=True), PhonemeCard("gl", ("start", "middle")))
    given = Targets(cards, ("t", "spl"), (1, 2, 5), contrasts=(("k", "t"), ("ch", "s")))
    clinic.set_targets(child, given)
    page = visit.open("visit")
    tick(page, "Cibles")
    expect(page.get_by_text("jusqu’au niveau GS")).to_be_visible()
    expect(page.get_by_text("il reste peu de paires pour : [gl]")).to_be_visible()
    assert clinic.patient(child).targets == given

    tick(page, "Mots de tous les âges")
    expect(page.get_by_text("de tous les niveaux")).to_be_visible()
    write(page, "Sons travaillés", "c+l")
    choose(page, "Contrastes des paires", "[kl] / [k]")
    expected = replace(
        given,
        cards=(*cards, PhonemeCard("kl", ("start", "middle"))),
        contrasts=(("k", "t"), ("kl", "k"), ("ch", "s")),
        any_age=True,
    )
    wait_until(page, lambda: clinic.patient(child).targets == expected)
    page.reload()
    tick(page, "Cibles")
    expect(page.get_by_text("clou / cou")).to_be_visible()
    assert clinic.patient(child).targets == expected
