import json

import pytest

from engine.errors import RefusalError
from engine.store.passwords import Password
from engine.tictacboum.settings import Settings
from engine.tictacboum.tablets import deal_groups
from preau import access
from preau.classroom import desk
from preau.classroom.limiter import Limiter
from preau.classroom.tablet import Tablet
from tests.classroom.conftest import tables
from tests.tictacboum.playing import game, view


def seated(store, room, *seats):
    tablets = [Tablet(store, "en", room.code) for _ in seats]
    for tablet, seat in zip(tablets, seats, strict=True):
        tablet.obey({"do": "sit", "seat": seat})
    return tablets


def play(tablet, do, **facts):
    shown = tablet.screen()["view"]
    tablet.obey(
        {"do": do, **facts} | {key: shown[key] for key in ("turn", "round", "phase", "attempts") if key in shown}
    )


def order(store, room, *arguments):
    desk.obey(store, store.rooms.find(room.code), desk.Order(*arguments))


def test_the_turn_ends_when_all_are_ready_or_the_time_is_up(store, clock):
    room = store.rooms.open("not-my-turn", tables())
    first, second = seated(store, room, (0, 0), (0, 1))
    order(store, room, "bots")
    for tablet in (first, second, first):
        play(tablet, "ready")
    assert first.screen()["view"]["turn"] == 1
    play(second, "ready")
    assert first.screen()["view"]["turn"] == 2
    clock.run(first.live(), 30)
    assert first.screen()["view"]["turn"] == 3
    assert store.games.table(room.games[1]).options.bots == ()


def test_the_teacher_pauses_every_table_locks_the_room_and_frees_a_seat(store, clock):
    room = store.rooms.open("not-my-turn", tables())
    (tablet,) = seated(store, room, (1, 2))
    order(store, room, "move_on", 1)
    order(store, room, "pause")
    clock.run(tablet.live(), 60)
    with pytest.raises(RefusalError, match="paused"):
        play(tablet, "ready")
    order(store, room, "resume")
    assert desk.overview(store, room, "en")[1]["left"] == 30

    order(store, room, "lock")
    order(store, room, "free", 1, 2)
    assert tablet.screen() == {"screen": "seats", "view": {"groups": []}}
    with pytest.raises(RefusalError, match="locked"):
        tablet.obey({"do": "sit", "seat": (1, 2)})
    with pytest.raises(RefusalError, match="open room"):
        store.delete_game(room.games[0])


def test_everyone_votes_and_an_unknown_or_rude_word_stays_off_the_projector(store):
    class_id = store.classes.create("CP", ["Léa", "Noé", "Zoé"])
    room = store.rooms.open("tic-tac-boum", [("", game(mode="typed"))], class_id)
    lea, noe, zoe = seated(store, room, (0, 1), (0, 2), (0, 3))

    def public():
        return json.dumps([view(lea.live().now()[0]), desk.overview(store, room, "fr"), zoe.screen()])

    play(lea, "forward")
    with pytest.raises(RefusalError, match="not your turn"):
        play(noe, "word", word="chat")
    play(lea, "word", word="chiottes")
    assert "iotte" not in public()
    play(noe, "word", word="chapimou")
    assert "chapimou" not in public()
    order(store, room, "reveal")
    assert "chapimou" in public()
    with pytest.raises(RefusalError):
        play(noe, "ballot", accept=True)
    play(lea, "ballot", accept=False)
    play(lea, "ballot", accept=False)
    assert zoe.screen()["view"]["phase"] == "debate"
    play(zoe, "ballot", accept=True)
    assert zoe.screen()["view"]["myTurn"]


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
