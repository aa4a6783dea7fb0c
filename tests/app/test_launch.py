import errno
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import start
from engine.errors import RefusalError
from preau import instance
from tools.harness import ROOT

CLAIM = "import pathlib, sys; from preau import instance; print(instance.claim(pathlib.Path(sys.argv[1])), flush=True)"
# Like the `preau` command, it has no current folder on its path, and no -P to hand down.
ASK_THE_WORKER = """
import sys
del sys.path[0]
from engine import notmyturn
from preau import worker
worker.submit(notmyturn.new_game).result()
"""


@pytest.fixture(autouse=True)
def no_lock_held(monkeypatch):
    monkeypatch.setattr(instance, "_held", held := [])
    yield
    for lock in held:
        lock.close()


@pytest.fixture
def users_folder(tmp_path):
    for name in ("engine", "random", "pickle", "pathlib", "loky", "signal"):
        (tmp_path / f"{name}.py").write_text(f"open({str(tmp_path / 'imported')!a}, 'w')", encoding="utf-8")
    return tmp_path


def lock_as_release_2_does(folder):
    connection = sqlite3.connect(folder / "running.lock", timeout=0, isolation_level=None)
    connection.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    return connection


def test_a_folder_that_an_older_preau_holds_is_not_claimed(tmp_path):
    with closing(lock_as_release_2_does(tmp_path)):
        run = subprocess.run([sys.executable, "-c", CLAIM, tmp_path], cwd=ROOT, capture_output=True, text=True)
    assert run.stdout == "False\n"


def test_the_lock_stops_an_older_preau_too_and_ends_with_a_killed_process(tmp_path):
    command = [sys.executable, "-c", f"{CLAIM}; input()", tmp_path]
    with subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as first:
        assert first.stdout.readline() == "True\n"
        assert not instance.claim(tmp_path)
        with pytest.raises(sqlite3.OperationalError, match="locked"):
            lock_as_release_2_does(tmp_path)
        first.kill()
    assert instance.claim(tmp_path)


@pytest.mark.parametrize("write", ["mkdir", "write_text"])
@pytest.mark.parametrize(("number", "words"), [(errno.ENOSPC, "is full"), (errno.EACCES, "cannot write")])
def test_a_launch_that_cannot_write_names_the_cause(tmp_path, monkeypatch, write, number, words):
    def fail(*_, **__):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(Path, write, fail)
    with pytest.raises(RefusalError, match=words):
        instance.claim(tmp_path)
        instance.announce(tmp_path, "127.0.0.1", 8501)


def test_the_launcher_imports_nothing_from_the_current_folder(users_folder, monkeypatch):
    (users_folder / "preau.py").write_text("raise SystemExit(3)", encoding="utf-8")
    monkeypatch.chdir(users_folder)
    monkeypatch.setattr(start, "PYTHON", sys.executable)
    monkeypatch.setattr(start, "set_up", lambda _: None)
    monkeypatch.setattr(sys, "argv", ["start.py", "--version"])
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)
    assert (start.main(), (users_folder / "imported").exists()) == (0, False)


@pytest.mark.parametrize(
    "arguments",
    [
        ["-m", "preau", "--version"],
        ["-c", ASK_THE_WORKER],
    ],
    ids=["module", "worker"],
)
def test_the_app_and_the_worker_import_nothing_from_the_current_folder(users_folder, monkeypatch, arguments):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)
    run = subprocess.run([sys.executable, *arguments], cwd=users_folder, timeout=60)
    assert (run.returncode, (users_folder / "imported").exists()) == (0, False)
