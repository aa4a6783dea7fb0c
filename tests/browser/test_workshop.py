import pytest
from playwright.sync_api import expect

from tests.browser.conftest import choose, control, menu, press, previewed, settled, tick, unfold
from tests.browser.test_tic_tac_boum import phase
from tests.files.saving import text
from tests.files.test_rosters import CLASS, ONDE, onde
from tests.printing.reading import pages


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return download.value.path().read_bytes()


@pytest.mark.long
def test_a_set_a_game_on_it_cards_to_send_home_and_a_chart_of_progress(visit):
    page = visit.open("sets")
    control(page, "sound-ch").click()
    control(page, "sound-s").click()
    expect(page.get_by_text("au milieu")).to_have_count(2)
    press(page, "Jouer avec cette série")
    page.locator("textarea").fill("Léa\nMoi")
    unfold(page)
    page.get_by_label("Manches").fill("1")
    choose(page, "Qui commence", "Léa")
    tick(page, "Sans bombe")
    press(page, "Lancer la partie")
    phase(page, "ready")
    sound = page.locator(".symbol").inner_text()
    assert sound in ("ch", "s")
    page.keyboard.press("Space")
    phase(page, "playing")
    for key in ("x", "x", "a", "Space", "x", "Space", "t"):
        page.keyboard.press(key)
    phase(page, "over")

    menu(page, "Accueil")
    press(page, "Orthophoniste")
    menu(page, "Sons et mots", "Imprimer")
    expect(page.locator(".tile")).to_have_count(12)
    first = page.locator(".tile .word").first.inner_text()
    (cards,) = pages(downloaded(page, "Télécharger le PDF"))
    assert cards.startswith("ch / s")
    assert first in "".join(cards.split())

    menu(page, "Accueil")
    press(page, "Enseignant·e")
    menu(page, "Ma classe", "Progrès")
    choose(page, "Élève", "Léa")
    expect(page.locator(".data")).to_contain_text("(5 essais)")
    expect(page.get_by_text(f"[{sound}] 20")).to_be_visible()
    assert f";{sound};" in downloaded(page, "CSV").decode()
    assert "Léa" in pages(downloaded(page, "Bilan PDF"))[0]
    press(page, "Créer cette série")
    expect(control(page, f"sound-{sound}")).to_have_attribute("aria-pressed", "true")


def test_a_school_s_export_is_previewed_saved_and_a_child_erased(visit):
    page = visit.open("classes")
    school = text([ONDE, *onde(CLASS[:1], "CE1"), *onde(CLASS)], ";", "latin-1")
    page.locator("input[type=file]").set_input_files({"name": "export.csv", "mimeType": "text/csv", "buffer": school})
    press(page, "CP A")
    expect(page.locator(".lines")).to_contain_text("Léa D.")
    assert previewed(page) == ["Léa", "Marie Lou", "Jean-Noël", "Léa", "Zoé"]
    assert visit.store.classes.all() == {}
    press(page, "Enregistrer la classe")
    tick(page, "Zoé")
    press(page, "Supprimer cet élève")
    press(page, "Oui, supprimer")
    expect(page.get_by_text("4 élèves")).to_be_visible()
    on_disk = b"".join(path.read_bytes() for path in visit.data.rglob("*") if path.is_file())
    assert not any(secret in on_disk for secret in (b"MARTIN", b"2020-03", b"123456789AB", "Zoé".encode()))


def test_ticked_words_go_into_a_list_and_an_unknown_word_is_taught(visit):
    page = visit.open("words")
    control(page, "tile-0").click()
    control(page, "tile-1").click()
    press(page, "Garder dans une liste (2)")
    page.get_by_label("Nom", exact=True).fill("Jeudi")
    press(page, "Enregistrer")
    page.keyboard.press("Escape")
    tick(page, "Mes listes")
    expect(page.locator(".tile")).to_have_count(2)
    # Streamlit draws a text box empty, and fills it a moment later.
    expect(page.locator("textarea")).not_to_have_value("")
    page.locator("textarea").fill(page.locator("textarea").input_value() + "\nchapimou")
    expect(page.locator(".lines .taken")).to_have_count(3)
    press(page, "Enregistrer")
    expect(page.get_by_role("textbox", name="Ses sons")).to_have_value("ch a p i m ou")
    press(page, "Apprendre ce mot")
    expect(page.locator(".tile").last).to_contain_text("/ʃapimu/")


def test_a_slow_click_survives_the_redraw_of_its_board(visit):
    page = visit.open("words")
    control(page, "tile-1").hover()
    page.mouse.down()
    control(page, "tile-0").dispatch_event("click")
    expect(page.get_by_text("Garder dans une liste (1)")).to_be_visible()
    settled(page)
    page.mouse.up()
    expect(page.locator(".tile[aria-pressed=true]")).to_have_count(2)


def click_in_turn(page, names, milliseconds):
    page.evaluate(
        """async ([names, pause]) => {
          for (const name of names) {
            document.querySelector(`[data-id="${name}"]`).click();
            await new Promise((next) => setTimeout(next, pause));
          }
        }""",
        [names, milliseconds],
    )


def test_quick_clicks_outside_a_fragment_all_count_and_in_order(visit):
    sounds = ["ch", "s", "p", "b", "t", "d", "k", "g", "f", "v", "m", "n"]
    page = visit.open("sets")
    control(page, "sound-ch").wait_for()
    # The first click waits for the lexicon, so the others come while it is being handled.
    click_in_turn(page, [f"sound-{sound}" for sound in sounds], 30)
    chosen = page.locator('[class*="st-key-card-set"] strong')
    expect(chosen).to_have_text(sounds)
    click_in_turn(page, [f"sound-{sound}" for sound in sounds[1:]], 10)
    expect(chosen).to_have_text(["ch"])


def test_words_ticked_in_quick_succession_are_all_kept(visit):
    page = visit.open("words")
    control(page, "tile-0").wait_for()
    click_in_turn(page, [f"tile-{at}" for at in range(10)], 10)
    expect(page.get_by_text("Garder dans une liste (10)")).to_be_visible()
