import datetime
import io
import time
import zipfile
from dataclasses import replace

import pytest

from engine.files import pupils
from engine.files.pupils import Pupil
from engine.notmyturn.play.table import Options, Table
from engine.notmyturn.rules.game import new_game
from engine.notmyturn.rules.scenario import built_in
from engine.phonics import sets
from engine.phonics.own import OwnWord
from engine.progress import queries
from engine.school import School
from engine.store import records
from engine.store.exchange import backups, restoring
from engine.texts import Phrase
from engine.tictacboum.plans import Plan
from engine.tictacboum.settings import Settings
from tests.conftest import press
from tests.tictacboum.playing import TIC, ask, game, lit, say


def played(store, class_id, *words, title="", **settings):
    sides = tuple((child,) for child in store.classes.children(class_id))
    one = lit(TIC, TIC, sides=sides, mode="typed", **settings)
    for word in words:
        one = say(one, word)
        one = ask(one, "learn") if one.state.debated else one
    return store.games.add(one.pause(), class_id, title)


def tries(store, class_id):
    children = store.classes.children(class_id)
    return {children[c]: tally.attempts for c, tally in queries.by_child(store.database, list(children), None).items()}


def on_disk(store):
    """Every file of the data folder, and a fresh backup, unpacked."""
    data = [path.read_bytes() for path in store.database.path.parent.rglob("*") if path.is_file()]
    with zipfile.ZipFile(io.BytesIO(backups.back_up(store).data)) as backup:
        return b" ".join([*data, *map(backup.read, backup.namelist())]).lower()


def test_a_newcomer_never_takes_a_name_and_a_known_child_keeps_the_one_they_were_given():
    known = {1: "Inès", 2: "Lucas", 3: "Lou", 4: "Léa"}
    listed = [
        Pupil("Inès", "B."),
        Pupil("Lucas", "ROY"),
        Pupil("Marie-Lou", "PAGE"),
        Pupil("Léa", "M"),
        Pupil("Léa", "D"),
    ]
    assert pupils.settled_names(listed, [None, None, 3, 4, None], known) == [
        "Inès B.",
        "Lucas R.",
        "Lou",
        "Léa M",
        "Léa D",
    ]
    assert pupils.settled_names([Pupil("Lucas")], [None], known) == ["Lucas (2)"]


def test_merged_records_share_one_history_here_and_in_a_backup(store, tmp_path):
    class_id = store.classes.create("CP", ["Lou", "Noé", "Marie-Lou"])
    game_id = played(store, class_id, "chat", "chou", "chien")
    store.tic_tac_boum.remember(Plan(Settings(extra_time=(3,)), class_id))
    store.merge(1, 3)
    assert tries(store, class_id) == {"Lou": 2, "Noé": 1}
    assert store.games.names(game_id) == {1: "Lou", 2: "Noé", 3: "Lou"}
    assert store.tic_tac_boum.plan_of(class_id).settings.extra_time[0] == 1
    other = School(tmp_path / "other" / "preau.sqlite3")
    restoring.restore(other, backups.back_up(store).data)
    assert tries(other, 1) == {"Lou": 2, "Noé": 1}


def test_a_child_moves_with_their_history_and_extra_time(store):
    cp, ce1 = store.classes.create("CP", ["Léa", "Noé"]), store.classes.create("CE1", ["Noé"])
    game_id = played(store, cp, "chat", "chou")
    store.tic_tac_boum.remember(Plan(Settings(extra_time=(1,)), cp))
    store.move(1, ce1)
    assert (tries(store, cp), tries(store, ce1)) == ({"Noé": 1}, {"Léa": 1})
    assert store.games.names(game_id) == {1: "Léa", 2: "Noé"}
    assert store.tic_tac_boum.plan_of(ce1).settings.extra_time == (1,)
    with pytest.raises(ValueError, match="Another pupil"):
        store.move(2, ce1)


def test_an_import_is_undone_in_the_copies_too(store):
    class_id = store.classes.create("CP", ["Noé", "Léa"])
    store.import_list(class_id, "", [(2, "Léa M."), (None, "Léa D."), (None, "Ysolde")])
    store.copies.keep()
    assert store.undo_import(class_id) == []
    assert list(store.classes.children(class_id).items()) == [(1, "Noé"), (2, "Léa")]
    assert b"ysolde" not in on_disk(store)
    new = store.import_list(None, "CE1", [(None, "Tom"), (None, "Zoé")])
    store.undo_import(new)
    assert list(store.classes.all()) == [class_id]


def test_undoing_an_import_keeps_those_who_have_played(store):
    class_id = store.import_list(None, "CP", [(None, "Tom"), (None, "Zoé")])
    played(store, class_id, "chat")
    assert store.undo_import(class_id) == ["Tom", "Zoé"]
    assert tries(store, class_id) == {"Tom": 1}


