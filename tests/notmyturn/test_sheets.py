import csv

import pytest

from engine import notmyturn
from engine.notmyturn.formats import saves
from engine.notmyturn.play.table import Options, Table
from tests.files.saving import WAYS, text
from tests.notmyturn.playing import GAMES, SHEETS, scenario, worked

HEADER = "turn,yellow,blue,red,green\n"


def load(lines, header=HEADER):
    return notmyturn.load((header + lines).encode())


@pytest.mark.parametrize("name", SHEETS)
def test_to_sheet_writes_the_stated_form(name, tmp_path):
    worked(name).to_sheet(tmp_path / "partie é.csv")
    assert (tmp_path / "partie é.csv").read_text("utf-8").split() == (GAMES / f"{name}.csv").read_text("utf-8").split()


@pytest.mark.parametrize("way", WAYS)
def test_a_french_sheet_reads_the_same_however_it_was_saved(way):
    game = worked("bonuses")
    turns = [
        [str(number), *(cell.upper() if number % 2 else cell for cell in cells)]
        for number, cells in enumerate(game.cells("fr"), 1)
    ]
    blank = [[str(number), "", "", "", ""] for number in range(17, 21)]
    rows = [["Partie du groupe 2"], ["Tour", "Jaune", "Bleu", "Rouge", "Vert"], *turns, *blank, ["Gagné !"]]
    assert notmyturn.load(WAYS[way](rows)) == game


def test_columns_may_come_in_any_order_with_notes_beside_them():
    with (GAMES / "slow-win.csv").open() as file:
        rows = [[*reversed(row), "note"] for row in csv.reader(file)]
    assert notmyturn.load(text(rows)) == worked("slow-win")


def test_a_task_may_be_named_by_its_room_unless_that_is_ambiguous():
    assert load("1,tache 1,aller à la pièce 6,tâche les cartables,repos").turns[0][0].task == "clothes"
    waits = "".join(f"{turn},,,,\n" for turn in range(2, 10))
    with pytest.raises(ValueError, match="Turn 10, yellow: room 4 is ambiguous"):
        load(f"1,move 4,,,\n{waits}10,work 4,,,")


def test_an_earned_bonus_is_of_any_kind_two_of_each_at_most():
    game = worked("bonuses").at(11)
    assert game.state.discarded == ("shortcut", "boost", "discount")
    generous = scenario(bonuses=game.scenario.bonuses.model_dump() | {"cubes": 1})
    start = HEADER + "1,work clothes,work clothes,work bags,work bags\n2,,,+ boost red,+ boost red\n3,,,,\n"
    assert notmyturn.load((start + "4,+ shortcut red,,move 7,").encode(), scenario=generous).turn == 4
    with pytest.raises(ValueError, match="Turn 4, yellow: There are only 2 boost"):
        notmyturn.load((start + "4,+ boost red,,,").encode(), scenario=generous)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("turn,yellow,blue,red\n1,rest,rest,rest", "no column for green"),
        (HEADER + "1,rest,,,\n3,rest,,,", "turn '3' where turn 2"),
        (HEADER + "1,rest,,,\n1,rest,,,", "turn '1' where turn 2"),
        (HEADER + "1,rest,,,,rest", "outside the four"),
        (HEADER + "1,move -7,,,", "not an action"),
        (HEADER + "1,?,,,", "not an action"),
        ((GAMES / "fastest-win.csv").read_text() + "13,,rest,,", "Turn 13, blue: the game is over"),
        ("", "empty"),
        ("{}", "not a game"),
        ("a\n" * 600, "500 rows"),
    ],
)
def test_a_bad_sheet_is_refused_with_its_cause(content, message):
    with pytest.raises(ValueError, match=message):
        notmyturn.load(content.encode())


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(ValueError, match="absent"):
        notmyturn.load(tmp_path / "absent.csv")


def test_a_saved_game_carries_its_own_scenario():
    game = notmyturn.new_game(scenario=scenario(energy=7)).play("move 7")
    assert notmyturn.load(saves.dump(Table.seat(game, Options()))).state.energy == (6, 7, 7, 7)


def test_empty_rows_at_the_end_count_only_while_a_task_is_under_way():
    blank = [f"{turn};;;;" for turn in range(1, 21)]
    assert notmyturn.load("\n".join(["Tour;Jaune;Bleu;Rouge;Vert", *blank]).encode()).turn == 0
    begun = notmyturn.load("\n".join(["Tour;Jaune;Bleu;Rouge;Vert", "1;;;;", "2;work clothes;;;", *blank[2:]]).encode())
    assert (begun.turn, begun.outcome, begun.state.jobs) == (4, "playing", ())
