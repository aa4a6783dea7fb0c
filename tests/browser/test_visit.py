import datetime
import json
import re
from dataclasses import replace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from streamlit.proto.BackMsg_pb2 import BackMsg

from engine.school.clinic import Clinic
from engine.therapy.patients import Criterion
from tests.browser.conftest import click, control, menu, press, received, settled, tick, wait_until
from tests.browser.test_every_page import ENGLISH, serious_findings
from tests.browser.test_workshop import downloaded
from tests.conftest import press as command
from tests.printing.reading import pages
from tests.therapy.test_own_media import saved, zipped
from tests.therapy.test_visits import K, a_week_passes

# A tone stands in for the microphone.
MICROPHONE = """navigator.mediaDevices.getUserMedia = async () => {
  const context = new AudioContext(), tone = new OscillatorNode(context);
  const output = new MediaStreamAudioDestinationNode(context);
  tone.connect(output);
  tone.start();
  return output.stream;
}"""


def with_a_patient(visit, name="Zéphyrin"):
    clinic = Clinic(visit.store)
    clinic.set_targets(child := clinic.admit(name), K)
    return clinic, child


def key(page, name, then):
    page.keyboard.press(name)
    expect(page.locator(".visit")).to_contain_text(then)


@pytest.mark.long
def test_a_first_visit_and_the_next_a_week_later(visit):
    page = visit.open("visit")
    page.get_by_label("Prénom du patient").fill("Inès **x**")
    press(page, "Ajouter")
    expect(page.get_by_role("radio", name="Dépistage")).to_be_checked()
    tick(page, "Cibles")
    page.get_by_role("combobox", name="Sons travaillés").press_sequentially("k")
    page.get_by_role("option", name="/k/").first.click()
    settled(page)
    page.keyboard.press("Escape")
    for place in ("au milieu", "à la fin"):
        tick(page, place)
    press(page, "Commencer")
    expect(page.locator(".visit")).to_contain_text("[k] au début · 1 / 10")
    expect(page.locator(".name")).to_have_text("Inès **x**")
    said_right = page.locator(".to-name img").get_attribute("alt")
    key(page, "Space", "2 / 10")
    missed = page.locator(".to-name img").get_attribute("alt")
    key(page, "x", "3 / 11")
    click(page.get_by_role("button", name="[t]"))
    expect(page.get_by_role("button", name="[t]")).to_have_attribute("aria-pressed", "true")
    key(page, "a", "4 / 11")
    key(page, "Backspace", "3 / 11")
    page.reload()
    expect(page.locator(".visit")).to_contain_text("3 / 11")
    control(page, "alone").dblclick(delay=75)
    expect(page.locator(".visit")).to_contain_text("4 / 11")
    assert serious_findings(page) + ENGLISH.findall(page.locator(".visit").inner_text()) == []

    click(control(page, "hear"))
    click(control(page, "live"))
    click(control(page, "choice-1"))
    click(control(page, "right"))
    expect(page.locator(".ask")).to_contain_text("Oui")
    click(control(page, "memory"))
    click(control(page, "card-3"))
    expect(page.locator(".memory img")).to_have_count(1)
    click(control(page, "bomb_adult"))
    click(control(page, "light"))
    expect(page.locator(".ttb .to-name img")).to_be_visible()
    click(control(page, "alone"))
    expect(page.locator(".active")).to_have_text("L’adulte")
    click(control(page, "alone"))
    click(control(page, "quit"))
    expect(page.locator(".memory")).to_be_visible()
    click(control(page, "quit"))

    page.get_by_label("Note du jour").fill("Langue trop en avant.")
    tick(page, "À la maison")
    assert said_right in "".join(pages(downloaded(page, "Fiche pour la maison"))[0].split())
    tick(page, "Suivi")
    (report,) = pages(downloaded(page, "Compte rendu"))
    assert "[t] pour [k]" in report and "Langue trop en avant." in report and "3/4" in report

    a_week_passes(visit.store)
    clinic, today = Clinic(visit.store), datetime.date.today()
    (child,) = clinic.everyone()
    clinic.note(child, today - datetime.timedelta(7), clinic.patient(child).note_of(today))
    clinic.note(child, today, "")
    page = visit.open("visit", (768, 1024))
    for shown in ("Dernière séance", "Langue trop en avant.", "[k] au début"):
        expect(page.get_by_text(shown).first).to_be_visible()
    press(page, "Reprendre")
    expect(page.locator(".to-name img")).to_have_attribute("alt", missed)
    assert sorted(saved.kind for saved in visit.store.games.of_child(child)) == ["naming", "visit", "visit"]


