"""The data folder on a share, on a failing or full disk, and at rest."""

import errno
import os
import random
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path, PurePosixPath, PureWindowsPath
from types import SimpleNamespace
from urllib.request import urlopen

import psutil
import pytest
from streamlit.testing.v1 import AppTest

from engine import progress
from engine.errors import RefusalError
from engine.school import School
from engine.store import connections, folder, location, migrations
from engine.store.database import Database, Scratch
from engine.store.exchange.restoring import restore
from preau.ui import saved_games, session
from tests.app.test_command import preau
from tests.store.filled import contents, fill
from tools.harness import ROOT, Server

FIRST_RELEASE = Path(__file__).parents[1] / "stored" / "1" / "preau.sqlite3"
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals, mounts, limits or names that Windows lacks")


@pytest.fixture(scope="module")
def filled_bytes(tmp_path_factory):
    school = School(tmp_path_factory.mktemp("filled") / folder.FILE_NAME)
    fill(school)
    school.media.put("picture", [("chat", b"the bytes of a photo")])
    school.database.close()
    return school.database.path.read_bytes()


@pytest.fixture
def path(tmp_path, filled_bytes):
    """A database with one of everything, after a clean stop."""
    return placed(tmp_path / "data", filled_bytes)


def placed(place, data):
    place.mkdir(parents=True)
    (place / folder.FILE_NAME).write_bytes(data)
    return place / folder.FILE_NAME


def flipped(data, offset, bit=0):
    return data[:offset] + bytes([data[offset] ^ 1 << bit]) + data[offset + 1 :]


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def refusal_at_launch(path):
    try:
        Database(path).close()
    except RefusalError as refusal:
        return refusal.code
    return None


def keep_a_copy(path):
    """Gives the copy that is then the latest."""
    school = School(path)
    with closing(school.database):
        school.copies.keep()
    return folder.copies(path)[0]


def logs_in(place):
    return [file.name for file in place.rglob("*") if file.name.endswith(("-wal", "-shm", "-journal"))]


def home_page(monkeypatch, school):
    monkeypatch.setattr(session, "store", lambda: school)
    monkeypatch.setattr(session, "role", lambda: "teacher")
    # Its link needs the app's navigation.
    monkeypatch.setattr(saved_games, "unfinished", lambda: None)
    page = AppTest.from_file(ROOT / "pages" / "home.py", default_timeout=120).run()
    assert not page.exception
    return page


# Network drives and synced folders


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        (PureWindowsPath(r"\\server\share\CP #1\a.db"), "file:////server/share/CP%20%231/a.db"),
        (PureWindowsPath(r"C:\100%\a.db"), "file:///C:/100%25/a.db"),
        (PurePosixPath("/quoi?/a.db"), "file:///quoi%3F/a.db"),
    ],
)
def test_an_address_names_no_host_and_escapes_what_sqlite_would_interpret(file, expected):
    assert connections.uri(file) == expected


@posix
def test_sqlite_opens_the_address_of_a_share(path):
    """Here, two slashes lead to the root, so the first folder stands for the server."""
    share = PureWindowsPath(f"/{path}")
    assert location.is_windows_share(share)
    with closing(sqlite3.connect(f"{connections.uri(share)}?mode=ro", uri=True)) as connection:
        assert connection.execute("SELECT name FROM classes").fetchall() == [("Jeudi",)]


@pytest.mark.parametrize(
    ("place", "expected"), [(r"\\nas\école\CP", True), (r"\\?\UNC\nas\école", True), (r"\\?\C:\CP", False)]
)
def test_a_long_local_path_is_no_share(place, expected):
    assert location.is_windows_share(PureWindowsPath(place)) == expected


@pytest.mark.parametrize("name", [pytest.param("quoi?mode=ro", marks=posix), "CP #1", "100%41 réussi"])
def test_a_folder_works_whatever_its_name(tmp_path, filled_bytes, name):
    path = placed(tmp_path / name, filled_bytes)
    keep_a_copy(path)
    assert progress.attempts(path.parent).equals(progress.attempts(keep_a_copy(path)))
    assert [place.name for place in tmp_path.iterdir()] == [name]


