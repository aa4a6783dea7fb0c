"""Who spent what in a game."""

from collections import Counter
from typing import NamedTuple

from engine.notmyturn.rules.game import Game
from engine.notmyturn.rules.state import PLAYERS

# A gap this small is fair however little was spent.
_ALWAYS_FAIR_GAP = 2


class Share(NamedTuple):
    """What moves and tasks cost, and how many tasks the player took part in."""

    moving: int
    working: int
    tasks: int

    @property
    def spent(self) -> int:
        return self.moving + self.working


def shares(game: Game) -> list[Share]:
    def amounts(player: int, kind: str) -> list[int]:
        return [-event.energy for event in game.events if (event.player, event.kind) == (player, kind)]

    return [
        Share(sum(amounts(player, "move")), sum(amounts(player, "pay")), len(amounts(player, "pay")))
        for player in PLAYERS
    ]


def gap(game: Game) -> int:
    """Between the player who spent most and the one who spent least."""
    spent = [share.spent for share in shares(game)]
    return max(spent) - min(spent)


def is_fair(game: Game) -> bool:
    """The gap is at most half of an even share."""
    even_share = sum(share.spent for share in shares(game)) / len(PLAYERS)
    return gap(game) <= max(_ALWAYS_FAIR_GAP, even_share / 2)


class Saving(NamedTuple):
    """A finished task: its price for one player alone, and what its whole crew owed, bonuses aside."""

    task: str
    crew: int
    alone: int
    together: int


def savings(game: Game) -> list[Saving]:
    crews = Counter(event.what for event in game.events if event.kind == "pay")
    costs = {task: game.board.cards[task].costs for task in crews}
    return [Saving(task, crew, costs[task][0], crew * costs[task][crew - 1]) for task, crew in crews.items()]


def saved(game: Game) -> int:
    return sum(saving.alone - saving.together for saving in savings(game))
