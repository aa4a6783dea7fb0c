import pytest
from playwright.sync_api import expect

from engine.texts import text
from engine.tictacboum.cards import Deal
from tests.app.test_elision import ELIDED, WHOLE
from tests.browser.conftest import click, control
from tests.browser.test_class_mode import TABLET
from tests.browser.test_tic_tac_boum import phase, projector
from tests.tictacboum.playing import PICTURE, TIC, finished, game
from tools.tablet_client import class_server

IS_WHOLE = """box => {
  const frame = box.getBoundingClientRect();
  return [...box.querySelectorAll('p')].every((line) => {
    const range = document.createRange();
    range.selectNodeContents(line);
    const { left, right } = range.getBoundingClientRect();
    const { top, bottom } = line.getBoundingClientRect();
    return left >= frame.left && right <= frame.right && top >= frame.top - 1 && bottom <= frame.bottom + 1;
  });
}"""


def test_typing_in_a_pause_does_nothing_and_a_rude_word_leaves_no_trace(visit):
    page = projector(visit, TIC, mode="typed", bomb="none")
    page.keyboard.type("chat\nchiottes\n")
    expect(page.locator(".notice")).to_contain_text("ne se dit pas")
    expect(page.locator(".ttb input")).to_have_value("")
    page.keyboard.press("Escape")
    expect(control(page, "resume")).to_be_visible()
    page.keyboard.type("un bon vampire.\n")
    for key in ("Backspace", "ArrowLeft", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator(".notice")).to_contain_text("en pause")
    page.keyboard.press("Escape")
    expect(page.locator(".ttb input")).to_be_focused()
    page.keyboard.type("chou\n")
    expect(page.locator(".tally")).to_have_text("2 mots trouvés")
    expect(page.locator(".active")).to_have_text("Zoé")

    fill = """async (names) => {
      const { fill } = await import(new URL('dom.js', document.querySelector('link[href$="base.css"]').href));
      return names.map((name) => fill('Au tour de {name}', { name }));
    }"""
    names = ELIDED + WHOLE
    assert page.evaluate(fill, names) == [text("projector.their_turn", "fr", name=name) for name in names]


@pytest.mark.long
def test_the_cards_and_the_podium_fit_in_the_largest_letters(visit):
    visit.store.settings.put("display", {"font": "OpenDyslexic", "size": 130, "capitals": True})
    deals = (Deal("anywhere", "", "in", "i", False), Deal("theme", "vetements", "ch", "c", False), PICTURE)
    names = ["Marie-Charlotte", "Maximilienne", *(f"Camille {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUV")]
    page = projector(visit, *deals, names=names, size=(1024, 768), mode="typed", bomb="none")

    def expect_whole(selector):
        page.wait_for_function(f"document.fonts.status === 'loaded' && document.querySelector('{selector}')")
        page.wait_for_function(f"[...document.querySelectorAll('{selector}')].every({IS_WHOLE})", timeout=15_000)

    for _ in deals[1:]:
        expect_whole(".card")
        for button in ("stop", "next", "begin"):
            click(control(page, button))
        phase(page, "playing")
    expect_whole(".card")
    for players, losers in ((3, [1, 2, 2]), (24, range(7))):
        ended = finished([(child,) for child in range(1, players + 1)], losers)
        page.goto(f"{visit.server.url}/tic_tac_boum?game={visit.store.games.add(ended, 1)}")
        expect_whole(".podium")
        assert page.locator(".big").evaluate("big => big.offsetHeight < 2 * parseFloat(getComputedStyle(big).fontSize)")


@pytest.mark.long
def test_a_right_code_ends_the_error_and_a_closed_room_offers_no_way_back(visit):
    class_id = visit.store.classes.create("CP", ["Léa", "Noé", "Zoé"])
    room = visit.store.rooms.open([("", game(mode="typed"))], class_id)
    visit.server = class_server(visit.data)
    tablet = visit.open("join?code=ZZZZ", **TABLET)
    expect(tablet.locator(".notice")).not_to_be_empty()
    tablet.get_by_label("code du tableau").fill(room.code)
    tablet.keyboard.press("Enter")
    expect(control(tablet, "sit-0-1")).to_be_visible()
    assert tablet.locator(".notice").inner_text() == ""
    click(control(tablet, "sit-0-1"))
    expect(control(tablet, "begin")).to_be_visible()
    tablet.goto(f"{visit.server.url}/join?code=ZZZZ")
    expect(control(tablet, "back")).to_be_visible()

    visit.store.rooms.close(room.code)
    visit.restart()
    expect(control(tablet, "back")).to_have_count(0, timeout=20_000)
    expect(tablet.get_by_label("code du tableau")).to_be_visible()