@posix
@pytest.mark.parametrize("file_system", ["nfs4", "cifs", "smbfs", "fuse.sshfs"])
def test_the_nearest_mount_says_whether_a_folder_is_on_the_network(tmp_path, monkeypatch, file_system):
    mounts = {"/": "ext4", tmp_path / "nas": file_system, tmp_path / "nas" / "key": "vfat"}
    listed = [SimpleNamespace(mountpoint=str(place), fstype=kind) for place, kind in mounts.items()]
    monkeypatch.setattr(psutil, "disk_partitions", lambda **_: listed)
    (tmp_path / "link").symlink_to(tmp_path / "nas")
    found = [location.sharing(tmp_path / place) for place in ("nas/CP", "link/CP", "nas/key/CP", "nasales")]
    assert found == ["network", "network", None, None]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("OneDrive - Académie de Lyon", "synced"),
        ("Dropbox (Cabinet)", "synced"),
        ("Mon Drive", "synced"),
        ("Library/Mobile Documents/com~apple~CloudDocs", "synced"),
        ("Nextcloud2", "synced"),
        ("Sorti de Dropbox", None),
        ("Documents", None),
    ],
)
def test_a_synced_folder_is_known_by_its_name(tmp_path, name, expected):
    assert location.sharing(tmp_path / name / "Préau") == expected


def test_a_synced_folder_of_any_name_is_known_by_what_its_service_leaves(tmp_path, monkeypatch):
    (tmp_path / ".dropbox").mkdir()
    (tmp_path / "Nuage").mkdir()
    (tmp_path / "Nuage" / ".sync_0a1b2c3d4e5f.db").touch()
    monkeypatch.setenv("OneDriveCommercial", str(tmp_path / "École"))
    found = [location.sharing(tmp_path / name / "Préau") for name in ("Nuage", "École", "Documents")]
    assert found == ["synced", "synced", None]


def test_a_synced_folder_has_no_log_and_gets_one_back_once_it_is_local(tmp_path, path):
    before = contents(local := School(path))
    assert local.database.rows("PRAGMA journal_mode") == [("wal",)]
    local.database.close()
    synced = School(path.parent.rename(tmp_path / "Dropbox") / path.name)
    assert (synced.database.rows("PRAGMA journal_mode"), contents(synced)) == ([("delete",)], before)
    synced.word_lists.put("Lundi", ("chat",))
    synced.copies.keep()
    assert (logs_in(tmp_path), len(synced.copies.all())) == ([], 1)
    synced.database.close()
    (tmp_path / "Dropbox").rename(path.parent)
    with closing(Database(path)) as database:
        assert database.rows("PRAGMA journal_mode") == [("wal",)]


def test_the_home_page_and_the_terminal_warn_of_a_shared_folder_only(tmp_path, monkeypatch, store):
    assert not home_page(monkeypatch, store).warning
    synced = School(tmp_path / "OneDrive" / folder.FILE_NAME)
    (warning,) = home_page(monkeypatch, synced).warning
    assert "jamais depuis deux ordinateurs à la fois" in warning.value
    synced.database.close()
    assert "two computers at once" in preau("--remove-lock", data=tmp_path / "OneDrive")[1]
    assert "two computers at once" not in preau("--remove-lock", data=tmp_path)[1]


# Damage


