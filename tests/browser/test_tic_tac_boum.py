import pytest
from playwright.sync_api import expect

from tests.browser.conftest import control, press, received, sent_after_a_delay, settled, tick, unfold
from tests.tictacboum.playing import PICTURE, THEME, TIC, game, lit

NAMES = ["Léa", "Noé", "Zoé"]


def projector(visit, *deals, names=NAMES, size=(1366, 768), **settings):
    class_id = visit.store.classes.create("CP", names)
    sides = tuple((child,) for child in visit.store.classes.children(class_id))
    game_id = visit.store.games.add(game(*deals, sides=sides, **{"count_seconds": 60} | settings), class_id)
    page = visit.open(f"tic_tac_boum?game={game_id}", size)
    phase(page, "ready")
    page.keyboard.press("PageDown")
    phase(page, "playing")
    return page


def phase(page, name):
    expect(page.locator(".ttb")).to_have_attribute("data-phase", name, timeout=40_000)


@pytest.mark.long
def test_a_whole_game_from_the_home_page(visit):
    page = visit.open()
    press(page, "Jouer")
    press(page, "Lancer la partie")
    expect(page.get_by_text("aucun joueur")).to_be_visible()
    page.locator("textarea").fill("Léa\nNoé\nléa")
    press(page, "Lancer la partie")
    expect(page.get_by_text("apparaît deux fois")).to_be_visible()
    page.locator("textarea").fill("Léa\nNoé\nZoé")
    unfold(page)
    tick(page, "Images")
    page.get_by_label("Manches").fill("2")
    with sent_after_a_delay(page):
        page.get_by_role("slider").press("Home")
    settled(page)
    press(page, "Lancer la partie")
    for _ in range(2):
        phase(page, "ready")
        page.keyboard.press("Space")
        phase(page, "playing")
        page.keyboard.press("Space")
        phase(page, "over")
        expect(page.locator(".headline")).to_contain_text("prend la carte")
        expect(page.locator(".found")).to_have_text("1 mot trouvé")
        expect(page.locator(".blast")).to_have_count(0)
        page.keyboard.press("Space")
    expect(page.locator(".rank1")).to_contain_text("0 point")
    expect(page.locator(".js-plotly-plot")).to_contain_text("Explosions")
    assert received(page, '"phase"')
    assert not any(received(page, f'"explosion":{gap}{place}') for place in range(8) for gap in ("", " "))

    page.get_by_role("link", name="Accueil").click()
    press(page, "Rejouer avec les derniers réglages")
    expect(page.locator(".top")).to_contain_text("Manche 1 / 2")


def test_quick_presses_lose_none_and_a_clicker_undoes(visit):
    page = projector(visit, TIC)
    for _ in range(20):
        page.keyboard.press("PageDown")
    expect(page.locator(".tally")).to_have_text("20 mots trouvés")
    expect(page.locator(".active")).to_have_text("Zoé")
    page.keyboard.press("PageUp")
    expect(page.locator(".active")).to_have_text("Noé")
    page.keyboard.press("x")
    expect(page.locator(".verdict.no")).to_contain_text("essaie encore")
    page.keyboard.press("i")
    expect(page.locator(".hint img")).to_be_visible()


def test_typed_play_explains_and_a_contested_word_joins_the_class_s_list(visit):
    page = projector(visit, TIC, TIC, mode="typed", bomb="none")
    page.keyboard.type("fourchette\n")
    expect(page.locator(".verdict")).to_contain_text("On entend [ch], mais au milieu.")
    expect(page.locator(".verdict .sound")).to_have_text("ch")
    page.keyboard.type("chat\nchapimou\n")
    phase(page, "debate")
    page.keyboard.press("F2")
    expect(page.locator(".active")).to_have_text("Zoé")
    expect(page.locator(".ttb input")).to_be_focused()
    page.keyboard.type("chien\n")
    page.keyboard.press("F2")
    phase(page, "debate")
    page.keyboard.press("PageUp")
    expect(page.locator(".verdict")).to_contain_text("Le vote refuse")
    expect(page.locator(".active")).to_have_text("Zoé")
    page.keyboard.press("End")
    expect(page.locator(".wall .said")).to_have_count(2)
    page.keyboard.press("Space")
    phase(page, "ready")
    page.keyboard.press("Space")
    phase(page, "playing")
    page.keyboard.type("chapimou\n")
    expect(page.locator(".verdict.yes")).to_contain_text("liste de la classe")


def test_a_picture_round_with_a_clicker(visit):
    page = projector(visit, PICTURE, TIC)
    for key in ("PageUp", "PageUp", "PageDown"):
        page.keyboard.press(key)
    expect(page.locator(".headline")).to_contain_text("Noé gagne la carte image")
    page.keyboard.press("PageDown")
    expect(page.locator(".active")).to_have_text("Noé")


def test_a_refresh_a_change_of_page_and_a_killed_server_resume_paused(visit):
    page = projector(visit, TIC)

    def change_page():
        page.get_by_role("link", name="Accueil").click()
        expect(page.get_by_text("Parties à finir")).to_be_visible()
        page.get_by_role("link", name="Tic Tac Boum").click()

    for words, interruption in enumerate((page.reload, change_page, visit.restart), 1):
        page.keyboard.press("Space")
        expect(page.locator(".tally")).to_contain_text(f"{words} mot")
        interruption()
        expect(control(page, "resume")).to_be_visible(timeout=60_000)
        expect(page.locator(".tally")).to_contain_text(f"{words} mot")
        page.keyboard.press("Space")
        expect(control(page, "good")).to_be_visible()


