"""An exercise, and the part of a game that it is about."""

import random
from dataclasses import dataclass
from typing import Literal, NamedTuple

from engine.notmyturn.rules.game import Game
from engine.notmyturn.rules.state import PLAYERS
from engine.texts import Phrase

Level = Literal["CE2", "CM"]
LEVELS: tuple[Level, ...] = ("CE2", "CM")
Answer = tuple[int, ...]
_EASY_TURNS = 8


class Curve(NamedTuple):
    """`player` is None where the colour would give the answer away. A value that is None is not drawn."""

    player: int | None
    values: tuple[int | None, ...]


class Chart(NamedTuple):
    """Its curves start at turn `first`."""

    first: int
    top: int
    curves: tuple[Curve, ...]


@dataclass(frozen=True)
class Exercise:
    """It is answered with a "number", one of its `options`, one of its `charts`, or the "points" of a curve.

    `table` has turns, then their values. After a wrong answer, `help` says where to look: at the turns of `look`.
    """

    form: str
    kind: Literal["number", "option", "chart", "points"]
    question: Phrase
    charts: tuple[Chart, ...]
    answers: frozenset[Answer]
    solution: Phrase
    help: Phrase
    look: tuple[int, ...]
    options: tuple[Phrase, ...] = ()
    story: tuple[Phrase, ...] = ()
    table: tuple[tuple[int, int], ...] = ()


class Window:
    """At CE2, two players over a few turns; at CM, the whole game."""

    def __init__(self, game: Game, level: Level, rng: random.Random) -> None:
        self.game = game
        self.rng = rng
        self.is_easy = level == "CE2"
        length = min(game.turn, _EASY_TURNS) if self.is_easy else game.turn
        first = rng.randint(0, game.turn - length)
        self.turns = range(first, first + length + 1)
        self.players = sorted(rng.sample(PLAYERS, 2)) if self.is_easy else list(PLAYERS)

    def energy(self, player: int, turn: int) -> int:
        return self.game.states[turn].energy[player]

    def a_turn(self) -> int:
        return self.rng.choice(self.turns[1:])

    def chart(self, players: list[int] | None = None, hidden: range | list[int] = range(0)) -> Chart:
        curves = (
            Curve(player, tuple(None if turn in hidden else self.energy(player, turn) for turn in self.turns))
            for player in sorted(players or self.players)
        )
        return Chart(self.turns.start, self.game.scenario.energy, tuple(curves))
