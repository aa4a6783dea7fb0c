import random

import pytest
from playwright.sync_api import expect

from engine.notmyturn import new_game
from engine.notmyturn.play.table import Options, Table
from engine.notmyturn.rules.scenario import built_in
from engine.notmyturn.thinking import bots
from tests.browser.conftest import press, settled
from tests.notmyturn.playing import worked

QUESTIONS = ["Qui a fait les tâches", "Était-ce équitable", "rapporté l’entraide", "Et l’énergie"]
OVERFLOW = "main => main.scrollHeight - main.clientHeight"


def seven_tables():
    short = bots.play_out(new_game(2, scenario=built_in("short")), "cooperative", random.Random(2))
    games = [*map(worked, ("bonuses", "fastest-win", "out-of-energy", "out-of-time", "slow-win")), short]
    tables = [Table.seat(game, Options()) for game in games]
    tables.append(Table.seat(worked("slow-win").at(3), Options(bots=(3,))))
    return [(f"Table {number}", table) for number, table in enumerate(tables, 1)]


@pytest.mark.long
@pytest.mark.parametrize("size", [(1366, 768), (1024, 768)])
def test_the_talk_opens_on_the_latest_room_and_fits_the_projector(visit, size):
    visit.store.games.add(Table.seat(worked("bonuses"), Options()), title="Hier", at=1e9)
    room = visit.store.rooms.open(seven_tables())
    visit.store.rooms.close(room.code)
    visit.store.games.add(Table.seat(worked("bonuses"), Options(origin=room.games[0])), title="Et si")
    page = visit.open("groups", size)
    headings = page.locator(".annotation-text").filter(has_text="tâches sur")
    for question in QUESTIONS:
        page.get_by_text(question).first.click()
        settled(page)
        expect(headings).to_contain_text([f"Table {number}" for number in range(1, 8)])
        expect(headings).to_have_count(7)
        assert page.get_by_test_id("stMain").evaluate(OVERFLOW) == 0, question
    page.reload()
    expect(page.get_by_text("Sur 7 groupes, 4 ont gagné")).to_be_visible()

    press(page, "Choisir les parties")
    page.get_by_label("Nom de la partie").first.fill("Les <b>lions")
    page.keyboard.press("Enter")
    expect(headings.first).to_contain_text("Les <b>lions")
    page.goto(f"{visit.server.url}/groups?games={room.games[1]},gone,won,won&question=nothing")
    expect(headings).to_have_count(2)
    expect(page.get_by_text("1 partie de ce lien a été supprimée")).to_be_visible()
    press(page, "Choisir les parties")
    press(page, "Revenir aux dernières parties")
    expect(headings).to_have_count(7)
