"""The tablets' switch, through restarts and changes of network."""

import sys

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import click, control, press, tick, wait_until
from tests.browser.test_class_mode import TABLET
from tests.browser.test_machines import listens
from tests.classroom.conftest import circle, tables

pytestmark = [
    pytest.mark.long,
    pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address"),
]
# Another loopback address, read from a file, stands in for the one that the school's network gives.
ON_A_NETWORK = """
import os, pathlib
from preau import command
from preau.classroom import network
wifi = pathlib.Path(os.environ["WIFI"])
network.adapters = lambda: [network.Adapter(address, "Wi-Fi") for address in wifi.read_text().split()]
command.main()
"""


@pytest.fixture
def wifi(visit, tmp_path):
    wifi = tmp_path / "wifi"
    wifi.write_text("127.0.0.2")
    visit.hosts += ["127.0.0.2", "127.0.0.3"]
    visit.store.password.change("récréation")
    return wifi


def launch(visit, wifi):
    visit.serve([sys.executable, "-c", ON_A_NETWORK, "--no-browser", "--port", "{port}"], WIFI=str(wifi))


def test_a_room_shows_a_qr_code_only_while_tablets_can_reach_it(visit, wifi):
    visit.store.rooms.open(tables(1))
    launch(visit, wifi)
    page = visit.open("rooms")
    qr_code, is_open = page.locator(".door img"), page.get_by_role("button", name="Ouvert aux tablettes")
    press(page, "Ouvrir Préau aux tablettes")
    expect(page.locator(".address")).to_have_text(f"http://127.0.0.2:{visit.server.port}/join")
    expect(qr_code).to_be_visible()

    visit.restart()
    expect(is_open).to_be_hidden(timeout=20_000)
    expect(page.locator(".code")).to_be_visible()
    expect(qr_code).to_have_count(0)

    press(page, "Ouvrir Préau aux tablettes")
    expect(qr_code).to_be_visible()
    wifi.write_text("")
    expect(page.get_by_text("relié à aucun réseau")).to_be_visible()
    expect(qr_code).to_have_count(0)
    expect(is_open).to_be_hidden()


def test_preau_opens_to_tablets_at_launch_and_explains_a_new_address(visit, wifi):
    launch(visit, wifi)
    page, port = visit.open("rooms"), visit.server.port
    press(page, "Ouvrir Préau aux tablettes")
    press(page, "Ouvert aux tablettes")
    tick(page, "Ouvrir à chaque lancement")
    page.close()

    wifi.write_text("127.0.0.3")
    visit.restart()
    waiting = visit.contexts[0].new_page()
    wait_until(waiting, lambda: f"http://127.0.0.3:{port}/join" in visit.server.log.read_text(encoding="utf-8"))
    assert listens("127.0.0.3", port)
    page = visit.open()
    expect(page.get_by_text("Préau est ouvert aux tablettes")).to_be_visible()
    change = page.get_by_role("alert").filter(has_text="a changé")
    expect(change).to_contain_text(f"127.0.0.2:{port}")
    page.goto(f"{visit.server.url}/rooms")
    expect(change).to_contain_text(f"127.0.0.3:{port}")
    press(page, "J’ai compris")
    page.reload()
    expect(page.get_by_role("button", name="Ouvert aux tablettes")).to_be_visible()
    expect(change).to_have_count(0)


def test_a_group_goes_on_when_the_tablet_that_starts_the_round_sleeps(visit, wifi):
    room = circle(visit.store, bomb="none")
    lea, noe = (visit.open(f"join?code={room.code}", **TABLET) for _ in range(2))
    click(control(lea, "sit-0-1"))
    click(control(noe, "sit-0-2"))
    expect(control(lea, "begin")).to_be_visible()
    lea.evaluate("Object.defineProperty(document, 'hidden', { value: true, configurable: true })")
    expect(control(noe, "begin")).to_be_visible(timeout=25_000)
    click(control(noe, "begin"))
    lea.evaluate("delete document.hidden; document.dispatchEvent(new Event('visibilitychange'))")
    wait_until(lea, lambda: 1 not in visit.store.games.load(room.games[0]).game.state.away)
    noe.locator("input").fill("chat")
    noe.keyboard.press("Enter")
    expect(lea.locator("input")).to_be_visible()
