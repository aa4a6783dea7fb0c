"""Playing a position on to a win, with hindsight: the solver sees every card and the order of the bonuses."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import Literal

from engine.errors import RefusalError, require_choice
from engine.notmyturn.review import effort
from engine.notmyturn.rules.game import Game
from engine.notmyturn.thinking import fairness
from engine.notmyturn.thinking.planning import search
from engine.notmyturn.thinking.planning.problem import Node, Problem, pose
from engine.notmyturn.thinking.planning.schedule import Schedule
from engine.notmyturn.thinking.planning.search import Plan, Score
from engine.notmyturn.thinking.planning.steps import Breadth

AIMS = ("win", "earliest", "fairest")
_SECONDS = {"win": 1.9, "earliest": 10.0, "fairest": 3.0}
_MAX_SECONDS = 3600
_WIDEST_FAIR_BEAM = 10_000
# How much slack is worth one point of the gap in effort. Once every task is planned, slack only breaks ties.
_SLACK_PER_POINT = 4
_SLACK_PER_POINT_AT_THE_END = 1000


@dataclass(frozen=True)
class Solution:
    """The status "impossible" is proved; "not found" only means that time ran out."""

    status: Literal["won", "impossible", "not found"]
    game: Game | None = None
    optimal: bool = False


def roomiest(node: Node, plan: Plan, slack: float) -> float:
    return slack - node.turn


def _beams() -> Iterator[tuple[int, Breadth]]:
    """Lone workers make the tightest plans and are the quickest to search, so they come first."""
    for widening in count():
        yield 8 * 4**widening, Breadth(crew=1, bonuses=1)
        yield 2 * 4**widening, Breadth(crew=4, bonuses=1 + widening)


def _played(game: Game, problem: Problem, plan: Plan) -> Game:
    """Through the rules, which refuse any illegal turn."""
    schedule = Schedule(problem, plan)
    while game.outcome == "playing":
        game = game.after(schedule.turn(game.state))
    if game.outcome != "won":
        raise AssertionError("The solver's plan does not win.")
    return game


def _win_by(game: Game, horizon: int, deadline: float) -> Solution:
    """Wider and wider beams, taking turns with the exhaustive search."""
    problem = pose(game.board, game.state, horizon)
    exhaustive = search.Exhaustive(problem)
    beams = _beams()
    exhaustive.run(0)
    while not exhaustive.finished and (start := time.thread_time()) < deadline:
        if (plan := search.beam(problem, *next(beams), roomiest, (start + deadline) / 2)) is not None:
            return Solution("won", _played(game, problem, plan))
        exhaustive.run(min(deadline, 2 * time.thread_time() - start))
    if exhaustive.plan is not None:
        return Solution("won", _played(game, problem, exhaustive.plan))
    return Solution("impossible" if exhaustive.finished else "not found")


def _earliest(game: Game, best: Game, deadline: float) -> Solution:
    while (sooner := _win_by(game, best.turn - 1, deadline)).game:
        best = sooner.game
    return Solution("won", best, optimal=sooner.status == "impossible")


def _evenness(game: Game, problem: Problem) -> Score:
    before = fairness.spent_so_far(game)

    def score(node: Node, plan: Plan, slack: float) -> float:
        per_point = _SLACK_PER_POINT if node.left else _SLACK_PER_POINT_AT_THE_END
        return slack / per_point - fairness.gap_after(plan, before)

    return score


def _fairest(game: Game, best: Game, deadline: float) -> Solution:
    problem = pose(game.board, game.state, game.scenario.turns)
    for width, breadth in _beams():
        if effort.gap(best) == 0 or time.thread_time() > deadline or width > _WIDEST_FAIR_BEAM:
            break
        plan = search.beam(problem, width, breadth._replace(bonuses=0), _evenness(game, problem), deadline)
        if plan is not None:
            best = min(best, _played(game, problem, plan), key=effort.gap)
    return Solution("won", best, optimal=effort.gap(best) == 0)


def solve(game: Game, aim: str = "win", *, seconds: float | None = None) -> Solution:
    """`aim` is any "win", the "earliest" finish, or the "fairest" share of effort.

    `seconds` count this thread's own work, so a busy machine makes the search longer, never worse.
    """
    require_choice("aim", aim, AIMS)
    if not isinstance(game, Game):
        raise RefusalError("not_a_game", value=game)
    if seconds is not None and not (isinstance(seconds, int | float) and 0 <= seconds <= _MAX_SECONDS):
        raise RefusalError("bad_number", field="seconds", value=seconds, low=0, high=_MAX_SECONDS)
    if game.outcome != "playing":
        return Solution("won", game, optimal=True) if game.outcome == "won" else Solution("impossible")
    deadline = time.thread_time() + (_SECONDS[aim] if seconds is None else seconds)
    solution = _win_by(game, game.scenario.turns, deadline)
    if solution.game is None or aim == "win":
        return solution
    if aim == "earliest":
        return _earliest(game, solution.game, deadline)
    return _fairest(game, solution.game, deadline)
