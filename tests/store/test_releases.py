"""The files of tests/stored are never rewritten. A new format version adds a folder."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from engine import notmyturn
from engine.files import phoneme_sets
from engine.progress import queries
from engine.progress.export import export_rows
from engine.school import School
from engine.store import migrations
from engine.store.exchange import backups, restoring
from engine.store.exchange.restoring import restore
from engine.tictacboum import bomb, rules
from preau.classroom.tablet import Tablet
from tests.store.filled import contents
from tests.store.working import every_attempt
from tools.harness import ROOT

STORED = Path(__file__).parents[1] / "stored"
RICH = sorted(STORED.glob("*-rich"))
KILLED = """
import os, sqlite3, sys
from pathlib import Path
from engine.school import School
left, connect = int(sys.argv[2]), sqlite3.connect
def count(statement):
    global left
    if not (left := left - 1):
        os._exit(9)
def counted(*arguments, **settings):
    connection = connect(*arguments, **settings)
    if "mode=rwc" in str(arguments[0]) or "mode=rw" in str(arguments[0]) and left < int(sys.argv[2]):
        connection.set_trace_callback(count)
    return connection
sqlite3.connect = counted
School(Path(sys.argv[1]))
"""


def unpacked(sample, tmp_path):
    return shutil.copytree(sample / "folder", tmp_path / "old") / "preau.sqlite3"


def results(game):
    if hasattr(game, "draft"):
        gauges = [state.energy for state in game.game.states]
        facts = {
            "gauges": gauges,
            "bots": game.options.bots,
            "origin": game.options.origin,
            "decided": game.draft.decided,
        }
    else:
        facts = {
            "scores": rules.scores(game.setup, game.state),
            "winners": rules.winners(game.setup, game.state),
            "words": [finished.words for finished in game.state.rounds],
            "explosions": sum(finished.exploded for finished in game.state.rounds),
            "phase": game.state.phase,
        }
    return json.loads(json.dumps(facts | {"outcome": game.outcome}))


def progress(school, class_id):
    every = export_rows(queries.figures(school.database, school.classes.children(class_id), None), "en")
    header, *body = every
    assert {tuple(row[10:13]) for row in body} <= {("Finding words", 0, None)}
    rows = [row[:10] for row in (header, *body)]
    return sorted([str(cell) for cell in row] for row in list(rows)[1:])


def expected_progress(sample):
    """The release that wrote the sample gave a percentage on any number of attempts. It now takes five."""
    by_class = json.loads((sample / "expected.json").read_text(encoding="utf-8"))["progress"]
    attempts, percentage = 4, 8
    for rows in by_class.values():
        for row in rows:
            if int(row[attempts]) < 5:
                row[percentage] = "None"
    return by_class


def assert_whole(school, sample):
    expected = json.loads((sample / "expected.json").read_text(encoding="utf-8"))
    assert {saved.id: results(school.games.load(saved.id).game) for saved in school.games.all()} == expected["games"]
    assert {name: progress(school, key) for key, name in school.classes.all().items()} == expected_progress(sample)
    assert (school.display().font, school.tic_tac_boum.last_plan().teams, school.damaged()) == ("OpenDyslexic", 2, [])
    return expected


@pytest.mark.parametrize("sample", RICH, ids=lambda sample: sample.name)
def test_a_folder_and_its_backup_open_whole_whatever_the_rules_numbers_are_now(sample, tmp_path, store, monkeypatch):
    for name, value in (("GRACE_SECONDS", 9), ("EXTRA_TIME", 3), ("BOMB_CARDS", 2)):
        monkeypatch.setattr(bomb, name, value)
    school = School(unpacked(sample, tmp_path))
    expected = assert_whole(school, sample)
    restore(store, sample / "backup.zip")
    assert_whole(store, sample)
    restore(again := School(tmp_path / "again" / "preau.sqlite3"), backups.back_up(school).data)
    assert_whole(again, sample)
    assert restore(school, sample / "backup.zip").summary.en == "Everything was here already."
    assert school.password.matches("craie blanche")
    assert notmyturn.load(sample / "game.json").turn == 5
    screens = []
    for code, token in expected["seats"].items():
        (tablet := Tablet(lambda: school)).greet({"code": code, "token": token})
        screens.append(tablet.show())
    assert [(screen["who"], screen["paused"]) for screen in screens] == [
        ("Table 1 · Bleu", False),
        ("Groupe 2 · Lina M.", True),
    ]


def test_the_small_sample_opens_whole(tmp_path, store):
    folder = STORED / "1"
    old = School(Path(shutil.copy(folder / "preau.sqlite3", tmp_path / "old.sqlite3")))
    restore(store, folder / "backup.zip")
    assert contents(old) == contents(store)
    assert {name: tally[:3] for name, tally in contents(old)["Jeudi"][0].items() if tally} == {
        "Léa": (1, 0, 0),
        "Noé": (1, 0, 1),
    }
    assert [room.seated(0) for room in old.rooms.all().values()] == [{2}]
    assert [old.live.open(saved.id).now().outcome for saved in old.games.unfinished()] == ["playing"] * 3
    assert notmyturn.load(folder / "game.json").state.energy == (5, 6, 5, 4)
    assert notmyturn.load(folder / "sheet.csv").state.energy == (5, 6, 5, 4)
    assert len(notmyturn.load_scenario(folder / "scenario.json").tasks) == 6
    assert [card.sound for card in phoneme_sets.read(folder / "set.json").cards] == ["ch", "s"]


def structure(school):
    rows = school.database.rows
    listed = rows("SELECT type, name FROM sqlite_master ORDER BY name")
    return {
        name: rows(f"PRAGMA {kind}_info({name})") + rows(f"PRAGMA foreign_key_list({name})") for kind, name in listed
    }


def test_migrating_copies_the_old_file_first_and_ends_as_a_new_database_starts(tmp_path, store):
    school = School(unpacked(RICH[0], tmp_path))
    (copy,) = school.copies.all()
    with closing(sqlite3.connect(copy)) as old:
        assert (migrations.version_of(old), *old.execute("SELECT count(*) FROM games").fetchone()) == (1, 21)
    assert structure(school) == structure(store)


@pytest.mark.parametrize("statements", [13, 17, 22, 28, 31, 45, 300, 1200])
def test_a_migration_that_is_killed_loses_nothing(tmp_path, statements):
    path = unpacked(RICH[0], tmp_path)
    assert subprocess.run([sys.executable, "-c", KILLED, path, str(statements)], cwd=ROOT).returncode == 9
    assert_whole(School(path), RICH[0])


def test_the_progress_of_a_game_that_was_damaged_before_migrating_is_kept(tmp_path):
    path = unpacked(RICH[0], tmp_path)
    with closing(sqlite3.connect(path)) as old, old:
        old.execute("UPDATE games SET document = substr(document, 1, 900) WHERE title LIKE 'Groupe de%'")
    school = School(path)
    expected = expected_progress(RICH[0])["CP B"]
    assert len(school.damaged()) == 1
    assert [row[:-1] for row in progress(school, 2)] == [row[:-1] for row in expected]
    restore(school, RICH[0] / "backup.zip")
    assert_whole(school, RICH[0])


@pytest.mark.parametrize("from_a_backup", [False, True])
def test_the_order_of_spellings_passes_to_each_class(tmp_path, from_a_backup):
    old = unpacked(RICH[0], tmp_path)
    with closing(sqlite3.connect(old)) as database:
        (order,) = database.execute("SELECT body FROM items WHERE name = 'progression'").fetchone()
    school = School(tmp_path / "new" / "preau.sqlite3" if from_a_backup else old)
    if from_a_backup:
        restoring.restore(school, RICH[0] / "backup.zip")
    kept = [school.progressions.get(str(class_id)) for class_id in school.classes.all()]
    assert [(one.periods, one.doubles) for one in kept] == [(json.loads(order), False)] * 2


def test_totals_that_no_game_accounts_for_never_count_twice(tmp_path):
    path = unpacked(RICH[0], tmp_path)
    with closing(sqlite3.connect(path)) as old, old:
        old.execute("DELETE FROM games WHERE title LIKE 'Groupe de%'")
    school = School(path)
    before = every_attempt(school)
    assert restore(school, school.copies.all()[0]).lines == []
    restore(school, RICH[0] / "backup.zip")
    assert len(every_attempt(school)) == len(before)
    restore(school, school.copies.all()[0])
    assert_whole(school, RICH[0])
