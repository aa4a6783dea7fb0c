"""A teacher carries one file between school and home."""

import random
import shutil
import time
from dataclasses import replace

import pytest

from engine.phonics.sets import PhonemeCard
from engine.school import School
from engine.school.clinic import Clinic
from engine.store import media
from engine.store.exchange import backups, conflicts, restoring, undoing
from engine.therapy.patients import Targets
from tests.conftest import press
from tests.store.test_records import on_disk, played, tries
from tests.store.working import DAYS, Worker, carry, every_attempt, everything, photo


@pytest.fixture
def school(tmp_path, clock):
    school = School(tmp_path / "school" / "preau.sqlite3", clock)
    school.classes.create("CP", ["Léa", "Noé", "Chlodwig"])
    return school


@pytest.fixture
def home(tmp_path, clock, school):
    home = School(tmp_path / "home" / "preau.sqlite3", clock)
    carry(school, home)
    return home


def go_on(store, game_id, *words):
    live = store.live.open(game_id)
    press(live, "resume")
    for word in words:
        press(live, "word", word=word)
    press(live, "pause")


def lost(store):
    return [conflict.lost for conflict in conflicts.pending(store)]


def two_workers(tmp_path, clock, seed):
    rng, made = random.Random(seed), []
    stores = [School(tmp_path / name / "preau.sqlite3", clock, "light") for name in ("school", "home")]
    workers = [Worker(store, clock, rng, made) for store in stores]
    workers[0].begin()
    carry(*stores)
    return rng, made, stores, workers


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("deleting", [False, True])
def test_random_work_and_exchanges_end_the_same_on_both_computers(tmp_path, clock, seed, deleting):
    rng, made, stores, workers = two_workers(tmp_path, clock, seed)
    older = []
    for _ in range(5):
        for worker in workers:
            worker.work(rng.randrange(12), deleting)
        source, target = rng.sample(stores, 2)
        older.append(backups.back_up(target).data)
        carry(source, target, repeating=rng.random() < 0.5, asking_back=rng.random() < 0.2)
        if rng.random() < 0.4:
            restoring.restore(source, rng.choice(older))
            source.catch_up()
    for source, target in (stores, stores[::-1]) * 2:
        carry(source, target, repeating=True)

    assert everything(stores[0]) == everything(stores[1])
    assert carry(*stores).summary.en == "Everything was here already."
    timed = [seconds for *_, seconds in every_attempt(stores[0]) if seconds]
    assert len(timed) == len(set(timed))
    assert set(timed) <= set(made) if deleting else set(timed) == set(made)


@pytest.mark.parametrize("seed", range(6))
def test_any_restore_can_be_undone_and_made_again(tmp_path, clock, seed):
    _, _, (school, home), workers = two_workers(tmp_path, clock, seed)
    workers[0].work(15)
    workers[1].work(30, deleting=seed % 2)
    before = everything(school)
    carry(home, school)
    after = everything(school)
    assert (school.undo_restore(), everything(school), undoing.can_undo(school)) == ([], before, False)
    carry(home, school)
    assert after != before
    assert everything(school).keys() == after.keys()
    assert every_attempt(school) == after["attempts"]


def test_undoing_keeps_what_was_done_since(school, home):
    newcomer = home.classes.add(1, "Zoé")
    home.classes.add(1, "Tom")
    home.classes.note(1, comment="À la maison")
    carry(home, school)
    school.classes.note(newcomer, comment="Depuis")
    assert [name.en for name in school.undo_restore()] == ["Zoé (CP)"]
    assert list(school.classes.children(1).values()) == ["Léa", "Noé", "Chlodwig", "Zoé"]
    assert (school.classes.notes(1).comment, school.classes.notes(newcomer).comment) == ("", "Depuis")


def test_each_field_follows_its_own_last_change(school, home):
    patient = Clinic(school).admit("Lina")
    Clinic(school).note(patient, DAYS[0], "Le [k] vient seule")
    carry(school, home)
    Clinic(home).note(patient, DAYS[0], "Le [k] vient seul.")
    Clinic(home).set_targets(patient, targets := Targets((PhonemeCard("k"),)))
    home.classes.note(1, comment="Lit bien")
    home.keep_progression(1, replace(home.progression(1), goal=30))
    Clinic(school).note(patient, DAYS[1], "Absente")
    school.classes.note(1, next_step="Les phrases")
    school.keep_progression(1, school.progression(1).at("ou"))
    report = carry(home, school)

    record = Clinic(school).patient(patient)
    assert (record.targets, [note.text for note in record.notes]) == (targets, ["Absente", "Le [k] vient seul."])
    assert school.classes.notes(1)[1:] == ("Lit bien", "Les phrases")
    assert (school.progression(1).goal, school.progression(1).week, lost(school)) == (30, "ou", [])
    assert "Replaced: Léa (CP) · Comment: “Lit bien”" in [sentence.en for sentence in report.sentences()]