def test_no_flipped_bit_of_the_header_gets_a_wrong_reason(tmp_path, filled_bytes):
    reasons = {}
    for offset in range(100):
        for bit in range(8):
            path = placed(tmp_path / "data", data := flipped(filled_bytes, offset, bit))
            reasons[offset, bit] = reason = refusal_at_launch(path)
            if reason == "newer_version":
                assert int.from_bytes(data[60:64]) - migrations.VERSION in (1, 2)
            if reason:
                assert path.read_bytes() == data
            shutil.rmtree(path.parent)
    assert set(reasons.values()) <= {None, "store_damaged", "newer_version"}
    magic, journal_kinds, version, application_id = range(16), (18, 19), (60, 61, 62), range(68, 72)
    for offset in (*magic, *journal_kinds, *version, *application_id):
        assert {reasons[offset, bit] for bit in range(8)} == {"store_damaged"}
    assert None not in {reasons[63, bit] for bit in range(8)}


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("PRAGMA application_id = 7", "store_foreign"),
        ("PRAGMA application_id = 0", "store_foreign"),
        (f"PRAGMA application_id = {migrations.APPLICATION_ID ^ 1}; DROP TABLE items", "store_foreign"),
        ("PRAGMA user_version = 99", "newer_version"),
        (f"PRAGMA user_version = {migrations.VERSION + 1}", "newer_version"),
        (f"PRAGMA user_version = {migrations.VERSION + 2}", "newer_version"),
        (f"PRAGMA user_version = {migrations.VERSION + 64}; CREATE TABLE later (a)", "newer_version"),
        (f"PRAGMA user_version = {migrations.VERSION + 64}", "store_damaged"),
        ("PRAGMA user_version = 1", "store_damaged"),
        ("ALTER TABLE children RENAME place TO plage", "store_damaged"),
        ("ALTER TABLE children ADD extra", None),
    ],
)
def test_the_header_and_the_tables_together_give_the_reason(path, script, reason):
    run_sql(path, script)
    assert refusal_at_launch(path) == reason


@pytest.mark.parametrize("offset", [18, 47, 60, 70])
def test_a_damaged_header_of_an_older_format_is_damage_too(tmp_path, offset):
    path = placed(tmp_path / "data", flipped(FIRST_RELEASE.read_bytes(), offset, bit=3))
    assert refusal_at_launch(path) == "store_damaged"


def readable_records(copy):
    with closing(Scratch(copy)) as scratch:
        school, found = School(scratch), set()
        assert scratch.rows("PRAGMA integrity_check") == [("ok",)]
        for saved in school.games.all():
            with suppress(RefusalError):
                school.games.load(saved.id)
                found.add(saved.id)
        found |= {(shelf.shelf, name) for shelf in school.shelves() for name in shelf.all()}
        return found | set(school.classes.children(1)) | set(scratch.rows("SELECT body FROM media"))


def test_whichever_bit_flips_a_copy_still_holds_every_record(tmp_path, path, filled_bytes):
    good = keep_a_copy(path)
    everything, outcomes = readable_records(good), []
    draw, used = random.Random(5), [offset for offset, byte in enumerate(filled_bytes) if byte]
    for offset in draw.sample(range(100), 10) + draw.sample(used, 140):
        trial = placed(tmp_path / f"flip-{offset}", flipped(filled_bytes, offset, draw.randrange(8)))
        shutil.copytree(good.parent, trial.parent / "backups")
        try:
            keep_a_copy(trial)
            outcomes.append(len(folder.copies(trial)))
        except RefusalError as refusal:
            outcomes.append(refusal.code)
        assert readable_records(folder.copies(trial)[-1]) == everything, offset
        shutil.rmtree(trial.parent)
    assert {"store_damaged", "store_found_damaged", 1, 2} <= set(outcomes)


def spoil_an_index(path):
    """Only a full check sees that an index and its table disagree."""
    data = path.read_bytes()
    path.write_bytes(flipped(data, data.index(b"picturechat")))


@pytest.mark.parametrize(
    "spoil",
    [
        spoil_an_index,
        lambda path: run_sql(path, "UPDATE children SET class_id = 9 WHERE id = 1"),
        lambda path: run_sql(path, "UPDATE children SET comment = CAST(x'4cc361' AS TEXT) WHERE id = 1"),
    ],
    ids=["index", "link", "text"],
)
def test_damage_that_a_copy_reveals_is_shown_then_set_aside_at_the_next_launch(path, monkeypatch, spoil):
    good = keep_a_copy(path)
    kept, before = good.read_bytes(), progress.attempts(path)
    spoil(path)
    school = School(path)
    assert not home_page(monkeypatch, school).error
    with pytest.raises(RefusalError, match="database is damaged"):
        school.copies.keep()
    assert [file.read_bytes() for file in good.parent.iterdir()] == [kept]
    assert "est abîmée" in home_page(monkeypatch, school).error[0].value
    school.database.close()

    school = School.recovering(path)
    assert (school.copies.is_lost, len(folder.damaged_files(path))) == (True, 1)
    restore(school, good)
    assert (len(before), progress.attempts(path).equals(before)) == (3, True)
    assert (school.database.is_damaged, folder.damage_note(path).exists()) == (False, False)
    school.database.close()


