"""A position, as the search sees it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.notmyturn.rules.board import Board, Card
from engine.notmyturn.rules.scenario import MAX_TURNS
from engine.notmyturn.rules.state import PLAYERS, Job, State
from engine.notmyturn.thinking.planning.legs import Values

NEVER = 3 * MAX_TURNS


class Way(NamedTuple):
    """One way to settle a task: itself or its consequence, started between two turns, or the job under way."""

    card: Card
    opens: int
    closes: int
    job: Job | None = None


class Pawn(NamedTuple):
    """Where a player is, with what energy, once turn `turn` is over."""

    turn: int
    room: int
    energy: int


class Held(NamedTuple):
    kind: str
    playable_from: int


class Node(NamedTuple):
    """Tasks are planned in the order of their ends: `turn` is the last so far; `left` has a bit for each to come."""

    turn: int
    left: int
    pawns: tuple[Pawn, ...]
    cubes: tuple[int, ...]
    held: tuple[Held, ...]
    pile: tuple[str, ...]
    discarded: tuple[str, ...]


@dataclass(frozen=True)
class Problem:
    """Only the players of `team` can be given anything new to do. Every task must end by turn `horizon`.

    `children` sit with partners, who do none of their cards without them. Unless `trusting`, no task counts on a child
    who may not come to help.
    """

    board: Board
    values: Values
    tasks: tuple[tuple[Way, ...], ...]
    start: Node
    horizon: int
    team: tuple[int, ...]
    children: frozenset[int] = frozenset()
    trusting: bool = True


def _ways(board: Board, task: str, state: State) -> tuple[Way, ...]:
    card = board.cards[task]
    itself = Way(card, max(card.dealt, state.turn + 1), card.expires - 1 if card.expires else NEVER)
    return (itself, Way(board.cards[card.consequence], card.expires, NEVER)) if card.expires else (itself,)


def pose(board: Board, state: State, horizon: int, team: Sequence[int] = PLAYERS) -> Problem:
    scenario = board.scenario
    to_come = [task for turn, tasks in board.deals.items() if turn > state.turn + 1 for task in tasks]
    tasks = [(Way(board.cards[job.task], 0, 0, job),) for job in state.jobs]
    task_count = len(tasks) + len(state.waiting) + len(to_come)
    start = Node(
        turn=state.turn,
        left=(1 << task_count) - 1,
        pawns=tuple(Pawn(state.turn, state.rooms[player], state.energy[player]) for player in PLAYERS),
        cubes=state.cubes,
        held=tuple(sorted(Held(kind, 0) for player in team for kind in state.bonuses[player])),
        pile=state.pile,
        discarded=state.discarded,
    )
    bonuses = scenario.bonuses
    values = Values(scenario.energy, scenario.rest, bonuses.boost, bonuses.shortcut, board.move_and_work)
    ways = (*tasks, *(_ways(board, task, state) for task in (*state.waiting, *to_come)))
    return Problem(board, values, ways, start, horizon, tuple(team))
