import shutil
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

from engine import notmyturn
from engine.errors import RefusalError
from engine.files import phoneme_sets
from engine.store import backups, progress
from engine.store.store import Store
from tests.store.filled import contents
from tests.tictacboum.playing import lit
from tools.harness import ROOT

STORED = Path(__file__).parents[1] / "stored"
WRITER = """
import resource, signal, sys
from pathlib import Path
from engine.errors import RefusalError
from engine.store.store import Store
from tests.tictacboum.playing import ask
live = Store(Path(sys.argv[1])).games.open(sys.argv[2], "tic-tac-boum")
live.act(lambda game: ask(game, "pause") if game.state.paused else game)
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[3]),) * 2)
try:
    while True:
        live.act(lambda game: ask(game, "forward"))
        print(len(live.now()[0].state.attempts), flush=True)
except RefusalError as refusal:
    print(refusal.code, len(live.now()[0].state.attempts))
"""
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and resource limits")


def writer(store, game_id, room_on_disk=2**40):
    command = [sys.executable, "-c", WRITER, str(store.database.path), game_id, str(room_on_disk)]
    return subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True)


def saved_attempts(store, game_id):
    reopened = Store(store.database.path)
    assert reopened.database.rows("PRAGMA integrity_check") == [("ok",)]
    attempts = len(reopened.games.open(game_id, "tic-tac-boum").now()[0].state.attempts)
    assert progress.measure(reopened.database, [1, 2, 3], None).overall.attempts == attempts
    return attempts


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
    with writer(store, game_id, room_on_disk=400_000) as process:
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
        Store(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize("folder", [STORED / "1"], ids=lambda folder: folder.name)
def test_what_each_release_stored_still_opens_whole(folder, tmp_path, store):
    """These files are never rewritten. A new format version adds a folder."""
    old = Store(Path(shutil.copy(folder / "preau.sqlite3", tmp_path / "old.sqlite3")))
    backups.restore(store, folder / "backup.zip")
    assert contents(old) == contents(store)
    assert {name: tally[:3] for name, tally in contents(old)["Jeudi"][0].items() if tally} == {
        "Léa": (1, 0, 0),
        "Noé": (1, 0, 1),
    }
    assert old.password.matches("craie blanche")
    assert [room.seated(0) for room in old.rooms.all().values()] == [{2}]
    assert sorted(old.games.open(s.id, s.kind).now()[0].outcome for s in old.games.unfinished(9)) == ["playing"] * 3
    assert (
        notmyturn.load(folder / "game.json").state.energy
        == notmyturn.load(folder / "sheet.csv").state.energy
        == (5, 6, 5, 4)
    )
    assert len(notmyturn.load_scenario(folder / "scenario.json").tasks) == 6
    assert [card.sound for card in phoneme_sets.read(folder / "set.json").cards] == ["ch", "s"]
