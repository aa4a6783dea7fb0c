import os
import shutil
import signal
import socket
import subprocess
import sys

import pytest

from engine.school import School
from tests.store.filled import contents, fill
from tests.tictacboum.playing import game
from tools.harness import ROOT, Server
from tools.tablet_client import TabletClient


def preau(*options, data):
    """In an ASCII locale."""
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "preau", "--no-browser", "--data", str(data), *map(str, options)]
    run = subprocess.run(
        command, cwd=ROOT, env=os.environ | ascii_only, capture_output=True, timeout=120, stdin=subprocess.DEVNULL
    )
    output = (run.stdout + run.stderr).decode(errors="replace")
    assert "Traceback" not in output
    return run.returncode, output


def test_help_and_version(tmp_path):
    assert "--class" in preau("--help", data=tmp_path)[1]
    assert preau("--version", data=tmp_path) == (0, "preau 0.1.0\n")


def test_a_busy_port_gets_a_plain_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        status, output = preau("--port", busy.getsockname()[1], data=tmp_path)
    assert (status, "already in use" in output) == (1, True)


@pytest.mark.parametrize("obstacle", ["file", "folder"])
def test_a_data_folder_that_cannot_be_written_gets_a_plain_message(tmp_path, obstacle):
    """Permissions do not stop root, so something else is put in the way."""
    data = tmp_path / "data"
    data.write_text("") if obstacle == "file" else (data / "preau.sqlite3").mkdir(parents=True)
    status, output = preau(data=data)
    assert (status, "cannot write to the folder" in output) == (1, True)


def test_back_up_and_restore(store, tmp_path):
    fill(store)
    file, elsewhere = tmp_path / "sauvegarde de l'école.zip", tmp_path / "autre école"
    assert preau("--backup", file, data=tmp_path)[0] == 0
    assert "exists already" in preau("--backup", file, data=tmp_path)[1]
    assert preau("--restore", file, data=elsewhere)[1].count("Added: Game of Tic Tac Boum") == 2
    assert contents(School(elsewhere / "preau.sqlite3")) == contents(store)


def test_with_no_terminal_a_password_is_made_up_and_printed(store, tmp_path):
    printed = preau("--set-password", data=tmp_path)[1]
    assert store.password.matches(printed.partition("to write down: ")[2].split()[0])


def test_there_is_no_backup_of_nothing(store, tmp_path):
    for folder in (tmp_path, tmp_path / "mistyped"):
        status, output = preau("--backup", tmp_path / "a.zip", data=folder)
        assert (status, "nothing to back up" in output) == (1, True)
    assert not (tmp_path / "a.zip").exists()
    assert not (tmp_path / "mistyped").exists()


def test_a_restore_works_on_a_truncated_database_which_is_set_aside(store, tmp_path):
    fill(store)
    before = contents(store)
    preau("--backup", tmp_path / "a.zip", data=tmp_path)
    store.database.close()
    os.truncate(store.database.path, 9000)
    assert "is damaged" in preau("--backup", tmp_path / "b.zip", data=tmp_path)[1]
    assert "set aside" in preau("--restore", tmp_path / "a.zip", data=tmp_path)[1]
    assert contents(School(store.database.path)) == before
    assert [path.stat().st_size for path in tmp_path.glob("damaged-*.sqlite3")] == [9000]


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_however_the_server_is_stopped_its_one_file_is_whole_and_so_is_its_automatic_backup(tmp_path, stop):
    school = School(tmp_path / "data" / "preau.sqlite3")
    game_id = school.games.add(game(), school.classes.create("CP", ["Léa", "Noé", "Zoé"]))
    school.database.close()
    server = Server(tmp_path / "data")
    board = TabletClient(server, path="board", game=game_id)
    board.play("light")
    board.play("good")
    server.process.send_signal(getattr(signal, stop))
    server.process.wait(60)
    for path in (school.database.path, *school.copies.all()[:1]):
        copy = School(shutil.copy(path, tmp_path / f"{path.stem}-copy.sqlite3"))
        assert len(copy.games.load(game_id).game.state.tries) == 1
    assert len(school.copies.all()) == 1
