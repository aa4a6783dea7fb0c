from dataclasses import replace

import pytest

from engine import phonics
from engine.errors import RefusalError
from engine.school import School
from engine.store.passwords import Password
from engine.tictacboum.game import deal_groups
from engine.tictacboum.settings import Settings
from preau import access
from preau.classroom.limiter import Limiter
from tests.classroom.conftest import Page, circle, seated, tables
from tests.tictacboum.playing import THEME, TIC

ALL_THREE = (0, 1), (0, 2), (0, 3)


def test_the_turn_ends_when_all_are_ready_or_the_time_is_up(store, clock):
    room = store.rooms.open(tables())
    first, second = seated(store, room, (0, 0), (0, 1))
    Page(store, room=room.code).play("bots")
    for tablet in (first, second, first):
        tablet.play("ready")
    assert first.view["turn"] == 1
    second.play("ready")
    assert first.view["turn"] == 2
    clock.run(store.rooms.game(room, 0), 30)
    assert first.view["turn"] == 3
    assert [store.games.load(game).game.options.bots for game in room.games] == [(2, 3), ()]


def test_the_teacher_pauses_every_table_locks_the_room_and_frees_a_seat(store, clock):
    room = store.rooms.open(tables())
    (tablet,), desk = seated(store, room, (1, 2)), Page(store, room=room.code)
    desk.play("move_on", group=1)
    desk.play("pause")
    clock.run(store.rooms.game(room, 1), 60)
    assert tablet.play("ready") == "room_paused"
    desk.play("resume")
    assert desk.view["groups"][1]["left"] == 30

    desk.play("lock")
    desk.play("free", group=1, seat=2)
    assert tablet.screen == {"screen": "seats", "view": {"groups": []}}
    assert tablet.play("sit", group=1, seat=2) == "room_locked"
    with pytest.raises(RefusalError, match="open room"):
        store.delete_game(room.games[0])


@pytest.mark.parametrize("order", [{"do": "move_on"}, {"do": "bot", "seat": 1}])
def test_no_timer_starts_in_a_paused_room(store, clock, order):
    room = store.rooms.open(tables(1, bots=(2, 3)))
    (first, _), desk = seated(store, room, (0, 0), (0, 1)), Page(store, room=room.code)
    first.play("ready")
    desk.play("pause")
    assert desk.play(**order, group=0) is None
    clock.run(store.rooms.game(room, 0), 99)
    desk.play("resume")
    assert (first.view["turn"], first.view["phase"], first.view["left"], first.view["paused"]) == (
        1,
        "choosing",
        30,
        False,
    )


def test_settling_a_vote_in_a_paused_room_lights_no_fuse(store, clock):
    room = circle(store)
    (lea, *_), desk = seated(store, room, *ALL_THREE), Page(store, room=room.code)
    lea.play("light")
    lea.play("word", word="chapimou")
    desk.play("pause")
    desk.play("accept", group=0)
    assert Page(store, game=room.games[0]).play("resume") == "resume_the_room"
    clock.run(store.rooms.game(room, 0), 99)
    assert (lea.view["phase"], lea.view["active"]["name"], lea.view["bomb"]["burnt"]) == ("playing", "Noé", 0)


def test_everyone_votes_and_with_no_ballot_the_teacher_decides(store):
    room = circle(store)
    (lea, noe, zoe), desk = seated(store, room, *ALL_THREE), Page(store, room=room.code)
    lea.play("light")
    assert noe.play("word", word="chat") == "not_your_turn"
    lea.play("word", word="chapimou")
    assert desk.play("close_vote", group=0) == "no_ballots"
    assert desk.view["groups"][0]["orders"] == ["peek", "accept", "refuse"]
    assert lea.play("ballot", accept=True) == "not_now"
    noe.play("ballot", accept=False)
    noe.play("ballot", accept=False)
    assert zoe.view["phase"] == "debate"
    zoe.play("ballot", accept=True)
    assert noe.view["myTurn"]


@pytest.mark.parametrize(("deal", "word"), [(TIC, "chiottes"), (TIC, "chien de merde"), (THEME, "la grosse salope")])
def test_a_rude_word_goes_to_the_teacher_alone(store, deal, word):
    room = circle(store, replace(deal, letter="g"))
    (lea, noe, _), desk = seated(store, room, *ALL_THREE), Page(store, room=room.code)
    lea.play("light")
    lea.play("word", word=word)
    assert (noe.view["debate"]["forTeacher"], noe.play("ballot", accept=True)) == (True, "not_now")
    desk.play("peek", group=0)
    assert word.split()[-1] in desk.view["groups"][0]["note"]
    desk.play("refuse", group=0)
    assert (lea.view["myTurn"], noe.view["canContest"], noe.play("contest")) == (True, False, "not_now")


def test_the_last_child_of_a_table_keeps_a_seat(store):
    room = store.rooms.open(tables(1))
    (tablet, other), desk = seated(store, room, (0, 0), (0, 1)), Page(store, room=room.code)
    desk.play("bots")
    desk.play("bot", group=0, seat=1)
    assert desk.play("bot", group=0, seat=0) == "last_child"
    assert (tablet.view["outcome"], tablet.view["turn"], other.screen["screen"]) == ("playing", 1, "seats")


