import pytest
from playwright.sync_api import expect

from engine import notmyturn
from engine.notmyturn.play import guide
from engine.notmyturn.play.table import Options, Table
from tests.browser.conftest import click, control, press, tick
from tests.browser.test_class_mode import TABLET, class_server
from tests.browser.test_every_page import serious_findings
from tests.browser.test_workshop import downloaded
from tests.notmyturn.playing import worked

WALKS = """const animate = Element.prototype.animate;
window.walks = 0;
Element.prototype.animate = function (...given) {
  walks += this.matches(".pawn");
  return animate.apply(this, given);
}"""


def follow_the_guide(page, end):
    page.evaluate(f"() => {{ {WALKS} }}")
    click(control(page, "rules"))
    expect(page.locator(".rules")).to_contain_text("Se reposer rend 4 jetons")
    click(control(page, "close"))
    for turn, title in enumerate(("déplacer", "une tâche", "Partager", "reposer", "Annoncer", "Dernier"), 1):
        expect(page.locator(".lesson b")).to_contain_text(title)
        if title == "Annoncer":
            expect(page.locator(".house .urgent")).to_have_text("2")
            click(page.locator(".task-card .wanted"))
        if turn < 6:
            expect(control(page, end)).to_have_count(0)
            click(page.locator('[data-room="6"]' if turn == 1 else ".panel .wanted"))
        if turn == 1:
            expect(page.locator(".seat.yellow .going")).to_have_count(2)
            assert serious_findings(page) == []
        click(control(page, end))
    expect(page.locator(".stars li")).to_have_count(3)
    expect(page.locator(".next-try")).to_contain_text("Tu connais les règles")
    return page.evaluate("walks")


@pytest.mark.long
def test_the_guided_game_then_its_exercises_and_a_real_game(visit):
    page = visit.open("not_my_turn")
    press(page, "Apprendre en jouant")
    assert follow_the_guide(page, "end") == 2
    press(page, "Exercices sur cette partie")
    expect(page.locator(".quiz .chart-figure table")).to_be_visible()
    page.go_back()
    press(page, "Jouer avec trois robots")
    click(control(page, "hint"))
    expect(page.locator(".advice")).to_contain_text("Annoncer")


def test_on_a_phone_in_a_room_with_reduced_motion_and_then_its_exercises(visit):
    room = visit.store.rooms.open([("", guide.new_table())])
    visit.server = class_server(visit.data)
    phone = visit.open(f"join?code={room.code}", **TABLET | {"size": (390, 844)}, reduced_motion="reduce")
    click(control(phone, "sit-0-0"))
    expect(phone.locator(".house")).to_be_visible()
    assert phone.evaluate("document.documentElement.scrollWidth") <= 390
    assert follow_the_guide(phone, "ready") == 0
    click(control(phone, "replay"))
    tick(phone, "Exercices")
    control(phone, "choice-0").tap()
    expect(phone.locator(".explanation")).to_contain_text("Au tour")
    assert phone.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth + 1")


def test_what_if_keeps_the_bots_and_a_french_sheet_reads_back(visit):
    game = worked("slow-win")
    game_id = visit.store.games.add(Table.seat(game, Options(bots=(1, 2))))
    page = visit.open(f"replay?game={game_id}")
    press(page, "Exporter")
    sheet = downloaded(page, "Feuille de score")
    assert "Tour;Jaune;Bleu" in sheet.decode() and "repos" in sheet.decode()
    assert notmyturn.load(sheet).states == game.states
    page.keyboard.press("Escape")
    press(page, "Et si")
    expect(page.locator(".seat", has_text="Robot")).to_have_count(2)
