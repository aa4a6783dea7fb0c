import datetime
import shutil
import sqlite3
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from engine.errors import RefusalError
from engine.progress import queries
from engine.school import School
from engine.store import folder
from engine.store.exchange import backups
from engine.store.exchange.restoring import restore
from tests.conftest import press
from tests.store.filled import contents, fill
from tests.tictacboum.playing import lit
from tools.harness import ROOT

STORED = Path(__file__).parents[1] / "stored"
WRITER = """
import resource, signal, sys
from pathlib import Path
from engine.errors import RefusalError
from engine.school import School
from tests.conftest import press
live = School(Path(sys.argv[1])).live.open(sys.argv[2])
press(live, "resume")
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[3]),) * 2)
try:
    while True:
        press(live, "good")
        print(len(live.now().state.tries), flush=True)
except RefusalError as refusal:
    print(refusal.code, len(live.now().state.tries))
"""
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and resource limits")


def writer(store, game_id, room_on_disk=2**40):
    command = [sys.executable, "-c", WRITER, str(store.database.path), game_id, str(room_on_disk)]
    return subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True)


def saved_attempts(store, game_id):
    reopened = School(store.database.path)
    assert reopened.database.rows("PRAGMA integrity_check") == [("ok",)]
    count = len(reopened.live.open(game_id).now().state.tries)
    assert queries.measure(reopened.database, [1, 2, 3], None).overall.attempts == count
    return count


@posix
def test_kill_9_in_the_middle_of_writes_loses_nothing_acknowledged(store):
    game_id = store.games.add(lit(bomb="none"), store.classes.create("CP", ["Léa", "Noé", "Zoé"]))
    for presses in (1, 7, 30, 55):
        with writer(store, game_id) as process:
            lines = [process.stdout.readline() for _ in range(presses)]
            process.kill()
            acknowledged = int([*lines, *process.stdout][-1])
        assert saved_attempts(store, game_id) - acknowledged in (0, 1)


@posix
def test_when_the_disk_takes_no_more_the_save_fails_aloud_and_the_rest_is_kept(store):
    game_id = store.games.add(lit(bomb="none"), store.classes.create("CP", ["Léa", "Noé", "Zoé"]))
    with writer(store, game_id, room_on_disk=600_000) as process:
        *acknowledged, failure = process.stdout.read().splitlines()
    assert failure == f"store_failed {acknowledged[-1]}"
    assert saved_attempts(store, game_id) == int(acknowledged[-1])


@pytest.mark.parametrize(
    ("statement", "cause"),
    [("PRAGMA user_version = 99", "newer"), ("PRAGMA application_id = 7", "not a Préau database"), (None, "damaged")],
)
def test_a_newer_or_damaged_database_is_refused_unchanged(tmp_path, statement, cause):
    path = Path(shutil.copy(STORED / "1" / "preau.sqlite3", tmp_path))
    if statement:
        connection = sqlite3.connect(path)
        connection.execute(statement)
        connection.close()
    else:
        path.write_bytes(path.read_bytes()[:5000])
    before = path.read_bytes()
    with pytest.raises(RefusalError, match=cause):
        School(path)
    assert path.read_bytes() == before


def test_the_database_file_alone_is_whole_soon_after_a_write(store, tmp_path):
    fill(store)
    for timer in threading.enumerate():
        if isinstance(timer, threading.Timer):
            timer.join()
    (tmp_path / "key").mkdir()
    # Closing a file in this process would drop SQLite's locks on it.
    subprocess.run(
        [sys.executable, "-c", "import shutil, sys; shutil.copy(*sys.argv[1:])", store.database.path, tmp_path / "key"]
    )
    assert contents(School(tmp_path / "key" / "preau.sqlite3")) == contents(store)


@posix
@pytest.mark.parametrize("replaced", [False, True])
def test_when_the_folder_goes_a_save_is_refused_and_a_backup_still_holds_everything(tmp_path, store, replaced):
    school = School(tmp_path / "data" / "preau.sqlite3")
    game_id, _ = fill(school)
    live, before = school.live.open(game_id), contents(school)
    shutil.rmtree(tmp_path / "data")
    if replaced:
        School(school.database.path)
    for save in (lambda: press(live, "resume"), lambda: school.word_lists.save("Lundi", ("chat",))):
        with pytest.raises(RefusalError, match="deleted or replaced"):
            save()
    restore(store, backups.back_up(school).data)
    assert contents(store) == before


def test_a_backup_does_not_wait_for_another_program_s_write(store):
    fill(store)
    with store.database.transaction():
        store.classes.create("CE1", ["Tom"])
        assert backups.back_up(School(store.database.path)).left_out == []


def test_a_column_that_is_added_or_lacking_is_no_disk_fault(store):
    store.database.write("ALTER TABLE games ADD COLUMN extra TEXT")
    store.database.write("ALTER TABLE items ADD COLUMN extra TEXT")
    fill(store)
    store.database.write("DROP TABLE players")
    with pytest.raises(RefusalError, match="expected tables"):
        store.games.add(lit())


@pytest.mark.parametrize(
    "spoil",
    [lambda data: data[:5000], lambda data: data[:-4096], lambda data: data[:9000] + bytes(30_000) + data[39_000:]],
)
def test_a_damaged_database_is_set_aside_and_the_latest_automatic_backup_brings_all_back(store, spoil):
    fill(store)
    before, path = contents(store), store.database.path
    store.copies.keep()
    store.database.close()
    for _ in range(2):
        path.write_bytes(damaged := spoil(path.read_bytes()))
        school = School.recovering(path)
        assert (school.copies.is_lost, folder.damaged_files(path)[-1].read_bytes()) == (True, damaged)
        school.word_lists.put("Lundi", ("chat",))
        school.copies.keep()
        school.word_lists.delete("Lundi")
        restore(school, school.copies.all()[0])
        assert (school.copies.is_lost, contents(school)) == (False, before)
        school.database.close()
    assert len(folder.damaged_files(path)) == 2


def test_five_dated_copies_are_kept_and_erasing_reaches_them_all(tmp_path):
    path = Path(shutil.copy(STORED / "1" / "preau.sqlite3", tmp_path))
    school = School(path)
    for day in range(1, 8):
        school.word_lists.put(f"Liste de Zoé {day}", ("Zoé", "chat"))
        school.copies.keep()
        (today,) = tmp_path.glob(f"backups/*{datetime.date.today()}.sqlite3")
        today.rename(today.with_name(f"preau-2020-01-0{day}.sqlite3"))
    assert [folder.day_of(copy)[-2:] for copy in school.copies.all()[1:]] == ["07", "06", "05", "04", "03"]
    school.copies.all()[-1].write_bytes(b"Zo\xc3\xa9, in a copy that is damaged")
    school.erase(1, 3)
    assert len(folder.damaged_files(path)) == 1
    for copy in school.copies.all():
        assert ("Zoé".encode() in copy.read_bytes(), "Noé".encode() in copy.read_bytes()) == (False, True)
