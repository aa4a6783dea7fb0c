import json

import pytest

from engine import notmyturn
from engine.errors import RefusalError
from engine.notmyturn.play.table import Options, Table
from engine.notmyturn.rules.state import REST, Bonus, Choice
from tests.notmyturn.playing import ask, play, shown, worked
from tests.notmyturn.test_rules import with_bonuses


def table(game=None, **options):
    return Table.seat(game or notmyturn.new_game(seed=1), Options(**options))


def test_reading_has_no_timer_and_choosing_has_30_seconds():
    choosing = table().after(999).start_choosing().choose(0, Choice(7)).after(29)
    assert (choosing.game.turn, choosing.due_in) == (0, 1)
    assert choosing.after(1).game.state.energy == (9, 10, 10, 10)
    assert choosing.pause().after(99).resume().due_in == 1
    assert table(seconds=0).after(999).game.turn == 0


def test_a_choice_can_be_changed_until_the_phase_ends():
    assert table(seconds=0).choose(0, Choice(7)).choose(0, REST).end_turn().game.state.rooms[0] == 1


def test_a_bonus_that_loses_its_effect_goes_back_to_its_holder():
    drafted = table(with_bonuses("shortcut"), seconds=0).play_bonuses(2, (Bonus("shortcut", 0),))
    assert drafted.choose(0, Choice(3)).end_turn().game.state.energy[0] == 9
    assert drafted.choose(0, REST).end_turn().game.state.bonuses[2] == ("shortcut",)
    assert drafted.end_turn().game.state.bonuses[2] == ("shortcut",)


def test_a_hand_is_hidden_until_its_holder_looks():
    hidden = json.dumps(shown(table(seconds=0)))
    assert not any(secret in hidden for secret in ("Lay the table", "clothes", "Get dressed", "1F455", "keys", "boost"))
    looking = json.dumps(shown(table(seconds=0), hands=[0]))
    assert "Lay the table" in looking
    assert "Get dressed" not in looking


def test_announcing_marks_the_room_and_kind_only():
    house = shown(table().announce(2, "clothes"))["house"]
    assert "complex" in house
    assert "complex" not in shown(table())["house"]
    assert "Get dressed" not in house
    with pytest.raises(RefusalError, match="holder"):
        table().announce(0, "clothes")


def test_only_legal_actions_are_offered_each_with_its_price():
    game = play("move 3", "move 1", "move 6")
    offered = shown(table(game, seconds=0), hands=[0])["seats"][0]["actions"]
    assert {action["label"]: action["energy"] for action in offered} == {
        "Do: table": -4,
        "Go to: Kitchen": -1,
        "Go to: Hallway": -1,
        "Go to: Living room": -1,
        "Rest": 4,
        "Wait": 0,
    }
    assert [action["fatal"] for action in offered] == [True] + [False] * 5


def test_a_finished_game_is_reopened_only_when_that_is_what_is_asked():
    finished = table(worked("fastest-win"))
    with pytest.raises(RefusalError, match="not possible now"):
        ask(finished, "undo")
    assert ask(finished, "reopen").game.turn == 11
