"""The forms of question on a game's energy. Each finds what it can ask about, then draws a question on that."""

import random
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, permutations
from typing import NamedTuple

from engine.exercises.figures import Cell, Figure, Gauges, Series

Cells = tuple[Cell, ...]
AS_MUCH = "as much"
# Whether each deed makes a curve rise or fall.
SLOPES = {"move": -1, "pay": -1, "rest": 1, "work": 0, "wait": 0}
_STEPS_OF_A_STORY = 3
_OTHER_STORIES = 2
_BLANKS_IN_A_CURVE = 3
# How many turns a figure shows, if the game is that long.
_TABLE_TURNS = (3, 4, 5)
_CURVE_TURNS = (5, 6, 7, 8)


class Drawn(NamedTuple):
    figure: Figure
    choices: tuple[str, ...]
    answer: str


class Form(NamedTuple):
    subjects: Callable[[Gauges], Iterator[Cells]]
    draw: Callable[[Gauges, Cells, random.Random], Drawn]


def _turns(gauges: Gauges) -> range:
    """At turn 0 every gauge is full, so nothing is asked of it."""
    return range(1, gauges.last_turn + 1)


def _around(gauges: Gauges, cells: Cells, lengths: Sequence[int], rng: random.Random) -> range:
    """Some turns in a row that hold those of the cells."""
    earliest, latest = cells[0].turn, cells[-1].turn
    length = max(latest - earliest + 1, min(rng.choice(lengths), gauges.last_turn + 1))
    first = rng.randint(max(0, latest - length + 1), min(earliest, gauges.last_turn + 1 - length))
    return range(first, first + length)


def _series(gauges: Gauges, players: Sequence[int], turns: range, hidden: Cells = ()) -> tuple[Series, ...]:
    def value(cell: Cell) -> int | None:
        return None if cell in hidden else gauges.at(cell)

    return tuple(Series(player, tuple(value(Cell(player, turn)) for turn in turns)) for player in players)


def _table(gauges: Gauges, cells: Cells, rng: random.Random) -> Figure:
    turns = _around(gauges, cells, _TABLE_TURNS, rng)
    return Figure(gauges.top, turns.start, "table", table=_series(gauges, gauges.players, turns), look=cells)


def _bars(gauges: Gauges, cells: Cells) -> Figure:
    turn = cells[0].turn
    return Figure(gauges.top, turn, "bars", _series(gauges, gauges.players, range(turn, turn + 1)), look=cells)


def _curves(gauges: Gauges, cells: Cells, rng: random.Random) -> Figure:
    turns = _around(gauges, cells, _CURVE_TURNS, rng)
    players = list(dict.fromkeys(cell.player for cell in cells))
    return Figure(gauges.top, turns.start, "curves", _series(gauges, players, turns), look=cells)


def _a_number(figure: Figure, answer: int) -> Drawn:
    return Drawn(figure, tuple(map(str, range(figure.top + 1))), str(answer))


def _a_player(gauges: Gauges, figure: Figure, answer: int) -> Drawn:
    return Drawn(figure, tuple(f"player {player}" for player in gauges.players), f"player {answer}")


def _to_place(gauges: Gauges, figure: Figure) -> Drawn:
    """Each choice is a blank's number and a value for it."""
    choices = tuple(f"{blank}:{value}" for blank in range(len(figure.blanks)) for value in range(gauges.top + 1))
    return Drawn(figure, choices, " ".join(str(gauges.at(cell)) for cell in figure.blanks))


def _single_cells(gauges: Gauges) -> Iterator[Cells]:
    return ((Cell(player, turn),) for turn in _turns(gauges) for player in gauges.players)


def _whole_turns(gauges: Gauges) -> Iterator[Cells]:
    return (tuple(Cell(player, turn) for player in gauges.players) for turn in _turns(gauges))


def _alone_at(gauges: Gauges, extreme: Callable[[list[int]], int]) -> Iterator[Cells]:
    """The player who has the most, or the least, on each turn where only one does."""
    for cells in _whole_turns(gauges):
        values = list(map(gauges.at, cells))
        if values.count(extreme(values)) == 1:
            yield (cells[values.index(extreme(values))],)


def _pairs(gauges: Gauges) -> Iterator[Cells]:
    return (pair for cells in _whole_turns(gauges) for pair in combinations(cells, 2))


def _unequal_pairs(gauges: Gauges) -> Iterator[Cells]:
    """The player who has more comes first."""
    for pair in _pairs(gauges):
        if gauges.at(pair[0]) != gauges.at(pair[1]):
            yield tuple(sorted(pair, key=gauges.at, reverse=True))


def _runs_of_turns(gauges: Gauges, length: int) -> Iterator[Cells]:
    for player in gauges.players:
        for first in range(1, gauges.last_turn - length + 2):
            yield tuple(Cell(player, turn) for turn in range(first, first + length))