@pytest.mark.parametrize(("deal", "mode"), [(THEME, "typed"), (TIC, "reading"), (PICTURE, "typed")])
def test_a_class_of_36_fits_the_projector(visit, deal, mode):
    page = projector(visit, deal, names=[f"Marie-Lou {n}" for n in range(36)], mode=mode)
    for width in (1366, 1024):
        page.set_viewport_size({"width": width, "height": 768})
        page.wait_for_timeout(600)
        for frame in ("[data-testid=stMain]", ".stage"):
            assert page.locator(frame).evaluate("frame => frame.scrollHeight <= frame.clientHeight + 1")
        assert page.locator(".choices" if mode == "reading" else ".card").first.bounding_box()["height"] > 240


def test_the_spark_runs_down_the_fuse_and_waits_during_a_pause(visit):
    page = projector(visit, count_seconds=30)
    fuse = "parseFloat(document.querySelector('.fuse').style.strokeDasharray)"
    page.wait_for_function(f"{fuse} < 0.93")
    page.keyboard.press("p")
    expect(control(page, "resume")).to_be_visible()
    gap = """() => {
      const fuse = document.querySelector('.fuse');
      const length = fuse.getTotalLength() * parseFloat(fuse.style.strokeDasharray);
      const end = fuse.getPointAtLength(length).matrixTransform(fuse.getScreenCTM());
      const { x, y } = document.querySelector('.spark').getBoundingClientRect();
      return Math.hypot(end.x - x, end.y - y);
    }"""
    left = page.evaluate(fuse)
    page.wait_for_timeout(1500)
    assert page.evaluate(fuse) == left
    control(page, "resume").click()
    page.wait_for_function(f"{fuse} < {left}")
    page.wait_for_function(f"({gap})() < 15")


def test_a_board_lets_go_of_the_keys_when_its_page_is_left(visit):
    page = projector(visit)
    free = "document.body.dispatchEvent(new KeyboardEvent('keydown', {key: 'i', bubbles: true, cancelable: true}))"
    assert not page.evaluate(free)
    page.get_by_role("link", name="Accueil").click()
    expect(page.locator(".ttb")).to_have_count(0)
    settled(page)
    assert page.evaluate(free)


def test_typing_on_during_a_vote_votes_nothing_and_end_moves_the_caret(visit):
    page = projector(visit, TIC, mode="typed", bomb="none")
    page.keyboard.type("chapimou\n")
    phase(page, "debate")
    page.keyboard.type("farine\n\n")
    expect(page.locator(".notice")).not_to_be_empty()
    phase(page, "debate")
    page.keyboard.press("PageUp")
    phase(page, "playing")
    page.keyboard.press("End")
    expect(page.locator(".ttb input")).to_have_value("farine")
    page.keyboard.press("Enter")
    expect(page.locator(".verdict.no .word")).to_have_text("farine")
    assert not visit.store.own_words(1).words


@pytest.mark.long
def test_a_word_cut_short_by_the_explosion_goes_no_further(visit):
    class_id = visit.store.classes.create("CP", NAMES)
    game_id = visit.store.games.add(lit(mode="typed", count_seconds=4, explosion=1), class_id)
    page = visit.open(f"tic_tac_boum?game={game_id}")
    control(page, "resume").click()
    page.locator(".ttb input").fill("chev")
    phase(page, "over")
    page.keyboard.type("al\n")
    page.wait_for_timeout(2200)
    phase(page, "over")
    for name in ("ready", "playing"):
        page.keyboard.press("PageDown")
        phase(page, name)
    expect(page.locator(".ttb input")).to_have_value("")


def test_the_keys_still_play_after_the_language_switch(visit):
    page = projector(visit, TIC)
    tick(page, "EN")
    expect(page.locator(".top")).to_contain_text("Round")
    page.keyboard.press("Space")
    expect(page.locator(".active")).to_have_text("Noé")


@pytest.mark.long
def test_the_board_stays_in_its_window_grows_with_the_text_and_keeps_a_verdict_beside_a_hint(visit):
    page = projector(visit, TIC, mode="typed", count_seconds=12, size=(1024, 768))
    page.keyboard.press("F4")
    page.keyboard.type("vache\n")
    expect(page.locator(".verdict")).to_have_count(2)
    page.wait_for_function("parseFloat(document.querySelector('.fuse').style.strokeDasharray) < 0.75")
    page.keyboard.press("Escape")
    assert page.locator("[data-testid=stMain]").evaluate("main => main.scrollWidth <= main.clientWidth")
    expect(page.locator(".keyword")).to_have_css("font-variant-ligatures", "none")

    def sizes():
        page.reload()
        expect(control(page, "resume")).to_be_visible()
        page.wait_for_timeout(700)
        texts = page.locator(".top p, .rule, .symbol, .keyword, .active, .side, .buttons button")
        return texts.evaluate_all("all => all.map(one => parseFloat(getComputedStyle(one).fontSize))")

    usual = sizes()
    visit.store.settings.put("display", {"size": 130})
    assert all(large > small for small, large in zip(usual, sizes(), strict=True))
