import io
import json
import shutil
import zipfile
from pathlib import Path

import pytest

from engine.errors import RefusalError
from engine.phonics import sets
from engine.progress import queries
from engine.school import School
from engine.store.exchange import backup_format, backups, conflicts
from engine.store.exchange.report import Report
from engine.store.exchange.restoring import restore
from tests.conftest import press
from tests.store.filled import contents, fill

INPUTS = Path(__file__).parent / "inputs"


def back_up(store):
    return backups.back_up(store).data


@pytest.fixture
def other(tmp_path):
    return School(tmp_path / "other" / "preau.sqlite3")


def test_a_backup_restores_whole_on_another_machine_and_only_once(store, other):
    fill(store)
    store.password.change("craie blanche")
    backup = back_up(store)
    assert restore(other, backup).summary.en == "13 additions."
    assert restore(other, backup) == restore(store, backup) == Report()
    assert contents(other) == contents(store)
    assert other.tic_tac_boum.last_plan() == store.tic_tac_boum.last_plan()
    assert not other.password.is_set


def test_a_restore_never_destroys_what_was_there(store, other):
    fill(other, ["Tom", "Eva", "Lou"])
    game_id, _ = fill(store)
    other.sets.put("Jeudi", sets.of_sounds("Jeudi", ["p", "b"]))
    before = contents(other)
    restore(other, back_up(store))
    (conflict,) = conflicts.pending(other)
    conflicts.take_back(other, conflict)
    after = contents(other)
    assert (after["Jeudi"], after["Jeudi (2)"]) == (before["Jeudi"], contents(store)["Jeudi"])
    sounds = {name: [card.sound for card in one.cards] for name, one in after["sets"].items()}
    assert sounds == {"Jeudi": ["p", "b"], "Jeudi (2)": ["ch", "s"]}
    live = other.live.open(game_id)
    assert other.classes.children(live.class_id)[live.now().settings.extra_time[0]] == "Noé"


def test_an_older_backup_does_not_take_a_game_back(store):
    game_id, _ = fill(store)
    backup = back_up(store)
    press(store.live.open(game_id), "resume")
    press(store.live.open(game_id), "word", word="chou")
    before = contents(store)
    restore(store, backup)
    assert contents(store) == before


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


def rewritten(backup, change):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(backup)) as old, zipfile.ZipFile(out, "w") as new:
        for name in old.namelist():
            new.writestr(
                name, old.read(name) if "records/" in name else json.dumps(change(name, json.loads(old.read(name))))
            )
    return out.getvalue()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda backup: rewritten(backup, lambda name, content: content | {"version": 99}), "newer"),
        (lambda backup: backup[: len(backup) // 2], "damaged"),
        (lambda backup: flipped(backup, backup.index(b"backup.json") + 40), "damaged"),
        (lambda backup: flipped(backup, backup.index(b"records/children") + 60), "damaged"),
        (lambda backup: b"Nom;Prenom", "not a Préau backup"),
    ],
)
def test_a_newer_or_damaged_backup_is_refused_and_adds_nothing(store, other, spoil, cause):
    fill(store)
    before = contents(other)
    with pytest.raises(RefusalError, match=cause):
        restore(other, spoil(back_up(store)))
    assert contents(other) == before


@pytest.mark.parametrize(
    "spoil",
    [
        lambda backup: flipped(backup, 300),
        lambda backup: rewritten(backup, lambda _, save: save | {"actions": 1} if "not-my" in save["format"] else save),
    ],
)
def test_a_damaged_game_in_a_backup_is_named_and_the_rest_comes_in(store, other, spoil):
    fill(store)
    restored = restore(other, spoil(back_up(store)))
    assert (len(other.classes.children(1)), len(other.games.all()), other.word_lists.names()) == (3, 2, ["Jeudi"])
    assert [name.en.partition(" of ")[0] for name in restored.left_out] == ["Game"]


def test_a_backup_that_was_unpacked_and_zipped_again_restores(store):
    restored = restore(store, INPUTS / "backup-zipped-again.zip")
    assert (len(store.games.all()), restored.left_out) == (5, [])


def test_one_damaged_game_spoils_neither_the_others_nor_a_backup_nor_an_erasure(tmp_path, other):
    store = School(Path(shutil.copy(INPUTS / "one-damaged-game.sqlite3", tmp_path / "preau.sqlite3")))
    (damaged,) = store.damaged()
    assert damaged.name.fr.startswith("Partie de Tic Tac Boum du 25/12/2026")
    with pytest.raises(RefusalError, match="damaged"):
        store.live.open(damaged.key)
    assert [store.live.open(saved.id).now().outcome for saved in store.games.unfinished()] == ["playing"] * 2
    backup = backups.back_up(store)
    restore(other, backup.data)
    assert (backup.left_out, len(other.games.all())) == ([damaged.name], 2)
    store.erase(1)
    store.delete_damaged(damaged)
    assert (store.classes.all(), store.damaged(), len(store.games.all())) == ({}, [], 2)


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE actions SET body = '{' WHERE game_id = ? AND n = 1",
        'UPDATE actions SET body = \'{"do": "next"}\' WHERE game_id = ? AND n = 1',
        "UPDATE games SET document = x'ff00' WHERE id = ?",
        "UPDATE games SET kind = 'chess' WHERE id = ?",
    ],
)
def test_a_game_damaged_later_is_found_by_a_backup_which_keeps_its_attempts(store, other, statement):
    game_id, _ = fill(store)
    before = back_up(store)
    store.database.write(statement, [game_id])
    backup = backups.back_up(store)
    assert (len(backup.left_out), [record.key for record in store.damaged()]) == (1, [game_id])
    for _ in range(2):
        restore(other, backup.data)
    assert queries.by_child(other.database, [1, 2], None) == queries.by_child(store.database, [1, 2], None) != {}
    assert (restore(store, before).count("added"), store.damaged()) == (1, [])
    assert queries.by_child(other.database, [1, 2], None) == queries.by_child(store.database, [1, 2], None)


def test_a_damaged_item_is_named_and_a_damaged_password_opens_nothing(store, other):
    fill(store)
    store.password.change("craie blanche")
    store.database.write("UPDATE items SET body = '[1' WHERE shelf IN ('phoneme-sets', 'plans', 'secrets')")
    assert (store.sets.all(), store.tic_tac_boum.last_plan()) == ({}, None)
    assert (store.password.is_set, store.password.matches("craie blanche")) == (True, False)
    backup = backups.back_up(store)
    assert backup.left_out[0].fr == "Série de sons «\u00a0Jeudi\u00a0»"
    restore(other, backup.data)
    assert (other.sets.names(), other.word_lists.names(), len(other.games.all())) == ([], ["Jeudi"], 3)
    store.erase(1, 1)
    for record in store.damaged():
        store.delete_damaged(record)
    assert backups.back_up(store).left_out == []


def test_a_backup_that_cannot_be_read_back_is_not_handed_over(store, monkeypatch):
    fill(store)
    monkeypatch.setattr(backup_format, "MAX_UNPACKED_MEGABYTES", 0)
    with pytest.raises(RefusalError, match="could not be read back"):
        backups.back_up(store)
