import io
import json
import zipfile

import pytest

from engine.errors import RefusalError
from engine.phonics import sets
from engine.store import backups, plans
from engine.store.store import Store
from tests.store.filled import contents, fill
from tests.tictacboum.playing import ask, say


@pytest.fixture
def other(tmp_path):
    return Store(tmp_path / "other" / "preau.sqlite3")


def test_a_backup_restores_whole_on_another_machine_and_only_once(store, other):
    fill(store)
    store.password.change("craie blanche")
    backup = backups.back_up(store)
    assert backups.restore(other, backup) == {"children": 3, "games": 3, "items": 4}
    assert backups.restore(other, backup) == backups.restore(store, backup) == {"children": 0, "games": 0, "items": 0}
    assert contents(other) == contents(store)
    assert plans.last_plan(other) == plans.last_plan(store)
    assert not other.password.is_set


def test_a_restore_never_destroys_what_was_there(store, other):
    game_id, _ = fill(store)
    fill(other, ["Tom", "Eva", "Lou"])
    other.sets.put("Jeudi", sets.of_sounds("Jeudi", ["p", "b"]))
    before = contents(other)
    backups.restore(other, backups.back_up(store))
    after = contents(other)
    assert (after["Jeudi"], after["Jeudi (2)"]) == (before["Jeudi"], contents(store)["Jeudi"])
    assert [card.sound for name in ("Jeudi", "Jeudi (2)") for card in after["sets"][name].cards] == [
        "p",
        "b",
        "ch",
        "s",
    ]
    live = other.games.open(game_id, "tic-tac-boum")
    assert other.classes.children(live.class_id)[live.now()[0].settings.extra_time[0]] == "Noé"


def test_an_older_backup_does_not_take_a_game_back(store):
    game_id, _ = fill(store)
    backup = backups.back_up(store)
    store.games.open(game_id, "tic-tac-boum").act(lambda game: say(ask(game, "pause"), "chou"))
    before = contents(store)
    backups.restore(store, backup)
    assert contents(store) == before


def rewritten(backup, change):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(backup)) as old, zipfile.ZipFile(out, "w") as new:
        for name in old.namelist():
            new.writestr(name, json.dumps(change(name, json.loads(old.read(name)))))
    return out.getvalue()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda backup: rewritten(backup, lambda name, content: content | {"version": 99}), "newer"),
        (
            lambda backup: rewritten(
                backup, lambda name, content: content | ({"turns": 1} if "pile" in content else {})
            ),
            "turns",
        ),
        (lambda backup: backup[: len(backup) // 2], "damaged"),
        (lambda backup: backup[:300] + bytes([backup[300] ^ 1]) + backup[301:], "damaged"),
        (lambda backup: b"Nom;Prenom", "not a Préau backup"),
    ],
)
def test_a_newer_or_damaged_backup_is_refused_and_adds_nothing(store, other, spoil, cause):
    fill(store)
    before = contents(other)
    with pytest.raises(RefusalError, match=cause):
        backups.restore(other, spoil(backups.back_up(store)))
    assert contents(other) == before
