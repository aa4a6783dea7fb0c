"""What was typed or chosen survives another page, the other language, Back, and for some pages a reload."""

import json
import time

import pytest
from playwright.sync_api import expect

from engine.notmyturn.rules.scenario import built_in
from engine.school.clinic import Clinic
from engine.texts import Phrase
from tests.browser.conftest import choose, press, sent_after_a_delay, settled, tick, wait_until
from tests.browser.test_class_mode import PAGES
from tests.browser.test_workshop import downloaded
from tests.classroom.conftest import tables
from tests.store.filled import fill

MAIN = '[data-testid="stMain"]'
# Settings are saved as they are chosen, a password is no draft, and the boards for a whole class have no field.
SECONDS_TO_SEND = 3
WITHOUT_DRAFTS = (
    "home",
    "about",
    "sign_in",
    "settings",
    "quit",
    "week",
    "lesson",
    "practice",
    "slates",
    "slates_marks",
)
FIELDS = """main => [...main.querySelectorAll('input:not([type=file]), textarea, [aria-checked], [aria-pressed]')]
    .filter(field => !field.closest('.st-key-frame') && field.getClientRects().length)
    .map(field => field.ariaChecked ?? field.ariaPressed ??
        (field.type === 'checkbox' ? field.checked : field.value))"""
DRAWN = """[...document.querySelectorAll('[data-testid=stMain] [data-testid^=stBidiComponent]:not(.st-key-frame *)')]
    .every(one => one.querySelector('.preau'))"""


def fields(page):
    settled(page)
    settled(page)
    # A board is drawn a moment after its page.
    page.wait_for_function(DRAWN)
    return page.locator(MAIN).evaluate(FIELDS), page.get_by_test_id("stMultiSelect").all_inner_texts()


def change_the_fields(page):
    """Choices first, since they decide which other fields there are."""
    for selector, change in (
        ('[data-testid="stSelectbox"] input', lambda box: (box.click(), page.get_by_role("option").nth(1).click())),
        (
            '[data-testid="stButtonGroup"]:not(.st-key-frame *):not([class*=-tab] *)',
            lambda group: group.locator("button").last.click(),
        ),
        ('[data-testid="stCheckbox"] label', lambda toggle: toggle.click()),
        ('[data-testid="stMultiSelect"] input', lambda box: box.press("Backspace")),
        ('[data-testid="stNumberInput"] input', lambda box: (box.fill("17"), box.press("Enter"))),
        ('[data-testid="stSlider"] input:enabled', lambda slider: slider.press("ArrowRight")),
        (
            '[data-testid="stTextInput"] input:not(.st-key-set-cluster *, [type=password]), textarea',
            lambda box: box.fill("ysolde"),
        ),
    ):
        found = page.locator(MAIN).locator(selector).locator("visible=true")
        if found.count():
            asked_for, deadline = page.reruns.asked_for, time.monotonic() + SECONDS_TO_SEND
            change(found.first)
            # A slider and typed text are sent after a pause. A field in a form is not sent at all.
            while page.reruns.asked_for == asked_for and time.monotonic() < deadline:
                page.wait_for_timeout(50)
            settled(page)
    page.keyboard.press("Escape")


@pytest.mark.long
def test_every_page_keeps_its_fields(visit):
    fill(visit.store)
    fill(visit.store, ("Ali", "Eva", "Tom"), "Vendredi")
    Clinic(visit.store).admit_several(["Tiago", "Maud"])
    visit.store.rooms.open(tables())
    lost, page = {}, visit.open()
    for name in (name for name in PAGES if name not in WITHOUT_DRAFTS):
        page.goto(f"{visit.server.url}/{name}")
        page.locator("h1").first.wait_for()
        untouched = fields(page)
        change_the_fields(page)
        before = fields(page)
        assert before != untouched, name
        page.get_by_role("link", name="Accueil").click()
        expect(page.get_by_text("Bienvenue")).to_be_visible()
        tick(page, "EN")
        page.go_back()
        expect(page.get_by_text("Welcome"), f"Back to {name}: {page.url}").to_have_count(0)
        settled(page)
        tick(page, "FR")
        if (after := fields(page)) != before:
            lost[name] = before, after
    assert not lost, str(lost)


