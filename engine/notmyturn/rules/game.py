"""A game: its set-up and the turns played."""

import csv
import io
import os
import random
from dataclasses import dataclass, field, replace
from typing import Self

from engine.deferred import pd
from engine.errors import RefusalError
from engine.files import source
from engine.notmyturn.formats import notation
from engine.notmyturn.play import house
from engine.notmyturn.rules import legality, resolution
from engine.notmyturn.rules.board import Board, lay_out
from engine.notmyturn.rules.scenario import BONUS_KINDS, COLOURS, Scenario, built_in
from engine.notmyturn.rules.state import ANY_BONUS, PLAYERS, Event, State, Turn


@dataclass(frozen=True, repr=False)
class Game:
    """Immutable: playing a turn gives a new game. `states` and `events` follow from the other fields."""

    scenario: Scenario
    move_and_work: bool
    pile: tuple[str, ...]
    turns: tuple[Turn, ...]
    board: Board = field(compare=False)
    states: tuple[State, ...] = field(compare=False)
    events: tuple[Event, ...] = field(compare=False)

    @classmethod
    def start(cls, scenario: Scenario, pile: tuple[str, ...], move_and_work: bool = False) -> Self:
        board = lay_out(scenario, move_and_work)
        log: list[Event] = []
        state = resolution.opening(board, pile, log)
        return cls(scenario, move_and_work, pile, (), board, (state,), tuple(log))

    @property
    def state(self) -> State:
        return self.states[-1]

    @property
    def turn(self) -> int:
        """How many turns were played."""
        return len(self.turns)

    @property
    def outcome(self) -> str:
        """One of "playing", "won" and "lost"."""
        return self.state.outcome

    def after(self, *turns: Turn) -> Self:
        states = list(self.states)
        log = list(self.events)
        for turn in turns:
            legality.check(self.board, states[-1], turn)
            states.append(resolution.resolve(self.board, states[-1], turn, log))
        return replace(self, turns=self.turns + turns, states=tuple(states), events=tuple(log))

    def play(self, yellow: str = "", blue: str = "", red: str = "", green: str = "") -> Self:
        """The game one turn later. Each action is written as on a score sheet."""
        cells = (yellow, blue, red, green)
        if self.outcome != "playing":
            acting = next((player for player in PLAYERS if cells[player]), 0)
            raise legality.IllegalMoveError(self.state, acting, "game_over", turn=self.turn)
        return self.after(
            tuple(notation.read(self.board, self.state, player, str(cells[player])) for player in PLAYERS)
        )

    def at(self, turn: int) -> Self:
        """The game as it stood after that turn."""
        if turn not in range(self.turn + 1):
            raise RefusalError("no_such_turn", turn=turn, last=self.turn)
        return self.start(self.scenario, self.pile, self.move_and_work).after(*self.turns[: int(turn)])

    def energy_frame(self) -> "pd.DataFrame":
        """Columns turn, player and energy. Turn 0 is the start."""
        rows = [(state.turn, COLOURS[player], state.energy[player]) for state in self.states for player in PLAYERS]
        return pd.DataFrame(rows, columns=["turn", "player", "energy"])

    def cells(self, language: str = "en") -> list[list[str]]:
        """One row of four score-sheet cells for each turn."""
        return [
            [notation.write(self.board, state, player, turn[player], language) for player in PLAYERS]
            for state, turn in zip(self.states, self.turns, strict=False)
        ]

    def sheet_bytes(self) -> bytes:
        text = io.StringIO()
        rows = ([number, *cells] for number, cells in enumerate(self.cells(), 1))
        csv.writer(text, lineterminator="\n").writerows([["turn", *COLOURS], *rows])
        return text.getvalue().encode()

    def to_sheet(self, path: str | os.PathLike[str]) -> None:
        """Writes the score sheet: UTF-8, commas, English words."""
        source.write_bytes(path, self.sheet_bytes())

    def __repr__(self) -> str:
        return f"<Game {self.scenario.name.en!r}, turn {self.turn}, {self.outcome}>"

    def _repr_svg_(self) -> str:
        return house.draw(self.board, self.state, "fr", house.inline_picture)


def unknown_pile(scenario: Scenario) -> tuple[str, ...]:
    order = scenario.bonuses.order
    return (ANY_BONUS,) * scenario.bonuses.copies * len(BONUS_KINDS) if order is None else order


def checked_scenario(scenario: object) -> Scenario:
    if scenario is not None and not isinstance(scenario, Scenario):
        raise RefusalError("not_a_scenario", value=scenario)
    return scenario or built_in()


def new_game(seed: int | None = None, *, scenario: Scenario | None = None, move_and_work: bool = False) -> Game:
    """The booklet's scenario unless another is given. The seed shuffles the bonuses."""
    if seed is not None and not hasattr(seed, "__index__"):
        raise RefusalError("bad_seed", seed=seed)
    scenario = checked_scenario(scenario)
    shuffled = list(BONUS_KINDS * scenario.bonuses.copies)
    random.Random(None if seed is None else int(seed)).shuffle(shuffled)
    order = scenario.bonuses.order
    return Game.start(scenario, tuple(shuffled) if order is None else order, move_and_work)
