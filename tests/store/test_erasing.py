import collections
import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from engine.activity import Attempt
from engine.errors import RefusalError
from engine.reading import library
from engine.school import School
from engine.school.clinic import Clinic
from engine.store import attempts, folder, migrations, records
from engine.store.database import Database
from engine.store.erasing import everywhere, mentions, traces
from engine.store.exchange import entries
from tests.store.test_records import on_disk, played
from tests.store.working import DAYS, Worker, photo

STORED = Path(__file__).parents[1] / "stored"


def others(school, child):
    """Every record but that child's."""
    uid = school.classes.child_uid(child) if child in dict(school.database.rows("SELECT id, 1 FROM children")) else ""
    kept = (*entries.classes(school), *entries.children(school), *entries.items(school), *entries.media(school))
    theirs = [one.id for one in school.games.of_child(child) if one.kind not in school.games.public]
    return {
        "records": {entry.subject: entry.read() for entry in kept if not uid or not entry.subject.endswith(uid)},
        "attempts": school.database.rows("SELECT * FROM attempts WHERE child_id != ? ORDER BY 1, 2", [child]),
        "games": {
            one.id: (one.title, school.games.pieces(one.id)) for one in school.games.all() if one.id not in theirs
        },
    }


def without_plans(seen):
    """A class's last settings say who has extra time."""
    return seen | {"records": {key: value for key, value in seen["records"].items() if not key.startswith("plans/")}}


@pytest.mark.parametrize("seed", range(12))
def test_erasing_a_random_child_changes_no_other_record(tmp_path, clock, seed):
    rng, school = random.Random(seed), School(tmp_path / "preau.sqlite3", clock, "light")
    worker = Worker(school, clock, rng, [])
    worker.begin()
    worker.work(70)
    with school.database.connected() as connection:
        copy = folder.write_copy(connection, school.database.path)
    child, class_id = rng.choice(school.database.rows("SELECT id, class_id FROM children ORDER BY id"))
    before = without_plans(others(school, child))
    everywhere.erase(school, school.copies, [child])
    assert child not in school.classes.children(class_id)
    assert without_plans(others(school, child)) == without_plans(others(School(copy, mode="light"), child)) == before


@pytest.mark.parametrize(
    ("name", "found"),
    [("Mme Le Goff", ["Goff"]), ("Rose", ["Rose"]), ("Le Chat", []), ("Anne-Marie", ["Anne-Marie"])],
)
def test_another_patient_s_note_is_shown_and_never_changed_unasked(store, name, found):
    clinic = Clinic(store)
    leaving, staying = clinic.admit(name), clinic.admit("Noé")
    note = "Le chat rose plaît à Mme Petit.\nVu avec Rose, Goff et Anne-Marie, que sa sœur marie."
    clinic.note(staying, DAYS[0], note)
    store.copies.keep()
    clinic.erase(leaving)
    assert clinic.patient(staying).note_of(DAYS[0]) == note
    assert Clinic(School(store.copies.all()[0], mode="light")).patient(staying).note_of(DAYS[0]) == note
    assert [note[start:end] for one in mentions.pending(store) for start, end in one.spans] == found


@pytest.mark.parametrize("edited_meanwhile", [False, True])
def test_a_name_that_the_user_takes_out_of_a_note_leaves_the_copies_too(store, edited_meanwhile):
    store.classes.create("CP", ["Chlodwig", "Noé"])
    store.classes.note(2, comment="Lit avec chlodwig.")
    store.copies.keep()
    store.erase(1, 1)
    if edited_meanwhile:
        store.classes.note(2, comment="Lit avec •••.")
    (mention,) = mentions.pending(store)
    mentions.decide(store, store.copies, mention, traces.blanked(mention.place.text, mention.spans))
    assert (store.classes.notes(2).comment, mentions.pending(store)) == ("Lit avec •••.", [])
    assert b"chlodwig" not in on_disk(store)


def test_every_name_that_a_child_has_had_goes(store):
    store.classes.create("CP", ["Chlodwig", "Klodvik", "Noé"])
    played(store, 1, "Klodvik", "Chlodwig", title="Klodvik et Ysolde")
    store.merge(1, 2)
    store.classes.rename_child(1, 1, "Ysolde")
    store.classes.rename_child(1, 1, "Tancrède")
    store.erase(1, 1)
    assert [name for name in (b"chlodwig", b"klodvik", b"ysolde", b"tancr") if name in on_disk(store)] == []


