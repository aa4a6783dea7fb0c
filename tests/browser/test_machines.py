"""Other people's machines, as far as Chromium can stand in for them."""

import re
import socket
import sys

import pytest
from playwright.sync_api import expect

from engine.school import sample
from tests.browser.conftest import choose, click, control, press, received, wait_until
from tests.browser.test_class_mode import TABLET
from tests.browser.test_tic_tac_boum import phase, projector
from tests.classroom.conftest import tables
from tests.tictacboum.playing import game
from tools.tablet_client import class_server

# What Safari 17, Firefox 128 or Chrome 112 lacks, and then what iPadOS 15.0 lacks too.
OLD = """
const iterators = Object.getPrototypeOf(Object.getPrototypeOf([].keys()));
for (const name of Object.getOwnPropertyNames(iterators)) delete iterators[name];
for (const name of ["union", "intersection", "difference", "isSubsetOf"]) delete Set.prototype[name];
for (const name of ["Iterator", "requestIdleCallback", "scheduler"]) delete window[name];
delete Promise.withResolvers; delete Promise.try; delete Object.groupBy; delete Map.groupBy; delete Array.fromAsync;
delete URL.canParse; delete URL.parse; delete AbortSignal.any; delete Element.prototype.checkVisibility;
"""
OLDER = """
for (const name of ["at", "findLast", "toSorted", "toReversed"]) delete Array.prototype[name];
delete String.prototype.at; delete Object.hasOwn; delete window.structuredClone; delete HTMLElement.prototype.inert;
delete Navigator.prototype.wakeLock; delete Crypto.prototype.randomUUID;
"""
# Two addresses of this machine stand in for a school's network and a virtual adapter.
TWO_ADAPTERS = """
from preau import command
from preau.classroom import network
network.adapters = lambda: [network.Adapter("127.0.0.2", "Wi-Fi"), network.Adapter("127.0.0.3", "vEthernet (WSL)")]
command.main()
"""


@pytest.mark.long
def test_pages_work_without_what_the_oldest_supported_browsers_lack(visit):
    page = visit.open(before=lambda page: page.add_init_script(f"{{{OLD}}}"))
    press(page, "Enseignant·e")
    press(page, "classe d’exemple")
    expect(page.get_by_text("ses élèves et ses résultats sont inventés")).to_be_visible()
    expect(page.locator(".grid td.weak").first).to_be_visible()
    expect(page.locator(".grid td.confusions", has_text="b pour d").first).to_be_visible()
    expect(page.locator(".js-plotly-plot .point").first).to_be_attached()
    choose(page, "Élève", "Baleine")
    expect(page.get_by_label("Le mot de l’enseignant")).to_be_visible()
    press(page, "Retirer l’exemple")
    wait_until(page, lambda: sample.class_id(visit.store) is None)
    page.goto(f"{visit.server.url}/paper")
    expect(page.get_by_test_id("data-grid-canvas")).to_be_visible()


def test_an_older_browser_is_told_what_to_do(visit):
    for path, lacking in (("", OLDER), ("join", "delete Element.prototype.replaceChildren")):
        page = visit.open(path, before=lambda page, lacking=lacking: page.add_init_script(lacking))
        expect(page.locator("#too-old")).to_contain_text("Mettez-le à jour")
        expect(page.locator("#too-old")).to_be_visible()
        page.close()
    visit.faults.clear()


def as_ipados_15(page):
    def older(route):
        response = route.fetch()
        text = re.sub(r"(?<=\d)(cq[wh]|dvh)|container-type|:has\(", r"x\g<0>", response.text())
        route.fulfill(response=response, body=text.replace("x:has(", ":xhas("))

    # Playwright's own relay of websockets needs URL.parse.
    page.add_init_script(f"{{{OLD}{OLDER}}}".replace("delete URL.parse;", ""))
    page.route("**/*.css", older)


def test_a_tablet_of_ipados_15_plays_through_a_cut_and_the_room_sees_it_sleep(visit):
    class_id = visit.store.classes.create("CP", ["Léa", "Noé", "Zoé"])
    room = visit.store.rooms.open([("", game(mode="typed", bomb="none"))], class_id)
    desk, line = visit.open("rooms"), {"cut": False}
    expect(desk.get_by_text("Aucune tablette n’a encore atteint")).to_be_visible()

    def relay(socket):
        line["socket"] = socket
        if line["cut"]:
            socket.close()
        else:
            socket.connect_to_server()

    def before(page):
        as_ipados_15(page)
        page.route_web_socket("**/preau/tablet", relay)

    tablet = visit.open(f"join?code={room.code}", before=before, **TABLET)
    click(control(tablet, "sit-0-1"))
    expect(desk.get_by_text("Aucune tablette n’a encore atteint")).to_be_hidden()
    click(control(tablet, "begin"))
    card, rule = (tablet.locator(name).first.bounding_box() for name in (".challenge", ".challenge .rule"))
    assert rule["height"] > 14 and rule["y"] + rule["height"] <= card["y"] + card["height"]

    tablet.locator("input").fill("chat")
    line["cut"] = True
    line["socket"].close()
    expect(tablet.locator("body > .banner")).to_be_visible()
    tablet.keyboard.press("Enter")
    expect(control(desk, "seat-0-1")).to_contain_text("en veille")
    line["cut"] = False
    expect(tablet.locator("body > .banner")).to_be_hidden()
    expect(control(desk, "seat-0-1")).not_to_contain_text("en veille")
    wait_until(tablet, lambda: visit.store.games.load(room.games[0]).game.state.tries)
    assert [one.said.word for one in visit.store.games.load(room.games[0]).game.state.tries] == ["chat"]


