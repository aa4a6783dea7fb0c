"""Both games and a tablet in real Firefox and real WebKit, through WebDriver."""

import glob
import shutil
import socket
import threading
import time
from contextlib import suppress

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from engine.notmyturn.play import guide
from engine.school import School
from engine.store.folder import FILE_NAME
from tests.conftest import require
from tests.tictacboum.playing import game
from tools import harness

pytestmark = pytest.mark.long


def firefox():
    for program in ("firefox-esr", "geckodriver"):
        require(program)
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("--headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    """It needs a display: xvfb-run gives one."""
    require("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = max(glob.glob("/usr/lib/*/webkit2gtk-*/MiniBrowser"))  # noqa: PTH207
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))


class Wifi:
    """Relays to the server, and can be cut."""

    def __init__(self, port):
        self._listener, self._ends, self._port, self.is_up = socket.create_server(("127.0.0.1", 0)), [], port, True
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                if not self.is_up:
                    near.close()
                    continue
                self._ends += [near, far := socket.create_connection(("127.0.0.1", self._port))]
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                target.sendall(data)
            target.shutdown(socket.SHUT_WR)

    def cut(self):
        self.is_up = False
        for end in self._ends:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)


class User:
    def __init__(self, driver):
        self.driver = driver

    def until(self, happened):
        return WebDriverWait(self.driver, 90, 0.2, [WebDriverException]).until(lambda _: happened())

    def find(self, selector, text=""):
        def shown():
            found = self.driver.find_elements("css selector", selector)
            return next((one for one in found if one.is_displayed() and text in one.get_attribute("textContent")), None)

        return self.until(shown)

    def click(self, selector, text=""):
        # Later than the second click of a double click.
        time.sleep(0.6)
        self.until(lambda: self.find(selector, text).click() or True)

    def control(self, name):
        self.click(f'[data-id="{name}"]')

    def follow_the_guide(self, end):
        for selector in ('[data-room="6"][role=button] .price', *[".panel .wanted"] * 3):
            self.click(selector)
            self.control(end)
        for selector in (".task-card .wanted", ".panel .wanted"):
            self.click(selector)
        self.control(end)
        self.find(".lesson", "Dernier tour")
        self.control(end)
        self.find(".ending", "Gagné")


@pytest.mark.parametrize("start", [firefox, webkit])
def test_both_games_and_a_tablet_whose_connection_is_cut(start, tmp_path, monkeypatch):
    # WebKit's sandbox needs rights that a container lacks. It only ever opens our own pages here.
    monkeypatch.setenv("WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS", "1")
    monkeypatch.setenv("SE_OFFLINE", "true")
    store = School(tmp_path / "data" / FILE_NAME)
    class_id = store.classes.create("CP", ["Léa", "Noé", "Zoé"])
    words = store.games.add(game(mode="typed", bomb="none"), class_id)
    rooms = [store.rooms.open([("", one)], class_id) for one in (game(mode="typed", bomb="none"), guide.new_table())]
    server = harness.Server(tmp_path / "data")
    try:
        with start() as driver:
            driver.set_window_size(1366, 900)
            user = User(driver)
            driver.get(server.url)
            user.click("button", "Jouer à Not My Turn")
            user.click("button", "Apprendre en jouant")
            user.follow_the_guide("end")
            user.find(".js-plotly-plot .point")

            driver.get(f"{server.url}/tic_tac_boum?game={words}")
            user.control("begin")
            user.find('[data-id="stop"]')
            user.find(".ttb input").send_keys("chat", Keys.ENTER)
            user.find(".active", "Noé")
            user.control("stop")
            user.find(".wall", "chat")
            for _ in store.games.load(words).game.setup.deals[1:]:
                for name in ("next", "begin", "stop"):
                    user.control(name)
            user.control("results")
            user.find(".rank1")

            driver.get(f"{server.url}/words")
            user.find('[data-id="hear-0-0"]')
            driver.execute_script(harness.LOUDSPEAKER.read_text(encoding="utf-8"))
            # The first screenful may have been fetched before the loudspeaker listened.
            user.control("hear-50-0")
            (clip,) = user.until(lambda: driver.execute_script("return played"))
            assert clip["address"].endswith(".mp3") and 0.2 < clip["seconds"] < 2

            wifi = Wifi(server.port)
            driver.get(f"{wifi.url}/join?code={rooms[0].code}")
            user.control("sit-0-1")
            user.control("begin")
            user.until(lambda: store.games.load(rooms[0].games[0]).game.state.phase == "playing")
            time.sleep(0.6)
            user.find("input").send_keys("chat")
            wifi.cut()
            user.find("body > .banner")
            user.find("input").send_keys(Keys.ENTER)
            wifi.is_up = True
            said = user.until(lambda: store.games.load(rooms[0].games[0]).game.state.tries)
            assert [one.said.word for one in said] == ["chat"]
            driver.get(f"{wifi.url}/join?code={rooms[1].code}")
            user.control("sit-0-0")
            user.follow_the_guide("ready")
    finally:
        server.kill()
    assert "Traceback" not in server.log.read_text(encoding="utf-8")
