"""Against a real server on loopback, looking at the frames themselves."""

import json
import urllib.request

from engine.notmyturn.rules.scenario import BONUS_KINDS, built_in
from tests.classroom.conftest import tables
from tests.tictacboum.playing import PICTURE, THEME, TIC, game, lit
from tools.tablet_client import PASSWORD


def test_no_frame_holds_another_hand_a_future_deal_or_the_pile(school):
    room = school.store.rooms.open("not-my-turn", tables(seconds=0))
    seats = [school.tablet(room.code).sit(0, player) for player in range(4)]
    seats[2].play("announce", slot=3)
    for _ in range(4):
        for seat in seats:
            seat.play("hint")
            seat.play("ready")
    assert seats[3].screen["view"]["turn"] == 5
    for seat, colour in zip(seats, ("yellow", "blue", "red", "green"), strict=True):
        frames = "".join(json.dumps(json.loads(frame).get("view"), ensure_ascii=False) for frame in seat.frames)
        for task in built_in().tasks:
            known = task.holder == colour and task.turn <= 5
            assert (task.text.en in frames, f"{task.picture}.svg" in frames) == (known, known), (colour, task.id)
            assert known or f'"{task.id}"' not in frames
        assert not any(kind in frames for kind in BONUS_KINDS)


def test_the_frames_are_the_same_wherever_the_explosion_lies_and_hold_no_later_round(school):
    class_id = school.store.classes.create("CP", ["Léa", "Noé", "Zoé"])
    rooms = [
        school.store.rooms.open("tic-tac-boum", [("", lit(TIC, THEME, explosion=n, mode="typed"))], class_id)
        for n in (2, 7)
    ]
    early, late = (school.tablet(room.code).sit(0, 1).screen for room in rooms)
    assert early["view"] == late["view"]
    assert "Animals" not in json.dumps(early)


def test_a_seat_acts_only_for_itself_and_gets_nothing_more_while_the_game_is_live(school):
    room, other = (school.store.rooms.open("not-my-turn", tables(seconds=0)) for _ in range(2))
    yellow = school.tablet(room.code).sit(0, 0)
    assert len(yellow.token) > 40
    assert yellow.play("choose", seat=1, choice=[7, 0, False])["refused"] == "not_your_seat"
    assert yellow.play("announce", slot=2)["refused"] == "not_your_card"
    assert {yellow.play(do)["refused"] for do in ("end", "undo", "pause")} == {"bad_field"}
    assert yellow.ask(do="replay")["refused"] == "not_now"
    assert school.tablet(room.code).ask(do="sit", seat=[0, 0])["refused"] == "seat_taken"
    assert school.tablet(room.code, "guess").ask(do="ready", turn=1, phase="choosing")["refused"] == "not_your_seat"
    assert school.tablet(other.code, yellow.token).screen["screen"] == "seats"
    for nonsense in ("[", "[]", "x" * 5000, '{"do": "sit", "seat": 1e999}', '{"do": "\\ud800"}'):
        yellow.socket.send(nonsense)
        assert "notice" in yellow.receive()
    assert school.store.games.table(room.games[0]).draft.decided == ()
    assert yellow.token.encode() not in b"".join(path.read_bytes() for path in school.data.glob("*.sqlite3*"))


def test_simultaneous_actions_all_count_a_double_tap_once_and_a_killed_server_loses_none(school):
    room = school.store.rooms.open("not-my-turn", tables())
    seats = [school.tablet(room.code).sit(1, player) for player in range(4)]
    for seat in seats:
        seat.send(do="ready", turn=1, phase="reading")
        seat.send(do="ready", turn=1, phase="reading")
    for seat in seats:
        seat.acknowledgement()
    for seat in seats:
        seat.send(do="choose", turn=1, phase="choosing", choice=[7, 0, False])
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
    room = school.store.rooms.open("tic-tac-boum", [("", game(PICTURE, TIC, mode="typed"))], class_id)
    lea, noe, zoe = (school.tablet(room.code).sit(0, child) for child in (1, 2, 3))
    assert noe.play("forward")["refused"] == "not_your_turn"
    lea.play("forward")
    noe.play("word", word="mouton")
    showing = noe.showing()
    assert "Zoé wins the picture" in zoe.play("word", word="vache")["view"]["summary"]["headline"]
    assert noe.ask(do="word", word="veau", **showing)["refused"] == "someone_was_faster"


def sign_in(server, password):
    request = urllib.request.Request(f"{server.url}/preau/sign-in", password.encode())
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
        return json.load(response).get("refusal", {}).get("en"), response.headers["Set-Cookie"]


def test_guessing_is_slowed_without_shutting_out_the_teacher_or_a_seated_child(school):
    room = school.store.rooms.open("not-my-turn", tables())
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
