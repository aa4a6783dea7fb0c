import datetime

from playwright.sync_api import expect

from engine.school import School
from engine.school.clinic import Clinic
from engine.store.exchange import backups
from tests.browser.conftest import press, tick
from tests.store.test_records import played
from tests.store.working import carry


def upload(page, store):
    file = {"name": "preau.zip", "mimeType": "application/zip", "buffer": backups.back_up(store).data}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_text("Ce que la restauration va faire")).to_be_visible()


def test_a_restore_is_previewed_applied_and_undone(visit, tmp_path):
    school, home = visit.store, School(tmp_path / "home" / "preau.sqlite3")
    school.classes.create("CP", ["Léa", "Noé", "Chlodwig"])
    school.word_lists.put("Lundi", ("chat",))
    carry(school, home)
    school.classes.note(1, comment="À l’école")
    school.erase(1, 3)
    home.classes.note(1, comment="À la **maison**")
    home.word_lists.delete("Lundi")
    played(home, 1, "chat")
    page = visit.open("settings")
    upload(page, home)
    expect(page.get_by_text("« À la **maison** » l’emporte")).to_be_visible()
    assert school.classes.notes(1).comment == "À l’école"
    page.get_by_text("Lundi").click()
    tick(page, "Chlodwig (CP)")
    press(page, "Restaurer")
    expect(page.get_by_text("Restauration terminée")).to_be_visible()
    expect(page.get_by_text("À l’école")).to_be_visible()
    assert school.classes.notes(1).comment == "À la **maison**"
    assert (school.word_lists.names(), len(school.classes.children(1))) == ([], 3)

    page.reload()
    press(page, "Annuler la dernière restauration")
    expect(page.get_by_text("La restauration est annulée.")).to_be_visible()
    assert school.classes.notes(1).comment == "À l’école"
    assert (school.word_lists.names(), len(school.classes.children(1))) == (["Lundi"], 2)


def test_the_user_decides_on_a_note_that_names_an_erased_patient(visit):
    clinic, today = Clinic(visit.store), datetime.date.today()
    clinic.admit("Rose")
    clinic.note(staying := clinic.admit("Tiago", "2021-03"), today, "Le chat rose. Vu avec Rose.")
    page = visit.open("visit")
    tick(page, "Suivi")
    press(page, "Supprimer ce patient")
    press(page, "Oui, supprimer")
    expect(page.get_by_text("cite peut-être un enfant")).to_be_visible()
    assert clinic.patient(staying).note_of(today) == "Le chat rose. Vu avec Rose."
    press(page, "Effacer le prénom")
    assert clinic.patient(staying).note_of(today) == "Le chat rose. Vu avec •••."


def test_a_backup_that_is_refused_says_why(visit):
    page = visit.open("settings")
    expect(page.get_by_role("button", name="Tout sauvegarder")).to_be_visible()
    visit.store.lock.change("cabinet-2027")
    press(page, "Tout sauvegarder")
    expect(page.get_by_test_id("stToast")).to_contain_text("verrouillée")


def test_a_backup_s_own_password_shows_the_patient_who_was_erased_there(visit, tmp_path):
    office, home = visit.store, School(tmp_path / "home" / "preau.sqlite3")
    Clinic(office).admit_several(["Maëlle", "Tiago"])
    carry(office, home)
    Clinic(home).erase(next(iter(Clinic(home).everyone())))
    home.lock.change("cabinet-2027")
    page = visit.open("settings")
    upload(page, home)
    expect(page.get_by_text("1 suppression attend votre décision")).to_be_visible()
    expect(page.get_by_text("Maëlle")).to_have_count(0)
    page.get_by_label("Mot de passe de la page").fill("cabinet-2027")
    press(page, "Déverrouiller")
    tick(page, "Maëlle (patient)")
    press(page, "Restaurer")
    expect(page.get_by_text("Restauration terminée")).to_be_visible()
    assert list(office.classes.patients().values()) == ["Tiago"]
