import os
import socket
import subprocess
import sys

import pytest

from engine.store.store import Store
from tests.store.filled import contents, fill
from tools.harness import ROOT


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
    assert "3 games" in preau("--restore", file, data=elsewhere)[1]
    assert contents(Store(elsewhere / "preau.sqlite3")) == contents(store)


def test_with_no_terminal_a_password_is_made_up_and_printed(store, tmp_path):
    printed = preau("--set-password", data=tmp_path)[1]
    assert store.password.matches(printed.partition("to write down: ")[2].split()[0])