def type_in_the_grid(page, x, y, text):
    grid, editor = page.locator('[data-testid="stDataFrame"]').first, page.locator(".gdg-input")

    def open_the_cell():
        # The grid is a canvas, which gives no sign of being ready.
        if not editor.count():
            grid.click(position={"x": x, "y": y})
            page.wait_for_timeout(300)
            page.keyboard.press("Enter")
            page.wait_for_timeout(300)
        return editor.count()

    wait_until(page, open_the_cell)
    editor.fill(text)
    with sent_after_a_delay(page):
        page.keyboard.press("Enter")


@pytest.mark.long
def test_a_score_sheet_survives_everything_and_a_file_beside_it_is_announced(visit):
    page = visit.open("paper")
    press(page, "Enregistrer et revoir")
    expect(page.get_by_text("est vide")).to_be_visible()
    type_in_the_grid(page, 260, 55, "aller 3")
    choose(page, "Scénario", "Petit matin")
    tick(page, "EN")
    page.reload()
    expect(page.get_by_role("combobox").first).not_to_have_value("")
    tick(page, "FR")
    expect(page.get_by_role("combobox", name="Scénario")).to_have_value("Petit matin (court et facile)")
    press(page, "Enregistrer et revoir")
    expect(page.locator(".energy").first).to_be_visible()
    page.go_back()
    expect(page.locator("td", has_text="aller 3")).to_have_count(1)
    page.locator("input[type=file]").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": b"x"})
    expect(page.get_by_text("un fichier et une grille")).to_be_visible()


@pytest.mark.long
def test_a_scenario_in_progress_survives_and_playing_it_spares_the_original(visit):
    original = built_in("short").model_copy(update={"name": Phrase("Lundi", "Lundi")})
    visit.store.scenarios.save("Lundi", original)
    page = visit.open("scenarios")
    choose(page, "Scénario", "Lundi")
    page.get_by_role("spinbutton").first.fill("17")
    assert json.loads(downloaded(page, "Exporter"))["energy"] == 17
    choose(page, "Scénario", "Petit matin")
    choose(page, "Scénario", "Lundi")
    page.reload()
    expect(page.get_by_role("spinbutton").first).to_have_value("17")
    page.get_by_label("Nom", exact=True).fill("Mardi")
    press(page, "Jouer ce scénario")
    expect(page.get_by_role("combobox", name="Scénario")).to_have_value("Mardi (brouillon)")
    assert visit.store.scenarios.all() == {"Lundi": original}


@pytest.mark.long
def test_results_belong_to_the_choices_on_screen(visit):
    fill(visit.store)
    page = visit.open("replay?game=0123456789abcdef")
    expect(page.get_by_text("Cette partie n’existe pas")).to_be_visible()
    expect(page.locator(".energy")).to_have_count(0)
    page.goto(f"{visit.server.url}/groups?games=0123456789abcdef,won")
    expect(page.get_by_text("a été supprimée")).to_be_visible()
    page.goto(f"{visit.server.url}/lab")
    page.get_by_role("spinbutton").fill("10")
    page.locator("button[kind=primary]").click()
    expect(page.locator(".js-plotly-plot")).to_have_count(2)
    choose(page, "Scénario", "Petit matin")
    expect(page.locator(".js-plotly-plot")).to_have_count(0)


@pytest.mark.long
def test_a_restored_display_is_not_written_over(visit):
    page = visit.open("settings")
    expect(page.get_by_text("OpenDyslexic")).to_be_visible()
    visit.store.settings.put("display", {"font": "OpenDyslexic"})
    tick(page, "EN")
    tick(page, "FR")
    assert visit.store.display().font == "OpenDyslexic"
