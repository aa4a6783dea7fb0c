"""A game's energy as plain data, and the tables and charts that questions on it show."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from engine.texts import Phrase, phrase

# In the order in which the game numbers its players.
_COLOURS = ("yellow", "blue", "red", "green")


def player_names() -> tuple[Phrase, ...]:
    return tuple(phrase("charts.player", colour=phrase(f"colour.{colour}")) for colour in _COLOURS)


@dataclass(frozen=True)
class Gauges:
    """By player, then by turn from 0. A deed is "move", "pay", "rest", "work", "wait", or "" if a turn held more."""

    top: int
    energy: tuple[tuple[int, ...], ...]
    deeds: tuple[tuple[str, ...], ...]

    @property
    def players(self) -> range:
        return range(len(self.energy))

    @property
    def last_turn(self) -> int:
        return len(self.energy[0]) - 1

    def at(self, cell: "Cell") -> int:
        return self.energy[cell.player][cell.turn]


class Cell(NamedTuple):
    player: int
    turn: int


class Series(NamedTuple):
    """`values` start at the figure's first turn. One that is None is not drawn."""

    player: int | None
    values: tuple[int | None, ...]


@dataclass(frozen=True)
class Figure:
    """`series` are drawn, and `table` is written. The child places the `blanks`, and a correction lights up `look`."""

    top: int
    first: int
    drawn_as: Literal["table", "bars", "curves"]
    series: tuple[Series, ...] = ()
    table: tuple[Series, ...] = ()
    blanks: tuple[Cell, ...] = ()
    look: tuple[Cell, ...] = ()

    @property
    def values(self) -> dict[Cell, int]:
        """All that can be read from it."""
        return {
            Cell(player, self.first + index): value
            for player, values in (*self.series, *self.table)
            for index, value in enumerate(values)
            if player is not None and value is not None
        }