def test_both_computers_pick_the_later_text_and_keep_the_other_once(school, home):
    school.classes.note(1, comment="À l'école")
    home.classes.note(1, comment="À la maison")
    from_school = backups.back_up(school).data
    assert carry(home, school).count("conflict") == restoring.restore(home, from_school).count("conflict") == 1
    for source, target in ((school, home), (home, school)) * 2:
        assert carry(source, target).lines == []
        assert (target.classes.notes(1).comment, lost(target)) == ("À la maison", ["À l'école"])
    conflicts.dismiss(home, conflicts.pending(home)[0].id)
    carry(school, home)
    carry(home, school)
    assert lost(home) == lost(school) == []


def test_a_correction_wins_even_from_a_computer_whose_clock_is_behind(school, home, monkeypatch):
    school.classes.note(1, comment="Lit bein")
    carry(school, home)
    monkeypatch.setattr(time, "time", lambda: 10**9)
    home.classes.note(1, comment="Lit bien")
    carry(home, school)
    assert (school.classes.notes(1).comment, lost(school)) == ("Lit bien", [])


def test_a_copied_folder_is_another_computer(school, tmp_path):
    school.classes.note(1, comment="Avant")
    school.database.close()
    home = School(shutil.copytree(school.database.path.parent, tmp_path / "copied") / "preau.sqlite3")
    school.classes.note(1, comment="Ici")
    home.classes.note(1, comment="Là")
    carry(home, school)
    assert lost(school) == ["Ici"]


def test_six_trips_double_nothing(school, home):
    game_id = played(school, 1, "chat")
    school.word_lists.put("Lundi", ("chat",))
    carry(school, home)
    home.word_lists.put("Lundi", ("chat", "loup"))
    for trip, word in enumerate(("chou", "chien", "cheval", "chemin", "chapeau", "chaise")):
        source, target = (home, school) if trip % 2 == 0 else (school, home)
        go_on(source, game_id, word)
        assert carry(source, target).count("conflict") == 0
    assert everything(home) == everything(school)
    assert (home.word_lists.all(), len(home.games.all())) == ({"Lundi": ("chat", "loup")}, 1)
    assert sum(tries(home, 1).values()) == 7


def test_a_game_that_went_on_apart_keeps_every_answer_once_whichever_ends_further(school, home):
    game_id = played(school, 1, "chat")
    carry(school, home)
    go_on(school, game_id, "chou", "chien")
    go_on(home, game_id, "cheval")
    assert carry(home, school).count("conflict") == 1
    go_on(home, game_id, "chemin", "chaise")
    carry(home, school)
    carry(school, home)
    for store in (school, home):
        assert sorted(row[3] for row in every_attempt(store)) == ["chaise", "chat", "chemin", "cheval", "chien", "chou"]
        assert store.games.load(game_id).game.state.tries[-1].said.word == "chaise"


def test_an_answer_that_was_taken_back_goes_from_the_other_computer_too(school, home):
    game_id = played(school, 1, "chat", "chou")
    carry(school, home)
    press(home.live.open(game_id), "undo")
    carry(school, home)
    carry(home, school)
    assert tries(school, 1) == tries(home, 1) == {"Léa": 1}


def test_a_deletion_is_offered_and_repeated_only_when_asked(school, home):
    game_id = played(school, 1, "chat")
    school.word_lists.put("Lundi", ("chat",))
    carry(school, home)
    home.delete_game(game_id)
    home.word_lists.delete("Lundi")
    before = everything(school)
    assert (len(carry(home, school).deleted_there), everything(school)) == (2, before)
    assert (len(carry(school, home).deleted_here), home.games.all(), home.word_lists.all()) == (2, [], {})
    carry(home, school, repeating=True)
    assert everything(school) == everything(home)
    school.undo_restore()
    assert everything(school) == before


