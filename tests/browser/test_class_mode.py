import sys

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import click, control, press, received, settled, tick, unfold, wait_until
from tests.tictacboum.playing import game
from tools.harness import ROOT
from tools.tablet_client import PASSWORD, class_server

TABLET = {"size": (1024, 768), "has_touch": True}
PAGES = sorted(path.stem for path in (ROOT / "pages").glob("*.py"))


def teacher(visit):
    visit.server = class_server(visit.data)
    page = visit.open()
    page.get_by_label("Mot de passe").fill(PASSWORD)
    page.get_by_role("button", name="Se connecter").click()
    expect(page.get_by_text("Tout reste sur cet ordinateur")).to_be_visible()
    page.goto(f"{visit.server.url}/rooms")
    return page


@pytest.mark.long
def test_a_teacher_and_four_seats_play_not_my_turn_to_the_comparison_and_the_replay(visit):
    desk = teacher(visit)
    press(desk, "Ouvrir la salle")
    code = desk.locator(".code").inner_text()
    seats = [visit.open("join", **TABLET), *(visit.open(f"join?code={code}", **TABLET) for _ in range(3))]
    seats[0].get_by_label("code du tableau").fill(code.lower())
    seats[0].keyboard.press("Enter")
    for player, seat in enumerate(seats):
        control(seat, f"sit-0-{player}").tap()
        control(seat, "read").tap()
    expect(seats[0].locator(".hand")).to_contain_text("Mettre la table")
    assert received(seats[0], "Mettre la table")
    assert not received(seats[1], "Mettre la table")

    seats[1].locator('[data-room="3"][role=button]').tap()
    expect(seats[0].locator(".seat.blue")).to_contain_text("Garage")
    seats[1].reload()
    expect(seats[1].locator("h1")).to_have_text("Table 1 · Bleu")
    for seat in seats:
        control(seat, "ready").tap()
    expect(desk.locator(".face.blue .energy")).to_contain_text("7")

    click(control(desk, "pause"))
    expect(seats[2].get_by_text("on écoute")).to_be_visible()
    visit.restart()
    desk.reload()
    click(control(desk, "resume"))
    expect(seats[2].get_by_text("on écoute")).to_be_hidden()
    expect(seats[2].locator(".nmt")).to_have_attribute("data-turn", "2")

    for turn in range(2, 21):
        for seat in seats:
            expect(seat.locator(".nmt")).to_have_attribute("data-turn", str(turn))
        for step in ("read", "ready")[turn not in (4, 6, 8, 10, 12) :]:
            for seat in seats:
                control(seat, step).dispatch_event("click")
    control(seats[3], "replay").tap()
    expect(seats[3].get_by_text("il reste 12 tâches")).to_be_visible()
    expect(seats[3].get_by_role("link", name="Classes")).to_have_count(0)
    press(desk, "Fermer la salle")
    press(desk, "Oui, fermer")
    expect(desk.get_by_role("heading", name="Groupes")).to_be_visible()
    expect(desk.locator(".annotation-text").first).to_contain_text("0 tâche sur 12")


@pytest.mark.long
def test_tic_tac_boum_with_a_vote_on_tablets(visit):
    class_id = visit.store.classes.create("CP", ["Léa", "Noé", "Zoé"])
    room = visit.store.rooms.open([("Groupe 1", game(mode="typed", count_seconds=60))], class_id)
    projector = teacher(visit)
    click(control(projector, "project-0"))
    lea, noe, zoe = seats = [visit.open(f"join?code={room.code}", **TABLET) for _ in range(3)]
    for seat, name in zip(seats, ("Léa", "Noé", "Zoé"), strict=True):
        seat.get_by_role("button", name=name).tap()
    control(lea, "begin").tap()
    lea.locator("input").fill("chapimou")
    lea.keyboard.press("Enter")
    expect(projector.locator(".verdict .word")).to_have_text("•••")
    assert not received(projector, "chapimou")
    control(noe, "i_accept").tap()
    control(zoe, "i_refuse").tap()
    expect(projector.locator(".active")).to_have_text("Noé")
    expect(noe.locator("input")).to_be_focused()


@pytest.mark.long
def test_a_cold_link_to_any_page_asks_for_the_password(visit):
    visit.store.classes.create("CP", ["Bérénice", "Noé"])
    visit.server = class_server(visit.data)
    page = visit.open("classes", extra_http_headers={"X-Forwarded-For": "127.0.0.1"})
    for name in PAGES:
        expect(page.get_by_role("button", name="Se connecter")).to_be_visible()
        page.goto(f"{visit.server.url}/{name}")
    assert not received(page, "Bérénice")


@pytest.mark.long
def test_with_no_password_visitors_play_and_see_nobody_else_s_data(visit):
    class_id = visit.store.classes.create("CP", ["Bérénice", "Noé", "Zoé"])
    private = visit.store.games.add(game(), class_id)
    run = ["-m", "streamlit", "run", "streamlit_app.py", "--server.headless=true", "--server.port={port}"]
    # Treats the server as reachable from the network, while it listens on loopback alone.
    visit.serve([sys.executable, *run], PREAU_CLASS="1")
    first = visit.open(f"tic_tac_boum?game={private}")
    expect(first.get_by_text("Cette partie n’existe pas")).to_be_visible()
    first.locator("textarea").fill("Ysolde\nTom")
    first.keyboard.press("Tab")
    expect(first.get_by_text("Cette partie n’existe pas")).to_have_count(0)
    settled(first)
    unfold(first)
    tick(first, "Images")
    press(first, "Lancer la partie")
    first.reload()
    expect(first.locator(".sides")).to_contain_text("Ysolde")

    second = visit.open(first.url.split("/")[-1])
    expect(second.get_by_text("Cette partie n’existe pas")).to_be_visible()
    second.goto(f"{visit.server.url}/classes")
    expect(second.get_by_text("Cette page n’existe pas")).to_be_visible()
    assert not any(received(second, name) for name in ("Bérénice", "Ysolde"))
    assert visit.store.classes.all() == {class_id: "CP"}


@pytest.mark.long
def test_a_tablet_keeps_its_seat_in_each_room_and_its_word_through_a_restart(visit):
    class_id = visit.store.classes.create("CP", ["Léa", "Noé", "Zoé"])
    first, second = (visit.store.rooms.open([("", game(mode="typed", bomb="none"))], class_id) for _ in range(2))
    visit.server = class_server(visit.data)
    tablet = visit.open(f"join?code={first.code}", **TABLET)
    control(tablet, "leave").tap()
    tablet.get_by_label("code du tableau").fill(second.code)
    tablet.keyboard.press("Enter")
    click(control(tablet, "sit-0-1"))
    expect(control(tablet, "begin")).to_be_visible()
    tablet.reload()
    control(tablet, "begin").tap()
    tablet.locator("input").fill("chat")
    sign_in = visit.open()
    sign_in.get_by_label("Mot de passe").fill(PASSWORD)

    visit.server.kill()
    expect(tablet.locator("body > .banner")).to_be_visible()
    tablet.keyboard.press("Enter")
    sign_in.keyboard.press("Enter")
    expect(sign_in.get_by_text("Préau ne répond pas")).to_be_visible()
    visit.restart()
    wait_until(tablet, lambda: visit.store.games.load(second.games[0]).game.state.tries)
    assert [attempt.said.word for attempt in visit.store.games.load(second.games[0]).game.state.tries] == ["chat"]
