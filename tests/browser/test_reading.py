import pytest
from playwright.sync_api import expect

from engine.tictacboum.plans import Plan
from engine.tictacboum.settings import Settings
from tests.browser.conftest import choose, click, control, menu, press, tick
from tests.browser.test_class_mode import TABLET
from tests.browser.test_drafts import type_in_the_grid
from tests.browser.test_workshop import downloaded
from tests.printing.reading import pages
from tests.tictacboum.playing import ask
from tests.tictacboum.test_practice import owing, practice
from tools.tablet_client import class_server


def test_a_text_is_measured_coloured_corrected_copied_and_printed(visit):
    class_id = visit.store.classes.create("CP", ["Léa", "Noé"])
    visit.store.keep_progression(class_id, visit.store.progression(class_id).at("ch"))
    page = visit.open("texts", permissions=["clipboard-read", "clipboard-write"])
    page.get_by_label("Collez ou écrivez").fill("La poule a vu <b>Zoumila</b>.\nTrois fils ! Les amis jouent ici.")
    expect(page.get_by_text("trop peu")).to_be_visible()
    click(page.locator(".st-key-sight-trois button"))
    expect(page.locator(".st-key-sight-trois")).to_have_count(0)
    assert "trois" in visit.store.progression(class_id).sight_words
    tick(page, "Arcs sous les syllabes")
    expect(page.locator(".text .page")).to_have_text("La poule a vu <b>Zoumila</b>. Trois fils ! Les amis jouent ici.")

    click(page.locator(".unit.guessed"))
    click(control(page, "way-0"))
    expect(page.locator(".unit.guessed")).to_have_count(0)
    assert visit.store.own_words().words["zoumila"].sounds == "zumila"
    page.locator(".unit.ambiguous").dblclick()
    expect(page.locator(".corrected .mute")).to_have_text("s")
    click(control(page, "undo"))
    expect(page.locator(".ambiguous .mute")).to_have_text("l")
    click(control(page, "close"))
    expect(page.locator(".linked")).to_have_text("Les amis")
    click(page.locator(".liaison"))
    expect(page.locator(".linked")).to_have_count(0)
    click(page.locator(".unlinked").last)
    expect(page.locator(".linked")).to_have_text("jouent ici.")

    click(control(page, "copy"))
    expect(page.get_by_text("copié, avec les couleurs")).to_be_visible()
    copied = page.evaluate(
        "navigator.clipboard.read().then(([item]) => item.getType('text/html')).then(blob => blob.text())"
    )
    assert ">pou</span>" in copied
    assert "<b>" not in copied
    assert page.evaluate("navigator.clipboard.readText()").endswith("Les amis jouent‿ici.")
    page.evaluate("delete window.ClipboardItem")
    click(control(page, "copy"))
    expect(page.get_by_text("Le navigateur a refusé la copie")).to_be_visible()
    assert "Lapouleavu" in "".join(pages(downloaded(page, "Imprimer"))[0].split())


@pytest.mark.long
def test_a_week_from_the_spelling_to_a_game_a_sheet_a_fluency_score_and_the_class_view(visit):
    visit.store.tic_tac_boum.remember(
        Plan(Settings(count_seconds=60), visit.store.classes.create("CP", ["Léa", "Noé"]))
    )
    page = visit.open("week", size=(1024, 768))
    click(control(page, "spelling-ch"))
    expect(page.get_by_text("Tout le monde lit « ch »")).to_be_visible()
    press(page, "Une fiche par enfant")
    assert [
        name in sheet for name, sheet in zip(("Léa", "Noé"), pages(downloaded(page, "Pour la classe")), strict=True)
    ] == [True] * 2
    page.keyboard.press("Escape")

    click(page.locator(".st-key-week-games button").first)
    press(page, "Lire à voix haute")
    click(control(page, "light"))
    for right in range(1, 5):
        expect(page.locator(".to-read:not(.target)")).to_contain_text("ch")
        page.keyboard.press("x")
        expect(page.locator(".to-read .unit")).to_have_count(1)
        page.keyboard.press("Space")
        expect(page.locator(".tally")).to_contain_text(f"{right} bonne")

    menu(page, "Lecture", "Fluence")
    with page.expect_popup() as opened:
        click(control(page, "window"))
    click(control(page, "start"))
    first = control(page, "word-0").inner_text()
    expect(opened.value.locator("span").first).to_have_text(first)
    click(control(page, "word-0"))
    page.reload()
    click(control(page, "stop"))
    click(control(page, "word-11"))
    expect(page.locator(".clock")).to_have_text("11")
    press(page, "passer à Noé")
    expect(control(page, "child-1")).to_contain_text("11")
    expect(control(page, "start")).to_contain_text("Noé")

    menu(page, "Ma classe", "Progrès")
    expect(page.locator(".grid td.weak")).to_have_count(2)
    expect(page.locator(".data")).to_contain_text(first)
    expect(page.locator(".js-plotly-plot")).to_have_count(0)
    assert len(pages(downloaded(page, "Fiches"))) == 2
    click(control(page, "child-1"))
    page.get_by_label("Le mot de l’enseignant").fill("Bravo pour tes efforts.")
    (report,) = pages(downloaded(page, "Bilan PDF"))
    assert all(words in report for words in ("Bravo pour tes efforts.", first, "11 par minute", "prochaine étape"))
    choose(page, "Élève", "Toute la classe")
    press(page, "Jouer")
    expect(page.locator(".to-read")).to_have_text("ch")