def test_damage_that_a_query_meets_is_noted_and_a_false_alarm_costs_nothing(path, filled_bytes):
    with closing(Database(path)) as database:
        path.write_bytes(filled_bytes[:4096] + bytes(len(filled_bytes) - 4096))
        with pytest.raises(RefusalError, match="damaged: quit Préau and start it again"):
            database.rows("SELECT * FROM games")
        assert (database.is_damaged, folder.damage_note(path).exists()) == (True, True)
    path.write_bytes(filled_bytes)
    assert (refusal_at_launch(path), folder.damage_note(path).exists()) == (None, False)


@pytest.mark.parametrize(
    "script",
    [
        "UPDATE items SET body = replace(body, '[', 'Z') WHERE shelf = 'word-lists'",
        "UPDATE games SET document = replace(document, 'setup', 'setuq')",
        "UPDATE actions SET body = substr(body, 2) WHERE n = 0",
        "UPDATE media SET body = CAST('the bytes of a photn' AS BLOB)",
    ],
)
def test_the_last_copy_in_which_a_record_could_be_read_outlives_the_rotation(path, script):
    good = keep_a_copy(path)
    kept = good.read_bytes()
    good.rename(good.with_name("preau-2020-01-01.sqlite3"))
    run_sql(path, script)
    for day in range(2, 9):
        keep_a_copy(path).rename(good.with_name(f"preau-2020-01-0{day}.sqlite3"))
    *daily, oldest = folder.copies(path)
    assert (len(daily), oldest.name, oldest.read_bytes()) == (5, "preau-2020-01-01-before-damage-1.sqlite3", kept)


def test_ordinary_work_keeps_no_extra_copy(path):
    keep_a_copy(path)
    school = School(path)
    school.word_lists.put("Jeudi", ("chien",))
    school.media.put("picture", [("chat", b"another photo")])
    school.games.delete(school.games.all()[0].id)
    school.database.write("UPDATE games SET document = CAST(document || ' ' AS BLOB)")
    school.copies.keep()
    assert (len(school.copies.all()), logs_in(path.parent / "backups")) == (1, [])
    school.database.close()


def test_a_damaged_copy_gives_way_to_a_good_one(path):
    keep_a_copy(path).write_bytes(b"not a database")
    assert [keep_a_copy(path)] == folder.copies(path)
    assert progress.attempts(folder.copies(path)[0]).equals(progress.attempts(path))


# A full disk

LAUNCH_WITH_NO_ROOM = """
import resource, shutil, signal, sys, types
from pathlib import Path
from engine.errors import RefusalError
from engine.store.database import open_or_set_aside
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
shutil.disk_usage = lambda _: types.SimpleNamespace(free=0)
try:
    open_or_set_aside(Path(sys.argv[1]))
except RefusalError as refusal:
    print(refusal.code)
"""


@posix
@pytest.mark.parametrize("state", ["new", "current", "older"])
def test_a_launch_on_a_full_disk_says_so_and_harms_nothing(tmp_path, filled_bytes, state):
    data = {"new": b"", "current": filled_bytes, "older": FIRST_RELEASE.read_bytes()}[state]
    path = placed(tmp_path / "data", data)
    run = subprocess.run([sys.executable, "-B", "-c", LAUNCH_WITH_NO_ROOM, path], cwd=ROOT, capture_output=True)
    assert (run.stdout, path.read_bytes(), refusal_at_launch(path)) == (b"disk_full\n", data, None)


