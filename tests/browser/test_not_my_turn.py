from playwright.sync_api import expect

from engine import notmyturn
from engine.notmyturn.table import Options, Table
from tests.browser.conftest import choose, control, press, tick
from tests.notmyturn.playing import worked


def points(page):
    return page.locator(".js-plotly-plot").first.locator(".scatterlayer .trace").first.locator(".point")


def test_a_whole_game_through_the_page(visit):
    page = visit.open("not_my_turn")
    tick(page, "Temps limité pour se mettre d’accord")
    press(page, "Lancer la partie")
    expect(page.get_by_text("Mettre la table")).to_have_count(0)
    control(page, "peek-0").click()
    expect(page.locator(".hand")).to_contain_text("Mettre la table")

    model = worked("fastest-win")
    for number, turn in enumerate(model.turns, 1):
        expect(page.locator(".nmt")).to_have_attribute("data-turn", str(number))
        expect(points(page)).to_have_count(number)
        table = Table.seat(model.at(number - 1), Options())
        for player in table.undecided:
            choice = turn[player]
            control(page, f"seat-{player}").click()
            if choice.room:
                page.locator(f'[data-room="{choice.room}"][role=button]').click()
            else:
                control(page, f"action-0-{table.slot(choice.task)}-{str(choice.rest).lower()}").click()
            expect(control(page, f"seat-{player}")).to_contain_text("✓")
        control(page, "end").click()
    expect(page.locator(".ending")).to_contain_text("Gagné")
    expect(page.locator(".energy")).to_have_text(["3/10", "1/10", "1/10", "1/10"])
    press(page, "Revoir une partie")
    expect(page.get_by_text("Toutes les tâches sont faites au tour 12")).to_be_visible()


def test_the_timer_ends_the_turn_and_a_refresh_pauses_it(visit):
    game_id = visit.store.games.add(Table.seat(notmyturn.new_game(seed=1), Options(seconds=5)))
    page = visit.open(f"not_my_turn?game={game_id}")
    control(page, "start").click()
    page.locator('[data-room="3"][role=button]').press("Enter")
    expect(control(page, "seat-0")).to_contain_text("Garage")
    page.reload()
    control(page, "resume").click()
    expect(page.locator(".nmt")).to_have_attribute("data-turn", "2")
    expect(page.locator(".energy").first).to_have_text("7/10")


def test_the_samples_replay_on_first_launch_in_both_languages(visit):
    page = visit.open("replay")
    choose(page, "Partie", "Exemple : une partie perdue".replace(" :", "\u00a0:"))
    press(page, "Après")
    expect(page.locator(".energy")).to_have_text(["10/10", "10/10", "8/10", "8/10"])
    page.get_by_role("slider").first.press("ArrowRight")
    expect(page.locator(".energy").nth(2)).to_have_text("6/10")
    press(page, "Lecture")
    expect(page.locator(".energy").nth(2)).to_have_text("0/10")
    expect(page.get_by_role("button", name="Lecture")).to_be_visible()
    tick(page, "EN")
    expect(page.get_by_text("red ran out of energy").first).to_be_visible()
    expect(page.locator(".house").first).to_contain_text("Kitchen")