def _deeds(gauges: Gauges, cells: Cells) -> tuple[str, ...]:
    return tuple(gauges.deeds[cell.player][cell.turn] for cell in cells)


def _slopes(deeds: Sequence[str]) -> tuple[int, ...]:
    return tuple(SLOPES[deed] for deed in deeds)


def _plain_stories(gauges: Gauges) -> Iterator[Cells]:
    runs = _runs_of_turns(gauges, _STEPS_OF_A_STORY)
    return (cells for cells in runs if all(_deeds(gauges, cells)) and any(_slopes(_deeds(gauges, cells))))


def _build_bars(gauges: Gauges, cells: Cells, rng: random.Random) -> Drawn:
    turn = range(cells[0].turn, cells[0].turn + 1)
    drawn, written = _series(gauges, gauges.players, turn, cells), _series(gauges, gauges.players, turn)
    return _to_place(gauges, Figure(gauges.top, turn.start, "bars", drawn, written, cells, cells))


def _complete_curve(gauges: Gauges, cells: Cells, rng: random.Random) -> Drawn:
    player = cells[0].player
    # The point before the blanks is always drawn, as a model.
    turns = _around(gauges, (Cell(player, cells[0].turn - 1), *cells), _CURVE_TURNS[:2], rng)
    drawn, written = _series(gauges, [player], turns, cells), _series(gauges, [player], turns)
    return _to_place(gauges, Figure(gauges.top, turns.start, "curves", drawn, written, cells, cells))


def _who_has_more(gauges: Gauges, cells: Cells, rng: random.Random) -> Drawn:
    first, second = map(gauges.at, cells)
    choices = (*(f"player {cell.player}" for cell in cells), AS_MUCH)
    winner = choices[0] if first > second else choices[1]
    return Drawn(_curves(gauges, cells, rng), choices, AS_MUCH if first == second else winner)


def _gap(gauges: Gauges, cells: Cells, rng: random.Random) -> Drawn:
    return _a_number(_curves(gauges, cells, rng), gauges.at(cells[0]) - gauges.at(cells[1]))


def _story(gauges: Gauges, cells: Cells, rng: random.Random) -> Drawn:
    """The other stories rise and fall differently. They hold the same deeds where they can, so that none stands out."""
    right = _deeds(gauges, cells)
    reordered = list(permutations(right))
    changed = [(*right[:step], deed, *right[step + 1 :]) for step in range(len(right)) for deed in SLOPES]
    by_slopes = {_slopes(right): right}
    for story in (*rng.sample(reordered, len(reordered)), *rng.sample(changed, len(changed))):
        by_slopes.setdefault(_slopes(story), story)
    choices = [" ".join(story) for story in list(by_slopes.values())[: 1 + _OTHER_STORIES]]
    turns = range(cells[0].turn - 1, cells[-1].turn + 1)
    figure = Figure(gauges.top, turns.start, "curves", _series(gauges, [cells[0].player], turns), look=cells)
    return Drawn(figure, tuple(rng.sample(choices, len(choices))), " ".join(right))


def _value_in_a_table(gauges: Gauges, cells: Cells, rng: random.Random) -> Drawn:
    return _a_number(_table(gauges, cells, rng), gauges.at(cells[0]))


def _most_in_a_table(gauges: Gauges, cells: Cells, rng: random.Random) -> Drawn:
    return _a_player(gauges, _table(gauges, cells, rng), cells[0].player)


def _value_of_a_bar(gauges: Gauges, cells: Cells, rng: random.Random) -> Drawn:
    return _a_number(_bars(gauges, cells), gauges.at(cells[0]))


def _lowest_bar(gauges: Gauges, cells: Cells, rng: random.Random) -> Drawn:
    return _a_player(gauges, _bars(gauges, cells), cells[0].player)


def _value_on_a_curve(gauges: Gauges, cells: Cells, rng: random.Random) -> Drawn:
    return _a_number(_curves(gauges, cells, rng), gauges.at(cells[0]))


# The kinds, in the order in which children learn them, and the forms of each, the plainest first.
FORMS: dict[str, dict[str, Form]] = {
    "table": {
        "cell": Form(_single_cells, _value_in_a_table),
        "most": Form(lambda gauges: _alone_at(gauges, max), _most_in_a_table),
    },
    "bars": {
        "bar": Form(_single_cells, _value_of_a_bar),
        "least": Form(lambda gauges: _alone_at(gauges, min), _lowest_bar),
    },
    "build_bars": {"build": Form(_whole_turns, _build_bars)},
    "curve": {"point": Form(_single_cells, _value_on_a_curve)},
    "complete_curve": {
        "complete": Form(lambda gauges: _runs_of_turns(gauges, _BLANKS_IN_A_CURVE), _complete_curve),
    },
    "compare": {"more": Form(_pairs, _who_has_more), "gap": Form(_unequal_pairs, _gap)},
    "story": {"story": Form(_plain_stories, _story)},
}
