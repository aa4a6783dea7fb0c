"""Where a lost game could still have been won."""

from dataclasses import dataclass

from engine.notmyturn.rules.game import Game
from engine.notmyturn.thinking.solver import solve


@dataclass(frozen=True)
class LastChance:
    """`rescue` follows the game up to the start of `turn`, then wins. `proved`: a turn later, no win was left."""

    turn: int
    rescue: Game
    proved: bool


def last_chance(game: Game) -> LastChance | None:
    """None if no win was found even from the start. A win from one turn is a win from any earlier one, so it halves."""
    found, lost_from, proved = None, game.turn, True
    low = 0
    while low < lost_from:
        middle = (low + lost_from) // 2
        solution = solve(game.at(middle))
        if solution.game:
            found, low = solution.game, middle + 1
        else:
            lost_from, proved = middle, solution.status == "impossible"
    return LastChance(low, found, proved) if found else None
