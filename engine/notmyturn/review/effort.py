"""Who spent what in a game."""

from collections import defaultdict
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
    """A finished task: its price for one player alone and for each of its crew, and what they paid after bonuses."""

    task: str
    crew: int
    alone: int
    each: int
    paid: int

    @property
    def together(self) -> int:
        """What the whole crew owed, bonuses aside."""
        return self.crew * self.each


def savings(game: Game) -> list[Saving]:
    payments = defaultdict(list)
    for event in game.events:
        if event.kind == "pay":
            payments[event.what].append(-event.energy)
    costs = {task: game.board.cards[task].costs for task in payments}
    return [
        Saving(task, len(paid), costs[task][0], costs[task][len(paid) - 1], sum(paid))
        for task, paid in payments.items()
    ]


class Helping(NamedTuple):
    """Totals over the tasks finished by several. `own` is the part left to whoever would have done each alone."""

    shared: int
    alone: int
    own: int
    together: int
    paid: int

    @property
    def helpers(self) -> int:
        """The part that the other participants took on."""
        return self.together - self.own

    @property
    def saved(self) -> int:
        """By helping, and not by bonuses."""
        return self.alone - self.together

    @property
    def bonus(self) -> int:
        return self.together - self.paid


def helping(*games: Game) -> Helping:
    shared = [saving for game in games for saving in savings(game) if saving.crew > 1]
    return Helping(
        shared=len(shared),
        alone=sum(saving.alone for saving in shared),
        own=sum(saving.each for saving in shared),
        together=sum(saving.together for saving in shared),
        paid=sum(saving.paid for saving in shared),
    )
