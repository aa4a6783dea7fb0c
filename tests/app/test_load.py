import os
import pickle
import threading
import time
from functools import partial

import psutil
import pytest

from engine import notmyturn
from engine.deferred import once
from preau import access, worker


def test_threads_that_ask_together_load_once():
    loads, together = [], threading.Barrier(8)

    @once
    def load():
        loads.append(1)
        time.sleep(0.05)

    threads = [threading.Thread(target=lambda: (together.wait(), load())) for _ in range(8)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert loads == [1]


def test_the_solver_does_not_count_time_that_went_to_others(monkeypatch):
    hours = iter(range(0, 10**12, 3600))
    for clock in ("monotonic", "perf_counter", "time"):
        monkeypatch.setattr(time, clock, lambda: next(hours))
    assert notmyturn.solve(notmyturn.new_game(1)).status == "won"


def test_the_worker_answers_from_another_process_and_outlives_a_crash():
    assert worker.submit(os.getpid).result() != os.getpid()
    with pytest.raises(ValueError, match="cut short"):
        worker.submit(partial(os._exit, 1)).result()
    with pytest.raises(ValueError, match="aim"):
        worker.submit(partial(notmyturn.solve, notmyturn.new_game(1), "x")).result()
    assert worker.submit(partial(notmyturn.solve, notmyturn.new_game(1))).result().game.outcome == "won"


def test_a_refusal_can_be_pickled():
    with pytest.raises(ValueError, match="99") as raised:
        notmyturn.new_game(1).play("move 99")
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (type(copy), str(copy), copy.phrase) == (raised.type, str(raised.value), raised.value.phrase)


def test_guests_hold_no_file_open(tmp_path, monkeypatch):
    monkeypatch.setenv("PREAU_DATA", str(tmp_path))
    guests = [access.guest_store(access.new_guest_id()) for _ in range(20)]
    assert all(guest.games.all() == [] for guest in guests)
    assert [file for file in psutil.Process().open_files() if str(tmp_path) in file.path] == []
