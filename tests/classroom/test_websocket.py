"""Against a real server on loopback."""

import json
import urllib.request

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from engine.school import School
from tests.classroom.conftest import tables
from tests.tictacboum.playing import PICTURE, TIC, game
from tools.tablet_client import PASSWORD


def test_a_seat_acts_only_for_itself_and_gets_nothing_more_while_the_game_is_live(school):
    room, other = (school.store.rooms.open(tables(seconds=0)) for _ in range(2))
    yellow = school.tablet(room.code).sit(0, 0)
    assert len(yellow.token) > 40
    assert yellow.play("choose", seat=1, choice=[7, 0, False])["refused"] == "not_your_seat"
    assert yellow.play("announce", slot=2)["refused"] == "not_your_card"
    assert {yellow.play(do)["refused"] for do in ("end", "undo", "pause")} == {"not_allowed"}
    assert yellow.ask(do="replay")["refused"] == "not_now"
    assert school.tablet(room.code).ask(do="sit", group=0, seat=0)["refused"] == "seat_taken"
    assert school.tablet(room.code, "guess").ask(do="ready", **yellow.showing())["refused"] == "not_allowed"
    assert school.tablet(other.code, yellow.token).screen["screen"] == "seats"
    for nonsense in ("[", "[]", "x" * 5000, '{"do": "choose", "aim": 1e999}', '{"do": "\\ud800"}'):
        yellow.socket.send(nonsense)
        assert "notice" in yellow.receive()
    assert school.store.games.load(room.games[0]).game.draft.decided == ()
    assert yellow.token.encode() not in b"".join(path.read_bytes() for path in school.data.glob("*.sqlite3*"))


def test_simultaneous_actions_all_count_a_double_tap_once_and_a_killed_server_loses_none(school):
    room = school.store.rooms.open(tables())
    seats = [school.tablet(room.code).sit(1, player) for player in range(4)]
    for seat in seats:
        seat.send(do="ready", **seat.showing())
        seat.send(do="ready", **seat.showing())
    for seat in seats:
        seat.acknowledgement()
    seats[0].ask(do="nothing")
    for seat in seats:
        seat.send(do="choose", choice=[7, 0, False], **seats[0].showing())
    assert ["refused" in seat.acknowledgement() for seat in seats] == [False] * 4

    seats[0].socket.close()
    refreshed = school.tablet(room.code, seats[0].token).screen["view"]
    assert (refreshed["mine"], refreshed["paused"], refreshed["turn"]) == ([0], False, 1)
    school.server.kill()
    school.server.start()
    back = school.tablet(room.code, seats[3].token).screen["view"]
    assert (back["mine"], [seat["plan"] for seat in back["seats"]]) == ([3], ["Go to: Hallway"] * 4)


def test_a_picture_race_goes_to_the_first_word_received(school):
    class_id = school.store.classes.create("CP", ["Léa", "Noé", "Zoé"])
    room = school.store.rooms.open([("", game(PICTURE, TIC, mode="typed"))], class_id)
    lea, noe, zoe = (school.tablet(room.code).sit(0, child) for child in (1, 2, 3))
    assert noe.play("light")["refused"] == "not_your_turn"
    lea.play("light")
    noe.play("race", word="mouton")
    showing = noe.showing()
    assert "Zoé wins the picture" in zoe.play("race", word="vache")["view"]["summary"]["headline"]
    assert noe.ask(do="race", word="veau", **showing)["refused"] == "someone_was_faster"


def sign_in(server, password):
    request = urllib.request.Request(f"{server.url}/preau/sign-in", password.encode())
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
        return json.load(response).get("refusal", {}).get("en"), response.headers["Set-Cookie"]


def test_guessing_is_slowed_without_shutting_out_the_teacher_or_a_seated_child(school):
    room = school.store.rooms.open(tables())
    seated = school.tablet(room.code).sit(0, 0)
    _, cookie = sign_in(school.server, PASSWORD)
    assert "HttpOnly" in cookie
    answers = [sign_in(school.server, guess)[0] for guess in ["wrong"] * 5 + [PASSWORD]]
    assert answers == ["This is not the right password."] * 5 + ["Too many tries. Wait a minute."]
    assert school.store.password.is_signed_in(cookie.split(";")[0].split("=")[1])

    guesser = school.tablet("")
    refusals = [guesser.ask(do="hello", code=code)["refused"] for code in ["AAAAA"] * 10 + [room.code]]
    assert refusals == ["wrong_code"] * 10 + ["too_many_tries"]
    assert school.tablet(room.code, seated.token).screen["screen"] == "not-my-turn"
    assert PASSWORD.encode() not in b"".join(path.read_bytes() for path in school.data.glob("*.sqlite3*"))


def test_a_board_has_the_rights_of_its_page_and_loses_them_with_it(school):
    room = school.store.rooms.open(tables())
    with pytest.raises(InvalidStatus):
        school.tablet(path="board", game=room.games[0])
    cookie = sign_in(school.server, PASSWORD)[1].split(";")[0]
    desk = school.tablet(path="board", cookie=cookie, room=room.code)
    board = school.tablet(path="board", cookie=cookie, game=room.games[0])
    assert (desk.screen["screen"], board.screen["screen"]) == ("desk", "not-my-turn")

    School(school.data / "guests" / f"{'a' * 32}.sqlite3").database.close()
    for hello in ({"room": room.code}, {"game": room.games[0]}):
        student = school.tablet(path="board", cookie=f"preau-guest={'a' * 32}", **hello)
        assert (student.screen["screen"], "view" in student.screen) == ("closed", False)

    school.store.password.sign_out(cookie.split("=")[1])
    for answer in (desk.ask(do="lock"), board.ask(do="start", **board.showing())):
        assert (answer["refused"], answer["screen"]) == ("signed_out", "closed")


@pytest.mark.parametrize("path", ["board", "tablet"])
def test_another_site_cannot_open_our_websockets(school, path):
    school.tablet()
    cookie = {"Cookie": sign_in(school.server, PASSWORD)[1].split(";")[0]}
    address = f"ws://127.0.0.1:{school.server.port}/preau/{path}"
    with connect(address, origin=school.server.url, additional_headers=cookie, proxy=None) as ours:
        assert ours.response.status_code == 101
    for origin in ("https://site.example", "http://127.0.0.1:1", "null"):
        with pytest.raises(InvalidStatus):
            connect(address, origin=origin, additional_headers=cookie, proxy=None, legacy=True)