def commands_in(frames):
    """Streamlit's frames are bytes, and a dot only tells the server that the board is still there."""
    return [json.loads(frame) for frame in frames if isinstance(frame, str) and frame != "."]


def test_listening_back_stays_in_the_browser_and_the_visit_goes_on_without_a_microphone(visit):
    clinic, child = with_a_patient(visit)
    page = visit.open(f"visit?game={clinic.resume(child)}")
    click(control(page, "record"))
    expect(page.get_by_role("alert")).to_contain_text("micro")
    key(page, "Space", "2 / 10")
    page.evaluate(f"() => {{ {MICROPHONE} }}")
    settled(page)
    already_sent, requests = len(page.sent), []

    def note(request):
        requests.append(request)

    page.context.on("request", note)
    key(page, "r", "Arrêter")
    page.wait_for_timeout(600)
    key(page, "r", "Enregistrer")
    expect(control(page, "replay")).to_be_enabled()
    click(control(page, "replay"))
    settled(page)
    assert commands_in(page.sent[already_sent:]) == []
    key(page, "Space", "3 / 10")
    expect(control(page, "replay")).to_be_disabled()
    settled(page)
    (score,) = commands_in(page.sent[already_sent:])
    (without_a_recording,) = [sent for sent in commands_in(page.sent[:already_sent]) if sent["do"] == "score"]
    assert score.keys() == without_a_recording.keys()
    assert {name for name in score if score[name] != without_a_recording[name]} <= {"n", "after", "aim"}
    # Streamlit may ask for the page again, with the state of its only widget.
    for frame in page.sent[already_sent:]:
        if isinstance(frame, bytes):
            message = BackMsg.FromString(frame)
            assert message.HasField("rerun_script")
            assert all(widget.id.endswith("-language") for widget in message.rerun_script.widget_states.widgets)
    # The recording is played from the browser's memory. All else that was asked for is a file of Préau's.
    to_the_server = [request for request in requests if not request.url.startswith("blob:")]
    assert len(to_the_server) < len(requests)
    for request in to_the_server:
        assert (request.method, request.post_data_buffer, urlsplit(request.url).query) == ("GET", None, "")
        assert request.response().ok


@pytest.mark.long
def test_her_photo_her_bank_and_her_voice(visit):
    page = visit.open("words")
    tick(page, "Mes images et ma voix")
    page.evaluate(f"() => {{ {MICROPHONE} }}")
    page.get_by_label("Mot", exact=True).fill("un cadeau")
    page.keyboard.press("Enter")
    click(control(page, "record"))
    expect(control(page, "record")).to_have_text("Arrêter")
    page.wait_for_timeout(700)
    click(control(page, "record"))
    expect(page.locator(".own-word")).to_contain_text("Votre voix")
    settled(page)
    page.locator("input[type=file]").first.set_input_files(
        {"name": "a.png", "mimeType": "image/png", "buffer": saved()}
    )
    expect(page.locator(".own-word img[src*='own-']")).to_be_visible()
    settled(page)
    bank = zipped({"lune.png": saved(), "007.png": saved(), "x.svg": b"<svg/>"})
    page.locator("input[type=file]").last.set_input_files(
        {"name": "a.zip", "mimeType": "application/zip", "buffer": bank}
    )
    expect(page.get_by_text("enregistrez-la en PNG")).to_be_visible()
    page.get_by_label("007").fill("espion")
    page.keyboard.press("Enter")
    press(page, "Ajouter 2 images")
    wait_until(page, lambda: list(visit.store.own_words().pictures) == ["cadeau", "espion", "lune"])
    response = page.request.get(f"{visit.server.url}/preau/own/{visit.store.own_words().voices['cadeau']}")
    assert (response.headers["content-type"], len(response.body()) > 10_000) == ("audio/wav", True)


