"""Each test runs twice: as Préau is, and with a leak put in, which it must notice."""

import json
import random
from dataclasses import replace
from functools import wraps

import pytest

from engine.activity import DESK, HOST, Actor, Viewer
from engine.notmyturn.play import activity as family
from engine.notmyturn.play import outlook
from engine.notmyturn.play.table import Options, Table
from engine.notmyturn.rules.scenario import BONUS_KINDS, COLOURS, built_in
from engine.tictacboum import activity as circle_activity
from engine.tictacboum import commands, sight
from engine.tictacboum.actions import Hint
from tests.classroom.conftest import Page, circle, seated, tables
from tests.notmyturn.playing import random_game
from tests.notmyturn.test_bots import with_other_secrets
from tests.tictacboum.playing import ACTIVITY, PICTURE, THEME, TIC, around, ask, lit, say


def with_twin(leak):
    def decorate(test):
        @pytest.mark.parametrize("leaking", [False, True], ids=["kept", "leak noticed"])
        @wraps(test, assigned=("__name__",), updated=())
        def both(store, monkeypatch, leaking):
            if not leaking:
                return test(store)
            leak(monkeypatch)
            with pytest.raises(AssertionError, match="leak"):
                test(store)
            return None

        del both.__wrapped__
        return both

    return decorate


def seeing(change):
    """Lets more into a sight of Tic Tac Boum."""

    def leak(monkeypatch):
        monkeypatch.setattr(circle_activity, "sight", lambda game, *rest: change(sight.sight(game, *rest), game))

    return leak


def everything_sent(game):
    """To each kind of screen, with the sight that it is built from."""
    return [
        (
            circle_activity.sight(game, actor.seat, around().own),
            ACTIVITY.moment(game, actor),
            (ACTIVITY.overview if actor == DESK else ACTIVITY.view)(game, Viewer(actor, "fr", str), around()),
        )
        for actor in (HOST, DESK, Actor("seat", 1), Actor("seat", 2))
    ]


@with_twin(seeing(lambda seen, game: replace(seen, state=replace(seen.state, bomb=game.state.bomb))))
def test_nothing_depends_on_where_the_explosion_lies(store):
    for seconds in (0, 5, 15, 29.9):
        sent = [everything_sent(say(lit(explosion=place), "chat").after(seconds)) for place in range(3, 8)]
        assert sent == sent[:1] * 5, "leak"


@with_twin(seeing(lambda seen, game: replace(seen, setup=game.setup)))
def test_nothing_depends_on_later_rounds(store):
    assert everything_sent(lit(TIC, THEME)) == everything_sent(lit(TIC, PICTURE)), "leak"


@with_twin(seeing(lambda seen, game: replace(seen, hint=("", game.state.hinted[-1]))))
def test_a_hint_gives_no_more_than_its_step(store):
    assert "chocolat" not in repr(everything_sent(lit().do(Hint("chocolat", 2)))), "leak"


@with_twin(seeing(lambda seen, game: replace(seen, state=replace(seen.state, ballots=game.state.ballots))))
def test_a_ballot_is_seen_by_its_voter_alone(store):
    debate = say(lit(), "chapimou")
    sent = [everything_sent(ask(debate, "ballot", Actor("seat", 3), accept=accept)) for accept in (True, False)]
    assert sent[0] == sent[1], "leak"


@with_twin(lambda monkeypatch: monkeypatch.setattr(sight, "_masked", lambda attempt, *_: attempt))
def test_an_unknown_or_rude_word_from_a_tablet_reaches_no_other_screen_until_it_is_shown(store):
    room = circle(store, bomb="none")
    lea, noe, zoe = seated(store, room, (0, 1), (0, 2), (0, 3))
    desk, board = Page(store, room=room.code), Page(store, game=room.games[0])

    def public():
        return json.dumps([page.screen for page in (zoe, desk, board)])

    lea.play("light")
    for tablet, word, letters in ((lea, "chiottes", "iott"), (noe, "chapimou", "apimou")):
        tablet.play("word", word=word)
        assert letters in json.dumps(tablet.screen)
        assert letters not in public(), "leak"
        desk.play("accept", group=0)
        assert letters not in public(), "leak"
    board.play("contest")
    desk.play("reveal", group=0)
    assert "apimou" in public()
    desk.play("accept", group=0)
    desk.play("stop", group=0)
    assert "iott" not in public(), "leak"
    assert commands.moment(store.rooms.game(room, 0).now())["phase"] == "over"


def all_hands(monkeypatch):
    monkeypatch.setattr(family, "outlook", lambda table, seats, _: outlook.outlook(table, seats, range(4)))


@with_twin(all_hands)
def test_no_message_holds_another_hand_a_future_deal_or_the_pile(store):
    room = store.rooms.open(tables(seconds=0))
    seats, desk = seated(store, room, *((0, player) for player in range(4))), Page(store, room=room.code)
    seats[2].play("announce", slot=3)
    received = dict.fromkeys([*seats, desk], "")
    for _ in range(4):
        for seat in seats:
            for do in ("hint", "ready"):
                seat.play(do)
                for page in received:
                    received[page] += json.dumps(page.screen | {"texts": ""}, ensure_ascii=False)
    assert seats[3].view["turn"] == 5
    for frames, colour in zip(received.values(), (*COLOURS, "desk"), strict=True):
        for task in built_in().tasks:
            known = task.holder == colour and task.turn <= 5
            assert (task.text.en in frames, f"{task.picture}.svg" in frames) == (known, known), "leak"
            assert known or f'"{task.id}"' not in frames, "leak"
        assert not any(kind in frames for kind in BONUS_KINDS), "leak"


@with_twin(all_hands)
def test_a_seat_s_outlook_is_the_same_whatever_the_other_hands_later_deals_and_the_pile(store):
    for seed in range(40):
        rng, whole = random.Random(seed), random_game(seed)
        game, seat = whole.at(rng.randrange(min(whole.turn, 12))), seed % 4
        seen = [
            family.outlook(Table.seat(one, Options()), [seat], [seat])
            for one in (game, with_other_secrets(game, [seat], rng))
        ]
        # The game master says when the last deal has come, and that is moved here.
        assert repr(replace(seen[0], news=[])) == repr(replace(seen[1], news=[])), "leak"
