"""A group never waits for ever for a tablet that sleeps."""

from engine.live.sleepers import PATIENCE_SECONDS
from tests.classroom.conftest import Page, circle, seated, tables
from tests.tictacboum.playing import TIC

ALL_THREE = (0, 1), (0, 2), (0, 3)


def only_awake(store, clock, *tablets, seconds=PATIENCE_SECONDS + 1):
    """Each of these reports every second, and looks at its game."""
    for _ in range(seconds):
        clock.time += 1
        for tablet in tablets:
            store.rooms.hear(tablet.hello["code"], tablet.hello["token"])
            assert tablet.screen


def test_another_child_starts_the_round_and_the_sleeper_plays_again_on_waking(store, clock):
    lea, noe, zoe = seated(store, circle(store), *ALL_THREE)
    only_awake(store, clock, noe, zoe, seconds=PATIENCE_SECONDS - 1)
    assert noe.play("light") == "not_your_turn"
    only_awake(store, clock, noe, zoe, seconds=2)
    assert noe.play("light") is None
    only_awake(store, clock, lea, seconds=1)
    noe.play("word", word="chat")
    zoe.play("word", word="chou")
    assert lea.view["myTurn"]


def test_another_child_leaves_the_summary_of_a_round(store, clock):
    room = circle(store, TIC, TIC, bomb="none")
    lea, noe, zoe = seated(store, room, *ALL_THREE)
    lea.play("light")
    Page(store, room=room.code).play("stop", group=0)
    only_awake(store, clock, noe, zoe)
    assert (noe.play("next"), noe.view["round"]) == (None, 2)


def test_with_no_bomb_a_sleeper_s_turn_passes(store, clock):
    lea, noe, zoe = seated(store, circle(store, bomb="none"), *ALL_THREE)
    lea.play("light")
    only_awake(store, clock, noe, zoe)
    assert noe.view["myTurn"]


def test_a_vote_closes_without_a_sleeper(store, clock):
    lea, noe, _ = seated(store, circle(store), *ALL_THREE)
    lea.play("light")
    lea.play("word", word="chapimou")
    noe.play("ballot", accept=True)
    only_awake(store, clock, lea, noe)
    assert (noe.view["phase"], noe.view["myTurn"]) == ("playing", True)


def test_neither_a_cut_of_the_whole_network_nor_a_pause_costs_a_turn(store, clock):
    room = circle(store)
    (lea, noe, zoe), desk = seated(store, room, *ALL_THREE), Page(store, room=room.code)
    only_awake(store, clock, lea, noe, zoe)
    clock.time += 60
    only_awake(store, clock, noe, seconds=3)
    desk.play("pause")
    only_awake(store, clock, noe, seconds=60)
    desk.play("resume")
    only_awake(store, clock, noe, seconds=3)
    assert lea.view["leads"]


def test_a_table_goes_on_without_a_sleeper_who_keeps_the_seat(store, clock):
    room = store.rooms.open(tables(1, seconds=0))
    (first, _), desk = seated(store, room, (0, 0), (0, 1)), Page(store, room=room.code)
    first.play("ready")
    only_awake(store, clock, first)
    assert first.view["turn"] == 1, "Two seats are still free."
    desk.play("bots")
    assert first.view["turn"] == 2
    first.play("ready")
    assert (first.view["turn"], store.games.load(room.games[0]).game.options.bots) == (3, (2, 3))


def test_a_table_that_is_ready_moves_on_when_the_last_tablet_falls_asleep(store, clock):
    first, _ = seated(store, store.rooms.open(tables(1, bots=(2, 3))), (0, 0), (0, 1))
    first.play("ready")
    only_awake(store, clock, first)
    assert (first.view["turn"], first.view["phase"]) == (1, "choosing")