@pytest.mark.long
def test_the_lock_closes_the_page_its_board_the_results_and_the_backup(visit):
    clinic, child = with_a_patient(visit)
    clinic.note(child, datetime.date.today(), "Note confidentielle")
    game = clinic.resume(child)
    owner = visit.open(f"visit?game={game}")
    expect(control(owner, "alone")).to_be_visible()
    visit.store.lock.change("cabinet-2027")
    owner.keyboard.press("Space")
    expect(owner.get_by_text("est verrouillée")).to_be_visible()
    assert Clinic(visit.store, visit.store.lock.sign_in("cabinet-2027")).history(child).rows == []

    page = visit.open(f"visit?game={game}")
    for path, shown in (("settings", "dossiers des patients"), ("visit", "oublié")):
        page.goto(f"{visit.server.url}/{path}")
        expect(page.get_by_text(shown)).to_be_visible()
        expect(page.get_by_role("button", name="Tout sauvegarder")).to_have_count(0)
    assert not received(page, "Zéphyrin") and not received(page, "confidentielle")
    for typed, shown in (("faux", "pas le bon"), ("cabinet-2027", "Cibles")):
        page.get_by_label("Mot de passe de la page").fill(typed)
        press(page, "Déverrouiller")
        expect(page.get_by_text(shown).first).to_be_visible()
    assert received(page, "Zéphyrin") and received(page, "confidentielle")
    another_tab = visit.store.lock.sign_in("cabinet-2027")
    press(page, "Verrouiller")
    expect(page.get_by_text("oublié")).to_be_visible()
    assert not visit.store.unlocks(another_tab)


@pytest.mark.long
def test_no_classroom_page_receives_a_patient_s_name(visit):
    clinic, child = with_a_patient(visit)
    clinic.resume(child)
    clinic.play(child, with_an_adult=False)
    visit.store.classes.create("CP", ["Léa", "Noé"])
    page = visit.open()
    for path in ("", "tic_tac_boum", "not_my_turn", "week", "fluency", "games", "classes", "progress", "rooms"):
        page.goto(f"{visit.server.url}/{path}")
        expect(page.get_by_role("heading").first).to_be_visible()
        settled(page)
    assert received(page, "Noé") and not received(page, "Zéphyrin")


def test_her_patients_targets_are_offered_for_printing(visit):
    clinic, child = with_a_patient(visit)
    clinic.set_targets(child, replace(K, avoid=("r",), syllables=(2,)))
    page = visit.open("visit")
    tick(page, "À la maison")
    tick(page, "Cartes images et mots")
    from_the_patient_s_page = pages(downloaded(page, "Télécharger"))[0].splitlines()[1:]
    menu(page, "Tic Tac Boum", "Imprimer")
    expect(page.get_by_role("combobox", name="Série de sons")).to_have_value(re.compile("Zéphyrin"))
    expect(page.get_by_text("/kado/")).to_be_visible()
    expect(page.get_by_text("/ku/")).to_have_count(0)
    assert pages(downloaded(page, "Télécharger"))[0].splitlines()[1:] == from_the_patient_s_page


@pytest.mark.long
def test_her_choices_and_her_tab_are_kept_and_a_screen_reader_hears_no_markup(visit):
    clinic, child = with_a_patient(visit, "Anne-Lou **x**")
    clinic.admit("Zoé")
    live = visit.store.live.open(clinic.resume(child))
    for _ in range(5):
        command(live, "score", result="alone")
    missed = live.now().state.queue[0].prompt.item
    command(live, "score", result="missed")
    page = visit.open("visit")
    tick(page, "À la maison")
    click(page.get_by_role("toolbar", name="Ajouter des mots").get_by_role("button", name=missed))
    wait_until(page, lambda: clinic.patient(child).added_to_homework == (missed,))
    tick(page, "Suivi")
    expect(page.get_by_text("1 séance sur 2")).to_be_visible()
    press(page, "Critère")
    page.get_by_label("Séances de suite", exact=True).fill("1")
    click(page.get_by_role("button", name="Enregistrer", exact=True))
    expect(page.get_by_text("critère atteint le")).to_be_visible()
    assert clinic.patient(child).criterion == Criterion(80, 1)
    press(page, "Fusionner")
    label = re.compile(r"^Anne-Lou \*\*x\*\* a une deuxième fiche\s:$")
    expect(page.get_by_test_id("stPopoverBody").get_by_role("combobox")).to_have_attribute("aria-label", label)
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Reprendre")).to_be_in_viewport()
    press(page, "Reprendre")
    click(control(page, "quit"))
    expect(page.get_by_role("radio", name="Suivi")).to_be_checked()
