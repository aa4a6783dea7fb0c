"""What the release with format 2 wrote. Like all of tests/stored, these files are never rewritten."""

import json
import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

from engine import progress
from engine.files import documents
from engine.school import School
from engine.school.clinic import Clinic
from engine.store.exchange import conflicts
from engine.store.exchange.restoring import restore
from engine.therapy.patients import Targets
from tests.store.working import carry, every_attempt, everything

SAMPLE = Path(__file__).parents[1] / "stored" / "2"
EXPECTED = json.loads((SAMPLE / "expected.json").read_text(encoding="utf-8"))


def test_every_save_has_its_expected_result():
    assert {path.name for path in (SAMPLE / "saves").iterdir()} == EXPECTED["saves"].keys()


@pytest.mark.parametrize("name", EXPECTED["saves"])
def test_a_save_opens_and_replays_to_the_same_summary_and_attempts(name, store):
    data, expected = (SAMPLE / "saves" / name).read_bytes(), EXPECTED["saves"][name]
    activity = store.games.activity(json.loads(data)["format"].removeprefix("preau/"))
    game = activity.read(activity.format.upgraded(activity.format.decode(data)))

    summary = activity.summary(game)
    assert summary._asdict() | {"about": documents.as_json(summary.about)} == expected["summary"]
    fields = EXPECTED["fields_of_an_attempt"]
    assert [[getattr(attempt, field) for field in fields] for attempt in activity.attempts(game)] == expected[
        "attempts"
    ]


def upgraded(tmp_path, name="old", change=""):
    """`change` is made first, as that release would have made it."""
    path = shutil.copytree(SAMPLE / "folder", tmp_path / name) / "preau.sqlite3"
    with closing(sqlite3.connect(path)) as database:
        database.executescript(change)
    return School(path)


def assert_whole(school):
    frame = progress.attempts(school.database.path.parent)[EXPECTED["attempts"]["columns"]]
    rows = frame.assign(date=frame["date"].dt.strftime("%Y-%m-%d")).astype(object).where(frame.notna(), None)
    # Hugo is a pupil, and his visits now belong to a patient of the same name.
    assert Counter(tuple(row[1:]) for row in rows.values) == Counter(
        tuple(row[1:]) for row in EXPECTED["attempts"]["rows"]
    )
    assert set(frame[frame["skill"] == "saying"]["class"]) == {"Patients"}

    classes = {title: school.classes.children(class_id) for class_id, title in school.classes.all().items()}
    assert list(classes) == ["CP A", "CE1 B"]
    for title, children in (classes | {"Patients": school.classes.patients()}).items():
        found = [(name, *school.classes.notes(child)) for child, name in children.items()]
        expected = [(one["name"], one["step"], one["comment"], one["next_step"]) for one in EXPECTED["classes"][title]]
        assert [one for one in found if title != "Patients" or one[0] != "Hugo"] == expected

    clinic = Clinic(school, school.lock.sign_in(EXPECTED["lock"]) if school.lock.is_set else "")
    patients = {name: child for child, name in clinic.everyone().items()}
    for expected in EXPECTED["patients"]:
        record = documents.as_json(clinic.patient(child := patients[expected["name"]]))
        assert clinic.patient(child).targets == documents.validate(Targets, expected["targets"])
        assert record["notes"] == expected["notes"]
        assert json.loads(json.dumps(clinic.history(child).substitutions)) == expected["substitutions"]
    assert {name: list(words) for name, words in school.word_lists.all().items()} == EXPECTED["word_lists"]
    filled = {shelf.shelf: len(shelf.all()) for shelf in school.shelves() if shelf.all()}
    assert filled == {shelf: len(names) for shelf, names in EXPECTED["shelves"].items() if names}
    assert {kind: list(school.media.codes(kind)) for kind in EXPECTED["media"]} == EXPECTED["media"]
    for game_id, expected in EXPECTED["games"].items():
        activity, game, _, _ = school.games.load(game_id)
        assert (len(activity.attempts(game)), activity.summary(game).step) == (expected["attempts"], expected["step"])
        assert set(school.games.names(game_id).values()) == set(expected["players"]) - {None}
        assert school.games.is_private(game_id) == (activity.personal or expected["class"] == "Patients")