def test_scores_from_paper(visit):
    visit.store.classes.create("CP", ["Léa", "Noé"])
    page = visit.open("fluency")
    tick(page, "Saisir des scores relevés sur papier")
    for x, typed in ((200, "34"), (650, "4")):
        type_in_the_grid(page, x, 90, typed)
    press(page, "Enregistrer les scores")
    expect(control(page, "child-2")).to_contain_text("30")


def test_a_pick_on_a_tablet(visit):
    class_id = visit.store.classes.create("CP", ["Léa", "Noé", "Zoé"])
    room = visit.store.rooms.open([("", ask(practice("puzzle"), "undo"))], class_id)
    visit.server = class_server(visit.data)
    tablet = visit.open(f"join?code={room.code}", **TABLET)
    click(control(tablet, "sit-0-1"))
    click(control(tablet, "begin"))
    expect(control(tablet, "choice-0")).to_be_enabled()
    prompt = visit.store.games.load(room.games[0]).game.state.prompt
    answer = prompt.choices.index(prompt.answer)
    click(control(tablet, f"choice-{(answer + 1) % len(prompt.choices)}"))
    expect(control(tablet, f"choice-{answer}")).to_have_class("answer")
    expect(tablet.locator(".ttb")).not_to_contain_text("✗")
    click(control(tablet, f"choice-{answer}"))
    expect(tablet.locator(".answer")).to_have_count(0)
    prompt = visit.store.games.load(room.games[0]).game.state.prompt
    click(control(tablet, f"choice-{prompt.choices.index(prompt.answer)}"))
    expect(tablet.locator(".verdict.yes")).to_be_visible()
    assert [mark.result for mark in visit.store.games.load(room.games[0]).game.state.marks] == ["missed", "alone"]


def test_the_teacher_taps_the_misread_letters_on_the_projector(visit):
    class_id = visit.store.classes.create("CP", ["Léa", "Noé", "Zoé"])
    game_id = visit.store.games.add(ask(practice("aloud", learners=owing("mouton")), "undo"), class_id)
    page = visit.open(f"tic_tac_boum?game={game_id}")
    click(control(page, "light"))
    expect(page.locator(".to-read:not(.target)")).to_have_text("mouton")
    page.keyboard.press("x")
    click(control(page, "letter-2"))
    expect(page.locator('.letter[aria-pressed="true"]')).to_have_text(["o", "u"])
    page.keyboard.press("Space")
    expect(page.locator(".tally")).to_contain_text("1 bonne")
    (miss,) = visit.store.learner(1, "reading").owed
    assert (miss.item, miss.spelling) == ("mouton", "ou")


@pytest.mark.long
def test_her_texts_and_her_class_outlast_a_reload_another_text_and_a_restart(visit):
    for title in ("CP A", "CP B"):
        visit.store.classes.create(title, ["Léa"])
    page = visit.open("texts")
    choose(page, "Classe", "CP B")
    page.locator("textarea").first.fill("La poule a vu un loup.")
    expect(page.locator(".unit")).to_have_count(6)
    page.get_by_label("Titre", exact=True).fill("La rencontre")
    expect(page.get_by_text("Mes textes : « La rencontre »")).to_be_visible()
    page.reload()
    expect(page.locator(".unit")).to_have_count(6)
    expect(page.get_by_role("combobox", name="Classe")).to_have_value("CP B")

    page.locator("textarea").first.fill("Noé dort.")
    expect(page.locator(".unit")).to_have_count(2)
    assert "rencontre" not in pages(downloaded(page, "Imprimer"))[0]
    press(page, "Mes textes (2)")
    press(page, "La rencontre")
    expect(page.locator(".unit")).to_have_count(6)

    visit.restart()
    page.goto(f"{visit.server.url}/fluency")
    tick(page, "Texte")
    expect(control(page, "word-5")).to_have_text("loup.")
