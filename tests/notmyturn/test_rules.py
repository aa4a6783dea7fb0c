import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import notmyturn
from engine.notmyturn.formats import saves
from engine.notmyturn.play import story
from engine.notmyturn.play.table import Options, Table
from engine.notmyturn.rules.scenario import COLOURS, built_in
from tests.notmyturn.playing import GAMES, SHEETS, gauges, play, random_game, scenario, worked


@pytest.mark.parametrize("name", SHEETS)
def test_the_worked_games(name):
    expected = pd.read_csv(GAMES / "gauges.csv").query("game == @name")
    game = worked(name)
    energy = game.energy_frame().pivot(index="turn", columns="player", values="energy")
    assert energy[list(COLOURS)].values.tolist() == expected[list(COLOURS)].values.tolist()
    assert [game.at(turn).outcome for turn in expected["turn"]] == list(expected["outcome"])


def test_a_move_costs_one_for_each_room_entered():
    assert gauges(play("move 7, move 2, move 3, move 4")) == {"yellow": 9, "blue": 8, "red": 7, "green": 7}


def test_a_late_joiner_lowers_everyones_price():
    game = play("work clothes, wait, move 1, wait", ", wait, work clothes, wait", ", wait, , wait")
    assert gauges(game) == {"yellow": 7, "blue": 10, "red": 5, "green": 10}
    assert game.state.cubes == (1, 0, 1, 0)


def test_rest_gives_four_up_to_the_cap_and_waiting_gives_nothing():
    game = play("move 3, move 3, move 3, work bags", "move 1, rest, wait, wait", "rest, rest, wait, wait")
    assert gauges(game) == {"yellow": 8, "blue": 10, "red": 7, "green": 6}
    assert game.state.cubes == (0, 0, 0, 0)


def test_an_urgent_task_expires_at_the_start_of_its_third_turn():
    assert "dog" in play(*[""] * 6).state.waiting
    assert {"dog", "vomit"} & set(play(*[""] * 7).state.waiting) == {"vomit"}
    assert "dog" in play("move 9", *[""] * 5, "work dog", "").state.done


def test_the_game_is_lost_after_turn_20_or_on_an_empty_gauge():
    assert [play(*[""] * turns).outcome for turns in (19, 20)] == ["playing", "lost"]
    assert "time to leave" in story.ending(worked("out-of-time")).en
    assert "red ran out of energy" in story.ending(worked("out-of-energy")).en


def test_an_empty_gauge_loses_even_on_the_last_task_and_the_other_steps_still_run():
    short = scenario(tasks=[built_in().tasks[1].model_dump()], energy=4)
    game = play("move 7, wait, wait, wait", "rest, wait, work bags, wait", game=notmyturn.new_game(scenario=short))
    assert (game.outcome, game.state.energy) == ("lost", (4, 4, 0, 4))


@pytest.mark.parametrize(
    ("turns", "message"),
    [
        (["work clothes", "rest"], "Turn 2, yellow: nobody leaves a task"),
        (["wait, work table"], "Turn 1, blue: the task table is in room 6"),
        (["wait, wait, work keys"], "Turn 1, red: the task keys has not been dealt"),
        (["wait, wait, work bags", "wait, wait, wait, work bags"], "Turn 2, green: the task bags is already done"),
        (["move 9", *[""] * 6, "work dog"], "Turn 8, yellow: the urgent task dog has expired"),
        (["move 3", "move 1", "move 3", "move 5"], "Turn 4, yellow: moving to room 5 costs 1"),
        (["move 1"], "already in room 1"),
        (["move 11"], "no room 11"),
        (["move 6 + work table"], "one action"),
        (["rest + boost red"], "holds no boost"),
        (["dance"], "Turn 1, yellow: 'dance' is not an action"),
        ([""] * 21, "over since turn 20"),
    ],
)
def test_an_illegal_move_names_its_turn_player_and_rule(turns, message):
    with pytest.raises(ValueError, match=message):
        play(*turns)


def test_a_setting_allows_a_move_and_then_a_task():
    game = play("move 6 + work table", game=notmyturn.new_game(move_and_work=True))
    assert gauges(game)["yellow"] == 4


def with_bonuses(*order):
    """Red and green each hold one bonus, and stand in room 2 with 8 energy."""
    bonuses = built_in().bonuses.model_dump() | {"cubes": 1, "order": order}
    return play("wait, wait, work bags, work bags", game=notmyturn.new_game(scenario=scenario(bonuses=bonuses)))


def test_bonuses_are_handed_out_in_colour_order_while_the_pile_lasts():
    assert with_bonuses("shortcut", "boost").state.bonuses == ((), (), ("shortcut",), ("boost",))
    assert with_bonuses("boost").state.cubes == (0, 0, 0, 1)


def test_two_discounts_add_up_and_lie_on_the_task_until_it_is_paid():
    game = play(
        "work clothes, , + discount yellow, + discount yellow", "", "", game=with_bonuses("discount", "discount")
    )
    assert gauges(game)["yellow"] == 8


def test_a_boost_comes_before_paying():
    game = play(", , move 6, ", ", , move 2, ", ", , move 6, ", game=with_bonuses("boost"))
    assert gauges(play(", , work table + boost red, ", game=game))["red"] == 4


def test_a_shortcut_counts_in_the_check_on_a_move_and_a_boost_does_not():
    tired = play(", , move 3, ", ", , move 2, ", game=with_bonuses("boost", "shortcut"))
    assert gauges(play(", , move 3, + shortcut red", game=tired))["red"] == 1
    with pytest.raises(ValueError, match="empty"):
        play(", , move 3 + boost red, ", game=tired)
    with pytest.raises(ValueError, match="moving"):
        play(", , rest, + shortcut red", game=tired)


def test_the_seed_shuffles_two_of_each_bonus():
    piles = {notmyturn.new_game(seed=seed).pile for seed in range(20)}
    assert len(piles) > 10
    assert {tuple(sorted(pile)) for pile in piles} == {
        ("boost", "boost", "discount", "discount", "shortcut", "shortcut")
    }
    assert notmyturn.new_game(seed=4) == notmyturn.new_game(seed=4)


@given(st.integers(0, 10**6), st.booleans())
def test_random_whole_games(seed, move_and_work):
    game = random_game(seed, move_and_work=move_and_work)
    for state in game.states:
        dealt = sum(task.turn <= state.turn + (state.outcome == "playing") for task in game.scenario.tasks)
        assert len({*state.waiting, *(job.task for job in state.jobs), *state.done}) == dealt
        assert sorted([*state.pile, *state.discarded, *(kind for hand in state.bonuses for kind in hand)]) == sorted(
            game.pile
        )
        for player, energy in enumerate(state.energy):
            assert 0 <= energy <= 10
            assert energy == max(
                0, 10 + sum(e.energy for e in game.events if e.player == player and e.turn <= state.turn)
            )
    table = Table.seat(game, Options())
    assert saves.parse(saves.dump(table)).game.states == game.states
    assert notmyturn.load(game.sheet_bytes(), move_and_work=move_and_work).energy_frame().equals(game.energy_frame())
    assert table.undo().game.state == game.states[-2]


def test_the_chart_has_one_line_for_each_colour():
    game = worked("bonuses")
    lines = notmyturn.energy_chart(game).data
    assert [list(line.y) for line in lines] == [[state.energy[player] for state in game.states] for player in range(4)]
    assert len({line.marker.symbol for line in lines}) == len({line.line.color for line in lines}) == 4