@pytest.mark.parametrize(("number", "words"), [(errno.ENOSPC, "disk is full"), (errno.EACCES, "cannot write to the")])
def test_a_folder_that_cannot_be_made_gets_its_own_reason(tmp_path, monkeypatch, number, words):
    def refuse(*_, **__):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(Path, "mkdir", refuse)
    with pytest.raises(RefusalError, match=words):
        Database(tmp_path / "data" / folder.FILE_NAME)


# What is left in the folder

RUNNING = """
import sys
from pathlib import Path
from engine.store.database import Database
database = Database(Path(sys.argv[1]))
database.settle = lambda: None
database.write("UPDATE classes SET name = 'Vendredi'")
with database.transaction() as connection:
    if sys.argv[2] == "mid-write":
        connection.execute("PRAGMA cache_size = 1")
        connection.execute("UPDATE classes SET name = 'Jamais'")
        connection.execute("UPDATE media SET body = zeroblob(1000000)")
    print(flush=True)
    sys.stdin.read()
"""


def running(path, moment="after a write"):
    """It renames the class, and holds the database open."""
    command = [sys.executable, "-c", RUNNING, path, moment]
    process = subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    assert process.stdout.readline()
    return process


def classes_read_leaving_no_trace(place):
    def snapshot():
        files = {file.name: (file.stat().st_mtime_ns, file.read_bytes()) for file in place.iterdir()}
        return place.stat().st_mtime_ns, files

    before = snapshot()
    frame = progress.attempts(place)
    assert snapshot() == before
    return set(frame["class"])


@pytest.mark.parametrize("read_only", [False, True])
def test_attempts_changes_nothing_in_a_folder_at_rest(path, read_only):
    if read_only:
        path.chmod(0o444)
        path.parent.chmod(0o555)
    assert classes_read_leaving_no_trace(path.parent) == {"Jeudi"}


@posix
@pytest.mark.parametrize("name", ["local", "Dropbox"])
def test_attempts_sees_the_latest_work_of_a_running_app_and_changes_nothing(tmp_path, filled_bytes, name):
    path = placed(tmp_path / name, filled_bytes)
    with running(path):
        assert classes_read_leaving_no_trace(path.parent) == {"Vendredi"}


@pytest.mark.parametrize(
    ("name", "lost", "left"),
    [("local", "", ["-shm", "-wal"]), ("local", "-shm", ["-wal"]), ("Dropbox", "", ["-journal"])],
)
def test_attempts_reads_what_a_killed_run_committed_and_changes_nothing(tmp_path, filled_bytes, name, lost, left):
    path = placed(tmp_path / name, filled_bytes)
    with running(path, "mid-write") as process:
        process.kill()
    if lost:
        Path(f"{path}{lost}").unlink()
    assert sorted(logs_in(path.parent)) == [path.name + suffix for suffix in left]
    assert classes_read_leaving_no_trace(path.parent) == {"Vendredi"}


def test_a_log_that_a_killed_run_left_is_taken_in_when_the_folder_becomes_synced(tmp_path, path):
    with running(path) as process:
        process.kill()
    with closing(Database(path.parent.rename(tmp_path / "Dropbox") / path.name)) as database:
        assert (database.rows("SELECT name FROM classes"), logs_in(tmp_path)) == ([("Vendredi",)], [])


@posix
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_server_that_is_stopped_leaves_no_log(path, stop):
    server = Server(path.parent)
    # It listens a moment before it has started, and answers only once it has.
    urlopen(server.url).close()
    server.process.send_signal(getattr(signal, stop))
    server.process.wait(120)
    assert (logs_in(path.parent), len(folder.copies(path))) == ([], 1)


def test_a_backup_and_a_restore_leave_no_log_even_when_refused(tmp_path, path):
    Database(tmp_path / "empty" / folder.FILE_NAME).close()
    for option, file, place, status in [
        ("--backup", "a.zip", "data", 0),
        ("--backup", "b.zip", "empty", 1),
        ("--restore", "a.zip", "elsewhere", 0),
        ("--restore", "missing.zip", "data", 1),
    ]:
        assert (preau(option, tmp_path / file, data=tmp_path / place)[0], logs_in(tmp_path)) == (status, [])
