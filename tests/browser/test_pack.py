import datetime

import pytest
from playwright.sync_api import expect

from engine.reading.progression import Progression
from engine.store import attempts
from tests.browser.conftest import click, control, press, settled, wait_until
from tests.printing.reading import pages
from tests.store.practising import answer


def downloaded(page, button):
    with page.expect_download() as download:
        click(button)
    return pages(download.value.path().read_bytes())


@pytest.mark.long
def test_she_swaps_a_word_prints_the_pack_and_marks_a_dictation(visit):
    store = visit.store
    class_id = store.classes.create("CP", ["Léa", "Noé"])
    store.keep_progression(class_id, Progression().at("an"))
    page = visit.open("week")
    press(page, "Voir et changer")
    window = page.get_by_role("dialog")
    item = window.locator('[class*="st-key-pack-pack_part-dictation"] button:visible').nth(4)
    word = item.inner_text()
    item.dblclick()
    expect(window.locator(".st-key-pack-swapped")).to_contain_text(word)
    settled(page)
    assert store.pack_choices(class_id).swapped == (word,)
    for part in ("Affiche", "4 jours de lecture", "Texte et questions", "Exercices et corrigé", "Devoirs"):
        click(window.get_by_text(part, exact=True))
        settled(page)
    click(window.get_by_text("Écouter", exact=True))
    expect(control(page, "say-0-0")).to_be_visible()

    page.reload()
    cursive, dictations = downloaded(page, page.get_by_role("button", name="Imprimer le dossier"))
    assert "Écriture" in cursive
    assert word not in dictations.split()
    press(page, "Une fiche par enfant")
    assert len(downloaded(page, page.get_by_role("button", name="Pour la maison"))) == 2
    page.keyboard.press("Escape")

    press(page, "Noter une dictée")
    press(page, "Jour 1")
    expect(page.get_by_role("heading", name="Noter la dictée")).to_be_visible()
    press(page, "La classe ne voit pas cet écran")
    click(control(page, "child-0"))
    wait_until(page, lambda: store.database.rows("SELECT 1 FROM attempts WHERE skill = 'writing'"))
    expect(page.get_by_text("Revenir aux questions")).to_have_count(0)
    first = control(page, "row-0")
    expect(first.locator("span")).to_have_text(page.locator(".heading strong").inner_text())
    click(control(page, "credit"))
    expect(first).to_contain_text("✓")
    expect(control(page, "child-0")).to_have_attribute("aria-pressed", "false")
    click(first)
    click(control(page, "uncredit"))
    expect(first).not_to_contain_text("✓")

    with store.database.transaction() as connection:
        attempts.add(connection, "run", [(0, datetime.date.today().isoformat(), answer("a"))])
    page.goto(f"{visit.server.url}/progress")
    pointer = page.get_by_role("button", name="1 enfant s")
    expect(pointer).to_contain_text("Écrire")
    click(pointer)
    expect(pointer).to_have_count(0)