@pytest.mark.parametrize(("name", "stem"), [("Chlodwigs", b"chlodwig"), ("Ché-Ysoldé", b"ysold")])
def test_erasing_leaves_no_trace_of_a_name_used_in_every_way(store, name, stem):
    class_id = store.classes.create(f"Groupe de {name}", [name, "Noé"])
    words = (name, name.lower(), f"le vélo de {name}", "chat")
    store.word_lists.save("Jeudi", words)
    store.themes.save(f"Amis de {name}", words)
    store.word_lists.save(f"Mots de {name}", ("chat",))
    store.sets.save(name, sets.of_sounds(name, ["ch"]))
    store.scenarios.save(name, scenario := built_in("short").model_copy(update={"name": Phrase(name, name)}))
    store.learn(OwnWord(name, "Slodvig"))
    store.learn(OwnWord(name.upper(), "Slodvig"), class_id)
    store.drafts.put("score-sheet", {"title": f"Table de {name}", "cells": [[name]]})
    settings = {"word_list": words, "own_themes": ((f"Amis de {name}", words),)}
    store.tic_tac_boum.remember(Plan(Settings(**settings), class_id, sounds=f"own/{name}", word_list=f"Mots de {name}"))
    games = [
        played(store, class_id, name, "chat", name.lower(), title=f"Avec {name}", **settings),
        played(store, store.classes.create("CE1", ["Tom", "Zoé"]), name, **settings),
        store.games.add(Table.seat(new_game(1, scenario=scenario), Options()), title=name),
    ]
    store.word_lists.delete("Jeudi")
    store.copies.keep()
    store.classes.rename_child(class_id, 1, f"{name} B.")
    assert stem in on_disk(store)

    store.erase(class_id, 1)
    store.copies.keep()
    flagged = records.named_after_the_erased(store)
    assert sorted(kept.shelf for kept, _ in flagged) == ["phoneme-sets", "scenarios", "themes", "word-lists"]
    for at, (kept, title) in enumerate(flagged):
        records.rename_everywhere(store, store.copies, kept, title, None if at % 2 else "Autre")
    assert stem not in on_disk(store)
    assert records.named_after_the_erased(store) == store.damaged() == []
    assert all(store.games.load(game_id) for game_id in games)


def test_erasing_touches_neither_a_namesake_nor_a_word(store):
    cp, ce1 = store.classes.create("CP", ["Pierre", "Noé"]), store.classes.create("CE1", ["Pierre", "Zoé"])
    theirs = played(store, ce1, "pierres", "Pierre", "pierre", title="Équipe de Pierre")
    own = played(store, cp, "pierres", "Pierre")
    store.word_lists.save("Cailloux", ("pierres", "pierre"))
    before = store.games.pieces(theirs), store.games.find(theirs), tries(store, ce1)
    store.erase(cp, 1)
    assert (store.games.pieces(theirs), store.games.find(theirs), tries(store, ce1)) == before
    assert list(store.classes.children(ce1).values()) == ["Pierre", "Zoé"]
    assert store.word_lists.get("Cailloux") == ("pierres", "pierre")
    assert [attempt.said.word.lower() for attempt in store.games.load(own).game.state.tries] == ["pierres", "pierre"]


def test_an_attempt_has_the_day_on_which_it_was_made(store):
    class_id = store.classes.create("CP", ["Léa", "Noé", "Zoé"])
    live = store.live.open(store.games.add(say(lit(mode="typed"), "chat"), class_id, at=time.time() - 30 * 86400))
    press(live, "resume")
    press(live, "word", word="chou")
    assert list(queries.by_child(store.database, [1, 2], datetime.date.today())) == [2]


def test_playing_again_takes_that_game_s_class_and_settings(store):
    cp, ce1 = store.classes.create("CP", ["Léa", "Noé", "Zoé", "Tom"]), store.classes.create("CE1", ["Ali", "Eva"])
    first = game(mode="typed", extra_time=(2,))
    game_id = store.games.add(first, cp)
    store.tic_tac_boum.launch(Plan(class_id=ce1))
    again = store.games.load(store.tic_tac_boum.play_again(game_id))
    assert (again.class_id, again.game.setup.sides, again.game.settings) == (cp, first.setup.sides, first.settings)


def test_a_class_s_last_settings_follow_a_renamed_set(store):
    plan = Plan(class_id=store.classes.create("CP", ["Léa"]), sounds="own/a")
    store.tic_tac_boum.remember(plan)
    store.follow_a_renaming("sounds", "own/a", "own/b")
    assert replace(store.tic_tac_boum.last_plan(), used_at=0) == replace(plan, sounds="own/b")