def test_the_folder_and_its_backup_open_whole_and_are_the_same(tmp_path):
    old, new = upgraded(tmp_path), School(tmp_path / "new" / "preau.sqlite3")
    assert restore(new, SAMPLE / "backup.zip").lock == "none"
    for school in (old, new):
        assert_whole(school)
    for file in (SAMPLE / "backup.zip", old.copies.all()[0]):
        assert restore(old, file).summary.en == "Everything was here already."
    assert carry(new, old).lines == []
    assert_whole(old)


def test_old_attempts_get_their_exercise_and_what_their_game_tells_of_spelling_and_answer(tmp_path):
    upgraded(tmp_path)
    restore(School(tmp_path / "new" / "preau.sqlite3"), SAMPLE / "backup.zip")
    for folder in ("old", "new"):
        frame = progress.attempts(tmp_path / folder)
        reading = frame[frame["skill"] == "reading"]
        assert Counter(zip(reading["exercise"], reading["spelling"], strict=True)) == {
            ("aloud", "oi"): 13,
            ("aloud", "on"): 10,
            ("aloud", "ou"): 6,
            ("hunt", "ch"): 12,
            ("puzzle", "on"): 10,
            # Two wrong picks differed from the right word by these letters.
            ("puzzle", "p"): 1,
            ("puzzle", "t"): 1,
        }
        picks = reading[(reading["exercise"] != "aloud") & (reading["result"] != "no answer")]
        assert ((picks["answer"] == picks["item"]) == (picks["result"] != "missed")).all()
        assert (frame["exercise"] != "").all()


def test_two_folders_that_were_upgraded_apart_hold_the_same_children(tmp_path):
    school = upgraded(tmp_path)
    home = School(shutil.copytree(SAMPLE / "restored-folder", tmp_path / "home") / "preau.sqlite3")
    before = every_attempt(school)
    carry(home, school)
    carry(school, home)
    assert (everything(home), every_attempt(school)) == (everything(school), before)
    assert_whole(home)


def test_with_no_dates_a_value_beats_a_blank_and_two_values_are_a_conflict(tmp_path):
    school = upgraded(tmp_path, "school", "UPDATE children SET comment = 'Bien', next_step = '' WHERE id = 2")
    home = upgraded(tmp_path, "home", "UPDATE children SET comment = 'Très bien' WHERE id = 2")
    assert carry(home, school).count("conflict") == 1
    carry(school, home)
    for store in (school, home):
        assert store.classes.notes(2)[1:] == ("Très bien", "Revoir le son ch.")
        assert [conflict.lost for conflict in conflicts.pending(store)] == ["Bien"]


def test_a_change_made_since_the_upgrade_beats_the_old_backup_with_no_conflict(tmp_path):
    school = upgraded(tmp_path)
    school.classes.note(2, comment="Corrigé", next_step="")
    assert restore(school, SAMPLE / "backup.zip").lines == []
    assert school.classes.notes(2)[1:] == ("Corrigé", "")


@pytest.mark.parametrize("into_an_empty_folder", [False, True])
def test_the_games_that_trips_had_doubled_count_once(tmp_path, into_an_empty_folder):
    school = School(tmp_path / "new" / "preau.sqlite3") if into_an_empty_folder else upgraded(tmp_path)
    for _ in range(2):
        restore(school, SAMPLE / "backup-after-trips.zip")
        restore(school, SAMPLE / "backup.zip")
        assert len(every_attempt(school)) == EXPECTED["after_trips"]["attempts_without_doubles"]