def listens(host, port):
    with socket.socket() as probe:
        return probe.connect_ex((host, port)) == 0


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address")
@pytest.mark.long
def test_tablets_are_let_in_from_the_page_and_never_as_the_teacher_and_the_page_quits(visit):
    visit.store.classes.create("CP", ["Bérénice", "Noé"])
    room = visit.store.rooms.open(tables(1))
    visit.hosts += ["127.0.0.2", "127.0.0.3"]
    visit.serve([sys.executable, "-c", TWO_ADAPTERS, "--no-browser", "--port", "{port}"])
    page, port = visit.open("rooms"), visit.server.port
    press(page, "Ouvrir Préau aux tablettes")
    expect(page.get_by_role("alert").first).to_contain_text("8")
    assert not listens("127.0.0.2", port)
    for label in ("Nouveau mot de passe", "Encore une fois"):
        page.get_by_label(label).fill("récréation")
    press(page, "Ouvrir Préau aux tablettes")
    expect(page.locator(".address")).to_have_text(f"http://127.0.0.2:{port}/join")

    tablet = visit.open("join", **TABLET)
    tablet.goto(f"http://127.0.0.2:{port}/classes")
    expect(tablet.get_by_role("button", name="Se connecter")).to_be_visible()
    forged = tablet.request.get(f"http://127.0.0.2:{port}/classes", headers={"Host": "localhost"}, max_redirects=0)
    assert (forged.status, received(tablet, "Bérénice")) == (307, False)
    tablet.get_by_label("Mot de passe").fill("récréation")
    press(tablet, "Se connecter")
    # The sign-in page has the same title, and loads the home page once it has its cookie.
    expect(tablet.get_by_role("button", name="Jouer à Not My Turn")).to_be_visible()
    wait_until(tablet, lambda: "preau-teacher" in str(tablet.context.cookies()))
    tablet.goto(f"http://127.0.0.2:{port}/rooms")
    expect(tablet.locator(".code")).to_be_visible()
    expect(tablet.get_by_role("button", name="aux tablettes")).to_have_count(0)
    tablet.goto(f"http://127.0.0.2:{port}/join?code={room.code}")
    click(control(tablet, "sit-0-0"))
    expect(tablet.locator(".house")).to_be_visible()

    visit.restarted = True
    press(page, "Ouvert aux tablettes")
    choose(page, "Adresse réseau", "sans doute virtuel")
    expect(page.locator(".address")).to_have_text(f"http://127.0.0.3:{port}/join")
    expect(tablet.locator("body > .banner")).to_be_visible()
    assert [listens(host, port) for host in ("127.0.0.2", "127.0.0.3")] == [False, True]

    page.goto(f"{visit.server.url}/quit")
    page.get_by_role("button", name="Quitter Préau").click()
    expect(page.get_by_text("Préau est fermé")).to_be_visible()
    assert visit.server.process.wait(60) == 0


def test_a_clicker_pauses_and_resumes_on_a_french_keyboard(visit):
    page = projector(visit, mode="typed")
    keys = page.context.new_cdp_session(page)
    keys.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": ":", "code": "Period", "text": ":"})
    expect(control(page, "resume")).to_be_visible()
    page.keyboard.press("F5")
    expect(control(page, "pause")).to_be_visible()
    phase(page, "playing")
    expect(page.locator(".ttb input")).to_have_value("")
    expect(page.locator(".ttb input")).to_have_attribute("autocorrect", "off")


def test_a_word_with_no_clip_goes_to_a_plain_local_voice_of_france(visit):
    visit.server = class_server(visit.data)
    page = visit.open("join")
    said = page.evaluate("""async () => {
      const voices = [
        ["Amélie", "fr-CA", true], ["Eddy (français (France))", "fr-FR", true], ["Online", "fr-FR", false],
        ["Thomas", "fr-FR", true],
      ].map(([name, lang, localService]) => ({ name, voiceURI: name, lang, localService }));
      window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
      const { say } = await import("./preau/web/speaker.js");
      return new Promise((done) => {
        const value = { getVoices: () => voices, speak: ({ text, voice }) => done([text, voice.name]), cancel() {} };
        Object.defineProperty(window, "speechSynthesis", { value });
        say([{ text: "doudou", recording: "", choice: null }]);
      });
    }""")
    assert said == ["doudou", "Thomas"]