def test_a_first_name_in_one_of_our_sentences_is_not_the_child_s(store):
    name, sentence = next(
        (word, sentence)
        for sentence in library.sentences()
        for word in sentence.split()
        if word.istitle() and word.isalpha() and not traces.is_ordinary(word)
    )
    store.classes.create("CP", [name, "Chlodwig"])
    with store.database.transaction() as connection:
        attempts.add(connection, "x", [(0, "2026-01-05", Attempt(2, "reading", "l", "", sentence, "alone", 2))])
    store.erase(1, 1)
    assert store.database.rows("SELECT item FROM attempts") == [(sentence,)]


def test_what_an_interrupted_run_left_is_erased_too(store, tmp_path):
    store.classes.create("CP", ["Chlodwig", "Noé"])
    store.copies.keep()
    (tmp_path / "tmpab12cd").mkdir()
    for name in ("tmpab12cd/copy.sqlite3", "moving.partial", "backups/preau-2026-01-05.partial"):
        shutil.copy(store.copies.all()[0], tmp_path / name)
    store.erase(1, 1)
    assert b"chlodwig" not in on_disk(store)


@pytest.mark.parametrize("fills_meanwhile", [False, True])
def test_on_a_full_disk_erasing_says_so_and_damages_nothing(store, monkeypatch, fills_meanwhile):
    store.classes.create("CP", ["Chlodwig", "Noé"])
    store.copies.keep()
    (copy,) = store.copies.all()
    before = copy.read_bytes()

    def fail(*_):
        raise sqlite3.OperationalError("database or disk is full")

    with monkeypatch.context() as patch:
        if fills_meanwhile:
            patch.setattr(mentions, "note", fail)
        else:
            patch.setattr(shutil, "disk_usage", lambda _: collections.namedtuple("Usage", "free")(0))
        with pytest.raises(RefusalError, match="could not finish"):
            store.erase(1, 1)
    assert (store.copies.all(), copy.read_bytes(), folder.damaged_files(store.database.path)) == ([copy], before, [])
    assert store.classes.children(1)[1] == "Chlodwig"
    store.erase(1, 1)
    assert b"chlodwig" not in on_disk(store)


def test_traces_that_could_not_be_scrubbed_go_at_the_next_chance(store):
    store.classes.create("CP", ["Chlodwig", "Noé"])
    store.database.rows("PRAGMA busy_timeout = 0")
    with closing(sqlite3.connect(store.database.path)) as reader:
        reader.execute("BEGIN").execute("SELECT * FROM children").fetchall()
        with pytest.raises(RefusalError, match="may still hold traces"):
            store.erase(1, 1)
    everywhere.finish_scrubbing(store.database)
    assert b"chlodwig" not in on_disk(store)


def schema(path):
    with closing(sqlite3.connect(path)) as database:
        return migrations.version_of(database), database.execute(
            "SELECT sql FROM sqlite_master ORDER BY name"
        ).fetchall()


@pytest.mark.parametrize("sample", ["1-rich", "2"])
def test_the_copy_from_before_an_upgrade_loses_the_child_and_keeps_its_format(tmp_path, sample):
    school = School(shutil.copytree(STORED / sample / "folder", tmp_path / "data") / "preau.sqlite3")
    (copy,) = school.copies.all()
    before = schema(copy)
    class_id = next(iter(school.classes.all()))
    child = next(iter(school.classes.children(class_id)))
    uid = school.classes.child_uid(child)
    school.erase(class_id, child)
    assert (schema(copy), before[0]) == (before, int(sample[0]))
    assert Database(copy, "copy").rows("SELECT 1 FROM children WHERE uid = ?", [uid]) == []
    reopened = School(Path(shutil.copy(copy, tmp_path / "preau.sqlite3")))
    assert (reopened.damaged(), len(reopened.games.all())) == ([], len(school.games.all()))


def test_deleting_a_photo_blanks_it_where_it_lies_without_writing_the_files_again(store):
    store.media.put("picture", [(f"mot{number}", photo(number) + bytes([number]) * 50_000) for number in range(20)])
    store.copies.keep()
    (copy,) = store.copies.all()
    before = copy.read_bytes()
    records.delete_media(store, store.copies, "picture", ["mot3"])
    after = copy.read_bytes()
    changed = sum(before[at : at + 4096] != after[at : at + 4096] for at in range(0, len(before), 4096))
    assert (len(after), changed < 25, bytes([3]) * 100 in on_disk(store)) == (len(before), True, False)
