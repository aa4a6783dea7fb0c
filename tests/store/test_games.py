import threading

import pytest

from engine import notmyturn
from engine.errors import RefusalError
from engine.notmyturn.play.table import Options, Table
from engine.notmyturn.rules.state import REST, Choice
from engine.phonics.own import OwnWord
from engine.store import plans
from engine.store.store import Store
from tests.tictacboum.playing import TIC, ask, lit, say


def bomb(store, **settings):
    live = store.games.open(
        store.games.add(lit(**settings), store.classes.create("CP", ["Léa", "Noé", "Zoé"])), "tic-tac-boum"
    )
    live.act(lambda game: ask(game, "pause"))
    return live


def family(store):
    return store.games.open(store.games.add(Table.seat(notmyturn.new_game(seed=1), Options())), "not-my-turn")


def test_the_server_s_clock_sets_off_the_bomb(store, clock):
    live = bomb(store, explosion=2)
    clock.run(live, 19.9)
    assert live.now()[0].state.phase == "playing"
    clock.run(live, 0.2)
    assert Store(store.database.path).games.open(live.id, "tic-tac-boum").now()[0].state.rounds[0].loser == 0


def test_a_word_that_comes_after_the_explosion_does_not_pass_the_bomb(store, clock):
    live = bomb(store, explosion=1)
    clock.run(live, 9.5)
    clock.time += 1
    live.act(lambda game: ask(game, "forward", phase="playing"), live.revision)
    assert (live.now()[0].state.phase, live.now()[0].state.rounds[0].loser) == ("over", 0)


def test_a_killed_server_resumes_both_games_with_their_timers_paused(store, clock):
    words, chores = bomb(store), family(store)
    chores.act(Table.start_choosing)
    clock.time += 4
    words.act(lambda game: say(game, "chat"))
    chores.act(lambda table: table.choose(2, Choice(6)))
    clock.time += 3600
    games = Store(store.database.path, clock).games
    game, table = games.open(words.id, "tic-tac-boum").now()[0], games.open(chores.id, "not-my-turn").now()[0]
    assert (game.state.paused, game.state.active, game.state.bomb.count) == (True, 1, 4)
    assert (table.draft.paused, table.draft.choices[2], table.draft.used) == (True, Choice(6), 4)


def test_the_bomb_stops_when_nobody_is_watching(store, clock):
    live = bomb(store)
    clock.run(live, 5)
    clock.time += 600
    assert (live.now()[0].state.paused, live.now()[0].state.bomb.count) == (True, 5)


def test_the_revision_grows_even_on_undo_and_an_old_one_is_refused(store):
    live = bomb(store)
    old = live.revision
    live.act(lambda game: say(game, "chat"), old)
    assert live.act(lambda game: ask(game, "undo")) == old + 2
    with pytest.raises(RefusalError, match="moved on"):
        live.act(lambda game: say(game, "chou"), old)
    assert live.now()[0].state.attempts == ()


def test_two_servers_on_one_game_never_overwrite_each_other(store):
    here = family(store)
    other = Store(store.database.path)
    there = other.games.open(here.id, "not-my-turn")
    here.act(Table.start_choosing)
    with pytest.raises(RefusalError, match="moved on"):
        there.act(lambda table: table.announce(0, "table"))
    assert other.games.open(here.id, "not-my-turn").now()[0].draft.phase == "choosing"


def test_actions_at_the_same_instant_all_count(store):
    live = family(store)
    live.act(Table.start_choosing)
    threads = [threading.Thread(target=live.act, args=[lambda table, p=p: table.choose(p, REST)]) for p in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert store.games.table(live.id).draft.decided == (0, 1, 2, 3)


def test_an_illegal_action_changes_nothing(store):
    live = family(store)
    with pytest.raises(RefusalError):
        live.act(lambda table: table.start_choosing().choose(0, Choice(task="keys")))
    assert (live.revision, store.games.table(live.id).draft.phase) == (0, "reading")


def test_a_full_disk_is_reported_and_the_action_is_not_taken(store):
    live = bomb(store, mode="typed")
    store.database.rows(f"PRAGMA max_page_count = {store.database.rows('PRAGMA page_count')[0][0]}")
    taken = 0
    with pytest.raises(RefusalError, match="disk is full"):
        while taken < 500:
            live.act(lambda game: say(game, "vache"))
            taken += 1
    assert len(live.now()[0].state.attempts) == taken
    assert len(Store(store.database.path).games.open(live.id, "tic-tac-boum").now()[0].state.attempts) == taken


@pytest.mark.parametrize(("names", "message"), [(["Léa", " léa "], "twice"), (["Léa", ""], "Write a name")])
def test_a_bad_list_of_names_changes_nothing(store, names, message):
    with pytest.raises(RefusalError, match=message):
        store.classes.create("CP", names)
    assert store.classes.all() == {}


def test_the_last_settings_start_a_new_game_and_yesterday_s_absent_children_are_back(store):
    plan = plans.Plan(class_id=store.classes.create("CP", ["Léa", "Noé", "Zoé"]), absent=(3,), day="2020-01-06")
    game = store.games.open(plans.launch(store, plan), "tic-tac-boum").now()[0]
    assert (game.setup.sides, plans.last_plan(store)) == (((1,), (2,), (3,)), plan)


def test_the_record_is_the_best_of_the_class_s_other_games(store):
    live = bomb(store)
    for words in (["chat"], ["chat", "chou", "chien"]):
        store.games.add(ask(say(lit(TIC, cooperative=True), *words).after(70), "forward"), live.class_id)
    assert (store.games.record(live, 1), store.games.record(live, 7)) == (3, 0)


def test_a_class_s_own_words_stay_with_that_class(store):
    store.learn(OwnWord("chapimou", fits=("ch/start",)), class_id=1)
    store.learn(OwnWord("chapimou", fits=("ou/end",)), class_id=1)
    assert store.own_words(1).words["chapimou"].fits == ("ch/start", "ou/end")
    assert not store.own_words(2).words
