import pytest
from playwright.sync_api import expect

from engine import notmyturn
from engine.notmyturn.play.table import Options, Table
from tests.browser.conftest import choose, click, control, press, settled, tick
from tests.notmyturn.playing import worked


def points(page):
    return page.locator(".js-plotly-plot").first.locator(".scatterlayer .trace").first.locator(".point")


@pytest.mark.long
def test_a_whole_game_through_the_page(visit):
    page = visit.open("not_my_turn")
    tick(page, "Temps limité pour se mettre d’accord")
    press(page, "Lancer la partie")
    expect(page.get_by_text("Mettre la table")).to_have_count(0)
    click(control(page, "peek-0"))
    expect(page.locator(".hand")).to_contain_text("Mettre la table")

    model = worked("fastest-win")
    for number, turn in enumerate(model.turns, 1):
        expect(page.locator(".nmt")).to_have_attribute("data-turn", str(number))
        expect(points(page)).to_have_count(number)
        table = Table.seat(model.at(number - 1), Options())
        for player in table.undecided:
            choice = turn[player]
            click(control(page, f"seat-{player}"))
            if choice.room:
                click(page.locator(f'[data-room="{choice.room}"][role=button]'))
            else:
                click(control(page, f"action-0-{table.slot(choice.task)}-{str(choice.rest).lower()}"))
            expect(control(page, f"seat-{player}")).to_contain_text("✓")
        click(control(page, "end"))
    expect(page.locator(".ending")).to_contain_text("Gagné")
    expect(page.locator(".energy")).to_have_text(["3/10", "1/10", "1/10", "1/10"])
    press(page, "Revoir cette partie")
    expect(page.get_by_text("Toutes les tâches sont faites au tour 12")).to_be_visible()


def test_the_timer_ends_the_turn_and_a_refresh_pauses_it(visit):
    game_id = visit.store.games.add(Table.seat(notmyturn.new_game(seed=1), Options(seconds=5)))
    page = visit.open(f"not_my_turn?game={game_id}")
    click(control(page, "start"))
    page.locator('[data-room="3"][role=button]').press("Enter")
    expect(control(page, "seat-0")).to_contain_text("Garage")
    page.reload()
    click(control(page, "resume"))
    expect(page.locator(".nmt")).to_have_attribute("data-turn", "2")
    expect(page.locator(".energy").first).to_have_text("7/10")


@pytest.mark.long
def test_the_samples_replay_on_first_launch_in_both_languages(visit):
    page = visit.open("replay")
    choose(page, "Partie", "Exemple : une partie perdue".replace(" :", "\u00a0:"))
    press(page, "Après")
    expect(page.locator(".energy")).to_have_text(["10/10", "10/10", "8/10", "8/10"])
    page.get_by_role("slider").first.press("ArrowRight")
    expect(page.locator(".energy").nth(2)).to_have_text("6/10")
    click(control(page, "play"))
    expect(page.locator(".energy").nth(2)).to_have_text("0/10")
    expect(control(page, "play")).to_contain_text("Dérouler")
    tick(page, "EN")
    expect(page.get_by_text("red ran out of energy").first).to_be_visible()
    expect(page.locator(".house").first).to_contain_text("Kitchen")


def test_a_child_plays_with_three_bots_and_asks_for_a_hint(visit):
    page = visit.open("not_my_turn")
    for colour in ("Bleu", "Rouge", "Vert"):
        press(page, colour)
    press(page, "Lancer la partie")
    click(control(page, "start"))
    expect(page.locator(".seat.blue")).to_contain_text("✓")
    click(control(page, "hint"))
    expect(page.locator(".advice")).to_contain_text("annonce ta carte")


@pytest.mark.long
def test_review_of_a_lost_game_and_a_what_if(visit):
    page = visit.open("replay?game=lost")
    page.locator(".turn-marker").wait_for()
    points(page).nth(5).click(force=True)
    expect(page.locator(".energy").first).to_have_text("1/10")
    tick(page, "Avec le recul")
    expect(page.get_by_text("Le tour 7 (7h30) était le dernier")).to_be_visible()
    press(page, "Essayer à partir de ce tour")
    expect(page.locator(".nmt")).to_have_attribute("data-turn", "7")
    expect(page.locator(".scatterlayer .trace")).to_have_count(8)


def test_an_uploaded_sheet_names_its_illegal_line_or_replays(visit):
    page = visit.open("paper")
    for content, shown in (
        ("Tour;Jaune;Bleu;Rouge;Vert\n1;repos;tâche clés;;", "Tour 1, Bleu"),
        (worked("slow-win").sheet_bytes().decode(), "au tour 19"),
    ):
        page.locator("input[type=file]").set_input_files(
            {"name": "a.csv", "mimeType": "text/csv", "buffer": content.encode("cp1252")}
        )
        settled(page)
        press(page, "Enregistrer et revoir")
        expect(page.get_by_text(shown)).to_be_visible()


@pytest.mark.long
def test_an_edited_scenario_is_judged_saved_and_played(visit):
    page = visit.open("scenarios")
    expect(page.get_by_text("peut être gagné")).to_be_visible()
    for turns, verdict in (("11", "prouvé"), ("9", "arrive au tour 10"), ("16", "peut être gagné, par")):
        page.get_by_role("spinbutton", name="Tours").fill(turns)
        page.keyboard.press("Enter")
        expect(page.get_by_text(verdict)).to_be_visible()
    press(page, "Jouer ce scénario")
    press(page, "Lancer la partie")
    expect(page.locator(".clock")).to_contain_text("Tour 1 / 16")
