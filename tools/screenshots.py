"""Takes the pictures of the docs, on made-up data. Run: python -m tools.screenshots"""

import datetime
import io
import random
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page

from engine import resources
from engine.activity import VISITOR, Command
from engine.notmyturn import load, new_game
from engine.notmyturn.play.table import Options, Table
from engine.phonics.sets import PhonemeCard
from engine.phonics.sounds import SoundName
from engine.school import School, screenings
from engine.school.clinic import Clinic
from engine.speech import pictures, sounds
from engine.store.folder import FILE_NAME
from engine.store.passwords import new_token
from engine.therapy.patients import Targets
from engine.tictacboum import game as tictacboum
from engine.tictacboum.cards import Deal
from engine.tictacboum.plans import Plan
from engine.tictacboum.settings import Settings
from tools import harness
from tools.benchmarks import history
from tools.tablet_client import PASSWORD, TabletClient

_TOKENS = [new_token() for _ in range(22)]
_NAMES = ("Léa", "Noé", "Inès", "Sacha", "Jade", "Adam", "Zoé", "Tom")


def _shoot(page: Page, name: str) -> None:
    page.mouse.move(0, 0)
    page.wait_for_timeout(2500)
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    picture.quantize(256, Image.Quantize.FASTOCTREE).save(
        harness.ROOT / "docs" / "images" / f"{name}.png", optimize=True
    )


def _fill(store: School) -> tuple[str, str, str]:
    class_id = store.classes.create("CP", _NAMES)
    store.keep_progression(class_id, store.progression(class_id).at("on"))
    history.add_readings(store, class_id, 0.12)
    store.classes.note(1, step="sentence")
    setup = tictacboum.new_game(Settings(mode="typed"), list(store.classes.children(class_id)), 1).setup
    words = tictacboum.Game.replay(replace(setup, deals=(Deal("end", "", SoundName("o"), "o", False),) * 7))
    family = load(resources.CONTENT / "samples" / "won.csv")
    room = store.rooms.open([("", Table.seat(family.at(turn), Options())) for turn in (3, 4, 2, 5, 4, 6)])
    for seat, token in enumerate(_TOKENS):
        store.rooms.submit(room.code, VISITOR, Command("sit", {"group": seat // 4, "seat": seat % 4, "token": token}))
    table = Table.seat(
        new_game(1).after(*family.turns[:5]),
        Options(seconds=0),
    )
    aloud = store.tic_tac_boum.launch(Plan(Settings(mode="aloud", decodable=()), class_id, first=1, sounds="week"))
    store.classes.note(2, step="word")
    store.practice.keep_settings(class_id, store.practice.settings(class_id).changed_for(2, exercises=("puzzle",)))
    store.practice.open(class_id, "turns")
    store.practice.tablets.code()
    return (
        aloud,
        store.games.add(words.light(random.Random(5)), class_id),
        store.games.add(table.announce(0, "coats").announce(1, "dog")),
    )


def _visit(page: Page, url: str, store: School) -> None:
    store.drafts.put("door", {"name": "therapist"})
    clinic = Clinic(store)
    clinic.set_targets(
        child := clinic.admit("Lina", f"{datetime.date.today().year - 5}-03"), Targets((PhonemeCard("k"),))
    )
    page.goto(f"{url}/visit?game={clinic.resume(child)}")
    page.locator('[data-id="alone"]').wait_for()
    for key in ("m", "Space", "x", "2", "Space", "a", "Space", "Space", "x", "2"):
        page.keyboard.press(key)
        page.wait_for_timeout(300)
    _shoot(page, "seance")
    clinic.note(child, datetime.date.today(), "Le [k] vient seul devant a et o. Reprendre en fin de mot.")
    page.locator('[data-id="quit"]').click()
    page.get_by_text("Suivi", exact=True).click()
    _shoot(page, "patient")
    page.goto(f"{url}/visit?game={screenings.start(clinic, child, datetime.date.today())}")
    for number, word in enumerate(pictures.words(), 1):
        page.locator(".standing", has_text=f"{number} /").wait_for()
        meant = sounds.meant(word)
        if "k" not in meant:
            page.keyboard.press("Space")
            continue
        page.keyboard.press(f"Digit{meant.index('k') + 1}")
        page.locator('[data-id="usual-0"]').wait_for()
        if word == "cadeau":
            _shoot(page, "depistage")
        page.keyboard.press("Digit1")
    page.locator('[data-id="profile"]').click()
    page.get_by_text("Dépistage", exact=True).click()
    _shoot(page, "profil")


def _tablet(page: Page, url: str, store: School) -> None:
    page.set_viewport_size({"width": 1024, "height": 768})
    page.goto(f"{url}/join?code={store.practice.tablets.code()}")
    name = page.locator('[data-id="name-2"]')
    animal = name.locator("img").get_attribute("src")
    name.press("Enter")
    page.locator(f'.animals button:has(img[src="{animal}"])').press("Enter")
    page.locator('.question[data-open="true"]').wait_for()
    _shoot(page, "tablette")


def _server(data: Path) -> harness.Server:
    """On loopback, but its room shows the QR code that it would on a school's network."""
    script = (
        "from preau import command; from preau.ui.classroom import reach; "
        "reach.network_link = lambda: 'http://192.168.1.20:8501/join'; command.main()"
    )
    options = ["--class", "--address", "127.0.0.1", "--no-browser", "--port", "{port}"]
    return harness.Server(data, [sys.executable, "-c", script, *options], PREAU_PASSWORD=PASSWORD)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, harness.chromium() as browser:
        data = Path(folder) / "data"
        aloud, words, family = _fill(store := School(data / FILE_NAME))
        server, page = _server(data), browser.new_page(viewport={"width": 1366, "height": 768})
        try:
            page.request.post(f"{server.url}/preau/sign-in", data=PASSWORD)
            page.goto(f"{server.url}/tic_tac_boum?game={words}")
            page.locator('[data-id="resume"]').click()
            page.locator(".ttb input").press_sequentially("vélo\nbateau\ncrapaud\npomme\n")
            _shoot(page, "tic-tac-boum")
            page.locator(".wall").wait_for(timeout=90_000)
            _shoot(page, "mur-des-mots")
            for name, path, clicks in (
                ("not-my-turn", f"not_my_turn?game={family}", ['[data-id="peek-0"]']),
                ("revoir", "replay?game=lost", ['[data-id="next"]'] * 4),
                ("exercice", "replay?game=won", ["text=Exercices", "text=Essayer les questions"]),
                ("paires", "words", ["text=Paires minimales"]),
                ("progres", "progress", []),
                ("semaine", "week", []),
                ("accueil", "", []),
                ("lire", f"tic_tac_boum?game={aloud}", ['[data-id="light"]', '[data-id="hint"]']),
                ("textes", "texts", ["text=Textes de Préau", "text=La tarte de mamie", "text=Arcs sous les syllabes"]),
            ):
                page.goto(f"{server.url}/{path}")
                for selector in clicks:
                    page.locator(selector).click()
                    page.wait_for_timeout(700)
                _shoot(page, name)
            page.goto(f"{server.url}/rooms")
            tablets = [TabletClient(server, code, token) for code in store.rooms.all() for token in _TOKENS]
            _shoot(page, "salle")
            for tablet in tablets:
                tablet.socket.close()
            _visit(page, server.url, store)
            _tablet(page, server.url, store)
        finally:
            server.kill()


if __name__ == "__main__":
    main()
