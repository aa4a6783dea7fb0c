import threading
from dataclasses import replace

import pytest

from engine import notmyturn
from engine.activity import HOST, Command
from engine.errors import RefusalError
from engine.notmyturn.play.table import Options, Table
from engine.notmyturn.rules.state import Choice
from engine.phonics.own import OwnWord
from engine.school import School
from engine.tictacboum.plans import Plan
from tests.conftest import press
from tests.tictacboum.playing import TIC, ask, lit, say


def bomb(store, **settings):
    live = store.live.open(store.games.add(lit(**settings), store.classes.create("CP", ["Léa", "Noé", "Zoé"])))
    press(live, "resume")
    return live


def family(store):
    return store.live.open(store.games.add(Table.seat(notmyturn.new_game(seed=1), Options())))


def test_the_server_s_clock_sets_off_the_bomb(store, clock):
    live = bomb(store, explosion=2)
    clock.run(live, 19.9)
    assert live.now().state.phase == "playing"
    clock.run(live, 0.2)
    assert School(store.database.path).live.open(live.id).now().state.rounds[0].loser == 0


def test_a_word_that_comes_after_the_explosion_does_not_pass_the_bomb(store, clock):
    live = bomb(store, explosion=1)
    clock.run(live, 9.5)
    aim = live.moment(live.now(), HOST)
    clock.time += 1
    with pytest.raises(RefusalError, match="moved on"):
        live.submit(HOST, Command("good", aim=aim))
    assert (live.now().state.phase, live.now().state.rounds[0].loser) == ("over", 0)


def test_a_killed_server_resumes_both_games_with_their_timers_paused(store, clock):
    words, chores = bomb(store), family(store)
    press(chores, "start")
    clock.time += 4
    press(words, "word", word="chat")
    press(chores, "choose", seat=2, choice=(6, 0, False))
    clock.time += 3600
    live = School(store.database.path, clock).live
    game, table = live.open(words.id).now(), live.open(chores.id).now()
    assert (game.state.paused, game.state.active, game.state.bomb.count) == (True, 1, 4)
    assert (table.draft.paused, table.draft.choices[2], table.draft.used) == (True, Choice(6), 4)


def test_the_bomb_stops_when_nobody_is_watching(store, clock):
    live = bomb(store)
    clock.run(live, 5)
    clock.time += 600
    assert (live.now().state.paused, live.now().state.bomb.count) == (True, 5)


def test_a_command_that_is_slow_to_carry_out_neither_pauses_the_game_nor_burns_its_fuse(store, clock, monkeypatch):
    live = bomb(store)
    obey = live.activity.obey

    def slowly(*arguments):
        clock.time += 10
        return obey(*arguments)

    monkeypatch.setattr(live.activity, "obey", slowly)
    press(live, "word", word="chat")
    assert (live.now().state.paused, live.now().state.bomb.count) == (False, 0)


def test_two_servers_on_one_game_never_overwrite_each_other(store):
    here = family(store)
    there = School(store.database.path).live.open(here.id)
    press(here, "start")
    with pytest.raises(RefusalError, match="moved on"):
        press(there, "start")
    press(there, "announce", seat=0, slot=1)
    saved = store.games.load(here.id).game
    assert (saved.draft.phase, saved.announced) == ("choosing", ("table",))


def test_a_press_writes_as_much_at_the_end_of_a_long_game_as_at_its_start(store):
    short = bomb(store, bomb="none")
    played = short.now()
    for _ in range(500):
        played = ask(played, "good")
    written = []
    for live in (short, store.live.open(store.games.add(played, short.class_id))):
        press(live, "resume")
        with store.database.connected() as connection:
            statements = []
            connection.set_trace_callback(statements.append)
            press(live, "good")
            connection.set_trace_callback(None)
        written.append(sum(map(len, statements)))
    assert 0 < written[0] <= written[1] < written[0] + 50


def test_undoing_a_vote_takes_its_word_off_the_class_s_list(store):
    live = bomb(store, mode="typed")
    store.learn(OwnWord("chapimou", fits=("ou/end",)), live.class_id)
    for word in ("chapimou", "chblorf"):
        press(live, "word", word=word)
        press(live, "learn")
    assert store.own_words(live.class_id).words["chapimou"].fits == ("ou/end", "ch/start")
    for _ in range(3):
        press(live, "undo")
    assert list(store.own_words(live.class_id).words.values()) == [OwnWord("chapimou", fits=("ou/end",))]


def test_actions_at_the_same_instant_all_count(store):
    live = family(store)
    press(live, "start")
    threads = [
        threading.Thread(target=press, args=[live, "choose"], kwargs={"seat": p, "choice": (0, 0, True)})
        for p in range(4)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert store.games.load(live.id).game.draft.decided == (0, 1, 2, 3)


def test_an_illegal_action_changes_nothing(store):
    live = family(store)
    press(live, "start")
    revision = live.revision
    with pytest.raises(RefusalError, match="room 6"):
        press(live, "choose", seat=0, choice=(0, 1, False))
    assert (live.revision, store.games.load(live.id).game.draft.decided) == (revision, ())


def test_a_full_disk_is_reported_and_the_action_is_not_taken(store):
    live = bomb(store, mode="typed")
    store.database.rows(f"PRAGMA max_page_count = {store.database.rows('PRAGMA page_count')[0][0]}")
    taken = 0
    with pytest.raises(RefusalError, match="disk is full"):
        while taken < 500:
            press(live, "word", word="vache")
            taken += 1
    assert len(live.now().state.tries) == taken
    assert len(School(store.database.path).live.open(live.id).now().state.tries) == taken


@pytest.mark.parametrize(("names", "message"), [(["Léa", " léa "], "twice"), (["Léa", ""], "Write a name")])
def test_a_bad_list_of_names_changes_nothing(store, names, message):
    with pytest.raises(RefusalError, match=message):
        store.classes.create("CP", names)
    assert store.classes.all() == {}


def test_the_last_settings_start_a_new_game_and_yesterday_s_absent_children_are_back(store):
    plan = Plan(class_id=store.classes.create("CP", ["Léa", "Noé", "Zoé"]), absent=(3,), day="2020-01-06")
    game = store.live.open(store.tic_tac_boum.launch(plan)).now()
    assert (game.setup.sides, replace(store.tic_tac_boum.last_plan(), used_at=0)) == (((1,), (2,), (3,)), plan)


def test_the_record_is_the_best_of_the_class_s_other_games(store):
    live = bomb(store)
    for words in (["chat"], ["chat", "chou", "chien"]):
        store.games.add(ask(say(lit(TIC, cooperative=True), *words).after(70), "forward"), live.class_id)
    assert (store.games.record(store.games.add(lit(TIC), live.class_id)), store.games.record(live.id)) == (3, 0)


def test_a_class_s_own_words_stay_with_that_class(store):
    store.learn(OwnWord("chapimou", fits=("ch/start",)), class_id=1)
    store.learn(OwnWord("chapimou", fits=("ou/end",)), class_id=1)
    assert store.own_words(1).words["chapimou"].fits == ("ch/start", "ou/end")
    assert not store.own_words(2).words
