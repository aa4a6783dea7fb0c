import datetime
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from engine import notmyturn
from engine.notmyturn.play.table import Options, Table
from engine.school.clinic import Clinic
from preau.menus import DOORS
from tests.browser.conftest import choose, control, press, settled, tick, unfold
from tests.browser.test_class_mode import PAGES
from tests.browser.test_workshop import downloaded
from tests.classroom.conftest import tables
from tests.store.filled import fill
from tests.therapy.test_visits import K

ODD_NAMES = ["<b>x</b>", "**x**", ":red[x]", "$x$", "![](x)", "=1+1"]
ENGLISH = re.compile(
    r"\b(Upload|Browse|Drag|Choose|Press|Select|Search|Download|Deploy|Running|Fullscreen|Help|Increment|Open|Clear"
    r"|per file|the)\b"
)


def drawn(page, path):
    page.goto(f"{page.url.rsplit('/', 1)[0]}/{path}")
    page.locator("h1, .stage, .nmt, .bench").first.wait_for()
    if not path.startswith("join"):
        settled(page)
        expect(page.locator("[data-testid^=stSkeleton]")).to_have_count(0)
    page.wait_for_timeout(900)


def serious_findings(page):
    """On the whole page, Streamlit's frame included."""
    violations = Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]
    return [
        (one["id"], one["nodes"][0]["html"][:150]) for one in violations if one["impact"] in ("serious", "critical")
    ]


@pytest.mark.long
def test_every_page_is_accessible_in_french_and_fits_a_phone(visit):
    words, _ = fill(visit.store)
    chores = visit.store.games.add(Table.seat(notmyturn.new_game(seed=1), Options(seconds=0, open_hands=True)))
    room = visit.store.rooms.open(tables())
    clinic = Clinic(visit.store)
    clinic.set_targets(patient := clinic.admit("Inès"), K)
    boards = (f"tic_tac_boum?game={words}", f"not_my_turn?game={chores}", f"visit?game={clinic.resume(patient)}")
    page = visit.open()
    paths = ["", *(name for name in PAGES if name not in ("home", "sign_in"))]
    faults = {}
    for path in (*paths, *boards, f"join?code={room.code}"):
        page.set_viewport_size({"width": 1366, "height": 768})
        drawn(page, path)
        # Streamlit's own words are swapped at the next frame.
        page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
        labels = page.locator("[aria-label]:visible").evaluate_all("all => all.map(one => one.ariaLabel).join(' ')")
        found = serious_findings(page) + ENGLISH.findall(f"{page.locator('body').inner_text()} {labels}")
        for width, height in ((768, 1024), (390, 844)):
            page.set_viewport_size({"width": width, "height": height})
            page.wait_for_timeout(500)
            if page.locator("[data-testid=stMain], .tablet").evaluate(
                "main => main.scrollWidth > main.clientWidth + 1"
            ):
                found.append(f"scrolls sideways at {width}")
        if found or page.get_by_text("a rencontré un problème").count():
            faults[path] = found
    assert faults == {}


def tab_to(page, target):
    """With the keyboard alone. The ring must then show."""
    expect(target).to_be_visible()
    for _ in range(60):
        page.keyboard.press("Tab")
        if target.evaluate("target => target === document.activeElement"):
            break
    expect(target).to_be_focused()
    expect(target).to_have_css("outline-style", "solid")
    expect(target).to_have_css("outline-width", "3px")


@pytest.mark.long
def test_doors_tabs_and_popovers_are_accessible_and_work_by_keyboard(visit):
    fill(visit.store)
    clinic = Clinic(visit.store)
    clinic.set_targets(clinic.admit("Inès"), K)
    page = visit.open()
    for door in reversed(DOORS):
        tab_to(page, page.locator(f".st-key-door-of-{door} button:visible"))
        page.keyboard.press("Enter")
        expect(page.locator(f".st-key-behind-{door}")).to_be_visible()
        drawn(page, "")
        assert serious_findings(page) == [], door

    drawn(page, "progress")
    tab_to(page, page.get_by_test_id("stMain").get_by_role("link", name="Liste"))
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Liste")
    expect(page.get_by_role("link", name="Aller au contenu")).to_be_attached()
    settled(page)
    opener = page.get_by_role("button", name="Supprimer la classe")
    tab_to(page, opener)
    page.keyboard.press("Enter")
    confirmation = page.get_by_role("button", name="Oui, supprimer")
    tab_to(page, confirmation)
    assert serious_findings(page) == []
    page.keyboard.press("Escape")
    expect(confirmation).to_be_hidden()
    expect(opener).to_be_focused()

    # The check can fail, and outside our own boards too.
    page.locator("h1").evaluate("title => title.style.color = 'beige'")
    assert [rule for rule, _ in serious_findings(page)] == ["color-contrast"]


