"""The device has no voice in any of these."""

from playwright.sync_api import expect

from engine import resources, voice
from tests.browser.conftest import click, control, press, settled, tick, wait_until
from tests.browser.test_class_mode import TABLET
from tests.browser.test_visit import MICROPHONE, with_a_patient
from tests.tictacboum.playing import ask
from tests.tictacboum.test_practice import practice
from tools import harness
from tools.tablet_client import class_server


def listened_to(page):
    page.add_init_script(path=harness.LOUDSPEAKER)


def heard(page, count):
    """The bytes of the next sounds, once they have been played to their end."""
    wait_until(page, lambda: page.evaluate("played.filter((sound) => sound.hasEnded).length") >= count)
    return [page.request.get(sound["address"]).body() for sound in page.evaluate("played.splice(0)")]


def clips(*texts):
    return [voice.clip(text) for text in texts]


def lacking_of_the_voice(archive):
    """The clips, their checks and their licence, as far as a wheel or a ZIP does not hold them."""
    folder = resources.CLIPS.parent
    ours = {path.relative_to(folder).as_posix() for path in folder.rglob("*.*")}
    assert "LICENSE.txt" in ours
    return ours - {name.partition("_content/voice/")[2] for name in archive.namelist()}


def do_a_spoken_exercise(page, url):
    """A new patient hears a word and points to it. All goes through the pages, so any installed Préau can be asked."""
    listened_to(page)
    page.goto(f"{url}/visit")
    page.get_by_label("Prénom du patient").fill("Inès")
    press(page, "Ajouter")
    tick(page, "Cibles")
    page.get_by_role("combobox", name="Sons travaillés").press_sequentially("k")
    page.get_by_role("option", name="/k/").first.click()
    settled(page)
    page.keyboard.press("Escape")
    press(page, "Commencer")
    click(control(page, "instruction"))
    assert heard(page, 1) == clips("Dis le mot.")
    choose_a_spoken_exercise(page, "hear")
    (said,) = heard(page, 1)
    words = page.locator(".choices img").evaluate_all("pictures => pictures.map(picture => picture.alt)")
    click(control(page, f"choice-{clips(*words).index(said)}"))
    expect(page.locator(".ask")).to_contain_text("Oui")


def choose_a_spoken_exercise(page, exercise):
    click(control(page, exercise))
    expect(control(page, exercise)).to_have_attribute("aria-pressed", "true")
    while control(page, "live").get_attribute("aria-pressed") == "true":
        # This pair failed its check, so it is for the therapist to say.
        before = page.locator(".standing").inner_text()
        click(control(page, "skip"))
        expect(page.locator(".standing")).not_to_have_text(before)


def test_a_tablet_says_the_sound_the_question_and_each_picture(visit):
    class_id = visit.store.classes.create("CP", ["Léa", "Noé", "Zoé"])
    room = visit.store.rooms.open([("", ask(practice("listening", "ou", questions=("odd",)), "undo"))], class_id)
    visit.server = class_server(visit.data)
    tablet = visit.open(f"join?code={room.code}", before=listened_to, **TABLET)
    click(control(tablet, "sit-0-1"))
    click(control(tablet, "begin"))
    expect(control(tablet, "choice-0")).to_be_enabled()
    prompt = visit.store.games.load(room.games[0]).game.state.prompt
    expect(control(tablet, "choice-1")).to_have_class("named")
    said = heard(tablet, 4 + len(prompt.choices))
    assert said[:2] == clips("ou", "Comme dans…")
    assert said[3:] == clips("Trouve l'intrus : on n'y entend pas ce son.", *prompt.choices)

    answer = prompt.choices.index(prompt.answer)
    click(control(tablet, f"choice-{(answer + 1) % len(prompt.choices)}"))
    expect(control(tablet, f"choice-{answer}")).to_have_class("answer")
    click(control(tablet, f"choice-{answer}"))
    expect(tablet.locator(".answer")).to_have_count(0)
    state = visit.store.games.load(room.games[0]).game.state
    assert [mark.result for mark in state.marks] == ["missed"]
    # The question is the same, so it is not said again while the fuse burns.
    assert heard(tablet, len(state.prompt.choices)) == clips(*state.prompt.choices)


def test_a_patient_hears_the_word_to_point_to_and_then_a_pair(visit):
    clinic, child = with_a_patient(visit)
    game = clinic.resume(child)
    page = visit.open(f"visit?game={game}", before=listened_to)
    click(control(page, "instruction"))
    assert heard(page, 1) == clips("Dis le mot.")
    for exercise in ("hear", "same"):
        choose_a_spoken_exercise(page, exercise)
        prompt = visit.store.games.load(game).game.state.queue[0].prompt
        assert heard(page, len(prompt.said)) == clips(*prompt.said)
        click(control(page, f"choice-{prompt.choices.index(prompt.answer)}"))
        expect(page.locator(".ask")).to_contain_text("Oui")


def test_a_word_is_heard_and_recorded_again_where_it_is_shown(visit):
    page = visit.open("words", before=listened_to)
    word = page.locator(".tile .word").first.inner_text()
    click(control(page, "hear-0-0"))
    assert heard(page, 1) == clips(word)
    page.evaluate(f"() => {{ {MICROPHONE} }}")
    click(control(page, "record"))
    expect(control(page, "record")).to_have_text("Arrêter")
    page.wait_for_timeout(700)
    click(control(page, "record"))
    expect(page.locator(".voice-bar")).to_contain_text("Votre voix")
    click(control(page, "hear-0-0"))
    code = visit.store.own_words().voices[word]
    assert heard(page, 1) == [visit.store.media.body(code)]
    for address in (f"own/{code}", f"voice/{min(resources.CLIPS.iterdir()).name}"):
        response = page.request.get(f"{visit.server.url}/preau/{address}", headers={"Range": "bytes=0-1"})
        assert (response.status, len(response.body())) == (206, 2)
    for label in ("Effacer ma voix", "Oui, effacer"):
        click(page.get_by_role("button", name=label))
    expect(page.locator(".voice-bar")).to_contain_text("Voix de synthèse")
    assert visit.store.own_words().voices == {}
