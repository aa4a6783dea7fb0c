import pytest
from playwright.sync_api import expect

from tests.browser.conftest import click, control, press, tick

HERS = "Période 1\nSemaine 1 : a, i\nSemaine 2 : l, r\nRévisions\nSemaine 3 : [o] o, au, eau\nPériode 2\nm, an, am"
NAMES = "Léa Noé Inès Tom Jade Adam Lina Hugo Emma Sacha Rose Malo Anna Nino Zoé Eliott Mila Yanis Lou Enzo"


@pytest.mark.long
def test_she_pastes_her_order_moves_on_undoes_and_makes_two_groups(visit):
    store = visit.store
    class_id = store.classes.create("CP", NAMES.split())
    page = visit.open("week")
    this_week = page.locator(".this-week strong")
    expect(this_week).to_have_text(["s"])
    press(page, "ordre de ma méthode")
    page.get_by_label("Collez votre progression").fill(HERS)
    expect(page.get_by_text("10 graphies, en 4 semaines")).to_be_visible()
    expect(page.get_by_role("alert").filter(has_text="Révisions")).to_be_visible()
    assert not store.progression(class_id).periods
    press(page, "Adopter cet ordre")
    expect(this_week).to_have_text(["a", "i"])
    control(page, "next-week").dblclick()
    expect(this_week).to_have_text(["l", "r"])
    expect(control(page, "undo-order")).to_have_count(0)

    press(page, "ordre de ma méthode")
    tick(page, "Revenir en arrière")
    press(page, "ordre de départ")
    assert store.progression(class_id).periods
    press(page, "Oui, remplacer")
    expect(this_week).to_have_text(["l"])
    click(control(page, "undo-order"))
    expect(this_week).to_have_text(["l", "r"])
    expect(page.get_by_text("vous pouvez le rétablir")).to_be_visible()
    click(control(page, "redo-order"))
    expect(this_week).to_have_text(["l"])
    click(control(page, "undo-order"))
    expect(this_week).to_have_text(["l", "r"])

    press(page, "Deux groupes")
    tick(page, "Noé")
    tick(page, "Tom")
    page.keyboard.press("Escape")
    click(control(page, "spelling-am"))
    expect(this_week).to_have_text(["m", "an", "am"])
    tick(page, "Groupe 2")
    expect(page.get_by_role("button", name="2 présents")).to_be_visible()
    expect(page.get_by_text("toute la classe (20 présents)")).to_be_visible()
    expect(this_week).to_have_text(["l", "r"])
    click(control(page, "next-week"))
    expect(this_week).to_have_text(["o", "au", "eau"])
    click(control(page, "order"))
    click(control(page, "spelling-om"))
    click(control(page, "spelling-eau"))
    expect(this_week).to_have_text(["o", "au", "om", "eau"])
    click(control(page, "order"))
    kept = store.progression(class_id)
    assert (kept.week, kept.of_the_second_group.week, len(kept.second_group)) == ("am", "eau", 2)
    click(page.locator(".st-key-week-games button").first)
    press(page, "Lire à voix haute")
    expect(control(page, "light")).to_be_visible()