def test_an_empty_seat_and_an_erased_child_never_get_the_bomb_or_hold_up_a_vote(store):
    room = circle(store)
    noe, zoe = seated(store, room, (0, 2), (0, 3))
    noe.play("light")
    for tablet, word in ((noe, "chat"), (zoe, "chou")):
        assert tablet.play("word", word=word) is None
    assert noe.view["myTurn"]
    (lea,) = seated(store, room, (0, 1))
    store.erase(1, 2)
    assert (noe.screen["screen"], zoe.view["myTurn"], store.rooms.find(room.code).seated(0)) == ("seats", True, {1, 3})
    Page(store, room=room.code).play("resume")
    zoe.play("word", word="chapimou")
    lea.play("ballot", accept=True)
    assert lea.view["myTurn"]


def test_a_tablet_keeps_its_seat_while_it_is_in_another_room(store):
    first, second = (store.rooms.open(tables(1)) for _ in range(2))
    (tablet,) = seated(store, first, (0, 2))
    for room, screen in ((second, "seats"), (first, "not-my-turn")):
        tablet.hello["code"] = room.code
        tablet.connect(store)
        assert tablet.screen["screen"] == screen


def test_a_word_sent_while_the_server_was_away_counts_once_and_the_bomb_stays_stopped(store, clock):
    lea, noe, _ = seated(store, circle(store), *ALL_THREE)
    lea.play("light")
    message = lea.message("word", word="chat")
    for _ in range(2):
        again = School(store.database.path, clock)
        for tablet in (lea, noe):
            tablet.connect(again)
        assert "refused" not in lea.deliver(message)
    assert (noe.view["attempts"], noe.view["myTurn"], noe.view["paused"]) == (1, True, True)
    assert noe.play("word", word="chou") == "paused"


def test_a_word_of_the_reading_mode_is_picked_only_among_those_shown(store):
    board = Page(store, game=circle(store, mode="reading").games[0])
    board.play("light")
    (right,) = [word for word in board.view["choices"] if phonics.judge(word, "ch", "start").status == "yes"]
    twice = [board.message("pick", word=right), board.message("pick", word=right, after=board.sent - 1)]
    assert [board.deliver(message).get("refused") for message in twice] == [None, "stale"]
    assert board.play("pick", word=right) == "not_now"
    assert board.view["attempts"] == 1


def test_groups_play_the_same_rounds():
    games = deal_groups(Settings(), range(1, 26), 4, seed=1)
    assert [len(one.setup.sides) for one in games] == [6, 6, 6, 7]
    assert len({one.setup.deals for one in games}) == 1
    with pytest.raises(RefusalError, match="at least two"):
        deal_groups(Settings(), range(1, 8), 4, seed=1)


def test_the_password_is_salted_and_changing_it_signs_everyone_out(store):
    stored = []
    for _ in range(2):
        store.password.change("craie blanche")
        stored += store.database.rows("SELECT body FROM items WHERE name = 'password'")
    assert stored[0] != stored[1]
    token = store.password.sign_in("craie blanche")
    assert [Password(store.database).is_signed_in(claim) for claim in (token, "", token[1:])] == [True, False, False]
    store.password.change("tableau noir")
    assert not store.password.is_signed_in(token)


def test_changing_address_does_not_escape_the_limit(clock):
    limiter = Limiter(each=2, overall=3, clock=clock)
    for address in "abc":
        limiter.attempt(address)
    with pytest.raises(RefusalError):
        limiter.attempt("d")
    clock.time += 61
    assert limiter.attempt("d") == (61, "d")


LOCAL = {"host": "127.0.0.1:8501"}


@pytest.mark.parametrize(
    ("address", "class_mode", "password", "headers", "role"),
    [
        ("127.0.0.1", False, False, LOCAL, "teacher"),
        ("localhost", False, True, {"host": "localhost:8501"}, "teacher"),
        ("0.0.0.0", False, False, LOCAL | {"x-forwarded-for": "127.0.0.1"}, "guest"),
        (None, False, False, LOCAL, "guest"),
        ("0.0.0.0", False, True, LOCAL, "stranger"),
        ("127.0.0.1", True, True, LOCAL, "stranger"),
        ("127.0.0.1", False, False, {"host": "preau.example"}, "guest"),
        ("127.0.0.1", False, True, LOCAL | {"X-Forwarded-For": "127.0.0.1"}, "stranger"),
    ],
)
def test_access_follows_the_launch_and_fails_closed(
    address, class_mode, password, headers, role, tmp_path, monkeypatch
):
    monkeypatch.setenv("PREAU_DATA", str(tmp_path))
    monkeypatch.setenv(access.CLASS_VARIABLE, "1" * class_mode)
    monkeypatch.setattr(access.config, "get_option", {"server.address": address}.get)
    if password:
        access.main_store().password.change("craie blanche")
    assert access.role(headers, {access.TEACHER_COOKIE: "guess", access.GUEST_COOKIE: "../preau"}) == role
