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
    """None if no win was found even from the start.

    A game that can be won from one turn can be won from any earlier one, so this is a binary search.
    """
    found = None
    lost_from = game.turn
    proved = True
    low = 0
    while low < lost_from:
        middle = (low + lost_from) // 2
        solution = solve(game.at(middle))
        if solution.game:
            found = solution.game
            low = middle + 1
        else:
            lost_from = middle
            proved = solution.status == "impossible"
    return LastChance(low, found, proved) if found else None