@pytest.mark.long
def test_odd_names_show_as_typed(visit):
    label = " ".join(ODD_NAMES)
    words, chores = fill(visit.store, ODD_NAMES, label)
    page = visit.open()
    for path in ("tic_tac_boum", "classes", f"tic_tac_boum?game={words}"):
        drawn(page, path)
        shown = page.locator("[data-testid=stMain]").inner_text()
        assert [name for name in ODD_NAMES if name not in shown] == [], path
    drawn(page, "progress")
    expect(page.locator(".grid th button").first).to_have_text(ODD_NAMES[0])
    drawn(page, f"groups?games={chores},won")
    expect(page.locator(".annotation-text").first).to_contain_text(ODD_NAMES[0])
    page.get_by_role("button", name="Choisir les parties").click()
    expect(page.get_by_test_id("stPopoverBody").get_by_test_id("stPageLink").first).to_contain_text(label)
    clinic = Clinic(visit.store)
    clinic.set_targets(child := clinic.admit(ODD_NAMES[0]), K)
    clinic.note(child, datetime.date(2020, 1, 6), label)
    drawn(page, "visit")
    expect(page.locator(".st-key-card-last")).to_contain_text(label)
    drawn(page, f"visit?game={clinic.resume(child)}")
    expect(page.locator(".visit .name")).to_have_text(clinic.everyone()[child])
    drawn(page, "sets")
    choose(page, "Série de sons", label)
    expect(page.get_by_label("Nom", exact=True)).to_have_value(label)


def test_not_my_turn_with_the_keyboard_alone(visit):
    game_id = visit.store.games.add(Table.seat(notmyturn.new_game(seed=1), Options(seconds=60)))
    page = visit.open(f"not_my_turn?game={game_id}")
    expect(control(page, "start")).to_be_visible()
    page.keyboard.press("Enter")
    expect(control(page, "end")).to_be_visible()
    page.keyboard.press("3")
    while page.evaluate("document.activeElement.dataset.room") != "3":
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".seat.red")).to_contain_text("Garage")
    page.keyboard.press("Enter")
    expect(page.locator(".energy").nth(2)).to_have_text("7/10")


@pytest.mark.long
def test_display_settings_and_a_backup_from_the_page(visit):
    words, _ = fill(visit.store)
    page = visit.open("settings")
    for choice in ("OpenDyslexic", "Grande", "EN CAPITALES"):
        tick(page, choice)
    backup = downloaded(page, "Tout sauvegarder")
    visit.store.sets.delete("Jeudi")
    page.locator("input[type=file]").set_input_files({"name": "a.zip", "mimeType": "application/zip", "buffer": backup})
    settled(page)
    expect(page.locator(".st-key-card-restore")).to_contain_text("a.zip")
    page.locator(".st-key-card-restore").get_by_test_id("stCheckbox").click()
    settled(page)
    page.get_by_role("button", name="Restaurer", exact=True).click()
    expect(page.get_by_text("Restauration terminée. 1 ajout.")).to_be_visible()
    drawn(page, f"tic_tac_boum?game={words}")
    expect(page.locator(".symbol")).to_have_css("text-transform", "uppercase")
    expect(page.locator(".symbol")).to_have_css("font-family", re.compile("^OpenDyslexic"))
    expect(page.locator("html")).to_have_css("font-size", "18.4px")


@pytest.mark.long
def test_two_tabs_on_one_game_follow_each_other(visit):
    game_id = visit.store.games.add(Table.seat(notmyturn.new_game(seed=1), Options(seconds=0)))
    first, second = (visit.open(f"not_my_turn?game={game_id}") for _ in range(2))
    expect(control(second, "end")).to_be_visible()
    first.locator('[data-room="3"][role=button]').click()
    expect(first.locator(".seat.yellow")).to_contain_text("Garage")
    expect(second.locator(".seat.yellow")).to_contain_text("Garage")
    control(second, "end").click()
    expect(first.locator(".nmt")).to_have_attribute("data-turn", "2")
    expect(first.get_by_text("Au tour 1")).to_be_visible()


@pytest.mark.long
def test_the_language_switch_keeps_what_was_chosen(visit):
    page = visit.open("tic_tac_boum")
    unfold(page)
    choose(page, "Équipes", "2 équipes")
    tick(page, "Au clavier")
    tick(page, "Images")
    tick(page, "EN")
    page.get_by_text("More settings").click()
    tick(page, "Themes")
    expect(page.get_by_role("combobox", name="Teams")).to_have_value("2 teams")
    page.locator("textarea").fill("Léa\nNoé\nZoé")
    press(page, "Start the game")
    plan = visit.store.tic_tac_boum.last_plan()
    assert (plan.teams, plan.settings.mode, plan.settings.kinds) == (2, "typed", ("start", "end", "anywhere"))

    drawn(page, "scenarios")
    page.get_by_role("spinbutton", name="Turns").fill("16")
    page.keyboard.press("Enter")
    expect(page.get_by_text("can be won")).to_be_visible()
    settled(page)
    tick(page, "FR")
    expect(page.get_by_role("spinbutton", name="Tours")).to_have_value("16")


def test_a_game_deleted_in_another_tab_gets_a_message_not_a_traceback(visit):
    game_id = visit.store.games.add(Table.seat(notmyturn.new_game(seed=1), Options(seconds=0)))
    page = visit.open(f"not_my_turn?game={game_id}")
    expect(control(page, "end")).to_be_visible()
    home = visit.open()
    press(home, "Supprimer")
    press(home, "Oui, supprimer")
    expect(page.get_by_text("a été supprimée")).to_be_visible()


def test_a_damaged_database_is_set_aside_and_the_latest_copy_is_offered(visit):
    fill(visit.store)
    visit.store.copies.keep()
    visit.store.database.close()
    path = visit.store.database.path
    path.write_bytes(path.read_bytes()[:5000])
    page = visit.open()
    press(page, "Restaurer")
    expect(page.get_by_text("Restauration terminée")).to_be_visible()
    expect(page.get_by_text("Parties à finir")).to_be_visible()
    assert [file.stat().st_size for file in visit.data.glob("damaged-*.sqlite3")] == [5000]