def test_a_list_that_was_changed_after_its_deletion_elsewhere_comes_back(school, home):
    school.word_lists.put("Lundi", ("chat",))
    carry(school, home)
    home.word_lists.delete("Lundi")
    school.word_lists.put("Lundi", ("loup",))
    assert carry(home, school).deleted_there == []
    carry(school, home)
    assert home.word_lists.all() == {"Lundi": ("loup",)}


@pytest.mark.parametrize("by_an_earlier_release", [False, True])
def test_an_erased_child_comes_back_only_when_asked_and_then_whole(school, home, by_an_earlier_release):
    game_id = played(home, 1, "chat", "chou", "chien")
    home.classes.note(3, comment="Lit bien")
    carry(home, school)
    school.erase(1, 3)
    if by_an_earlier_release:
        school.database.write("DELETE FROM erased")
    played(home, 1, "Chlodwig", title="Avec Chlodwig")
    assert [offer.what.en for offer in carry(home, school).deleted_here] == ["Chlodwig (CP)"]
    assert b"chlodwig" not in on_disk(school)

    carry(home, school, asking_back=True)
    assert (tries(school, 1), school.classes.notes(3).comment) == (tries(home, 1), "Lit bien")
    assert school.games.names(game_id)[3] == "Chlodwig"
    assert carry(school, home).deleted_there == []
    school.copies.keep()


def test_undoing_erases_again_a_child_who_came_back(school, home):
    school.erase(1, 3)
    carry(home, school, asking_back=True)
    school.copies.keep()
    school.undo_restore()
    assert b"chlodwig" not in on_disk(school)


def test_an_erasure_is_repeated_in_the_copies_too(school, home):
    home.copies.keep()
    school.erase(1)
    assert [offer.what.en for offer in carry(school, home).deleted_there] == ["Class “CP”, with 3 pupils"]
    carry(school, home, repeating=True)
    assert (home.classes.all(), b"chlodwig" in on_disk(home)) == ({}, False)


def test_two_records_merged_on_one_computer_are_merged_on_the_other(school, home):
    played(school, 1, "chat", "chou")
    school.classes.note(2, comment="Vu")
    carry(school, home)
    home.merge(1, 2)
    home.classes.note(1, comment="Réécrit")
    carry(home, school)
    assert (tries(school, 1), school.classes.notes(1).comment, lost(school)) == ({"Léa": 2}, "Réécrit", [])


@pytest.mark.parametrize(
    ("here", "there", "outcome", "opens"),
    [
        ("", "celui du fichier", "adopted", "celui du fichier"),
        ("celui d'ici", "celui du fichier", "kept_differs", "celui d'ici"),
        ("celui d'ici", "", "kept", "celui d'ici"),
        ("", "", "none", None),
    ],
)
def test_a_restore_says_what_became_of_the_lock(school, home, here, there, outcome, opens):
    Clinic(school).admit("Lina")
    for store, password in ((home, here), (school, there)):
        if password:
            store.lock.change(password)
    assert carry(school, home).lock == outcome
    assert home.lock.matches(opens) if opens else not home.lock.is_set


def test_a_lock_that_was_removed_here_does_not_come_back(school, home):
    school.lock.change("celui du fichier")
    carry(school, home)
    home.lock.remove()
    assert (carry(school, home).lock, home.lock.is_set) == ("removed_here", False)


def test_the_lock_survives_a_recovery(school):
    school.lock.change("craie blanche")
    school.copies.keep()
    school.database.close()
    school.database.path.write_bytes(b"SQLite format 3\0" + bytes(5000))
    recovered = School.recovering(school.database.path)
    assert restoring.restore(recovered, recovered.copies.all()[0]).lock == "adopted"
    assert recovered.lock.matches("craie blanche")


def test_a_restore_takes_pictures_past_the_limit(school, home, monkeypatch):
    monkeypatch.setattr(media, "MAX_COUNT", 1)
    school.media.put("picture", [("chat", photo(1))])
    home.media.put("picture", [("loup", photo(200))])
    carry(home, school)
    assert list(school.media.codes("picture")) == ["chat", "loup"]


def test_no_member_of_a_backup_grows_with_the_notes(school, home, monkeypatch):
    monkeypatch.setattr(backups.backup_format, "MAX_MEMBER_MEGABYTES", 0.1)
    monkeypatch.setattr(backups, "_PART_BYTES", 20_000)
    clinic = Clinic(school)
    for number in range(40):
        patient = clinic.admit(f"Patient {number}")
        for day in DAYS:
            clinic.note(patient, day, "é" * 2000)
    carry(school, home)
    assert everything(home) == everything(school)
