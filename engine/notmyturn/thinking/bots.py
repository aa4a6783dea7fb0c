"""Seats played by the app."""

import random
from collections.abc import Callable

from engine.notmyturn.play.sight import sight
from engine.notmyturn.play.table import Options, Table
from engine.notmyturn.rules import legality
from engine.notmyturn.rules.game import Game
from engine.notmyturn.rules.state import PLAYERS, WAIT, Turn, colour_name
from engine.notmyturn.thinking.advice import advise
from engine.texts import phrase


def _announcing(table: Table) -> Table:
    for task in table.game.state.waiting:
        if (holder := table.game.board.cards[task].holder) in table.options.bots:
            table = table.announce(holder, task)
    return table


def follow(table: Table) -> Table:
    """The bots announce their cards, choose, and say why. They think again after each thing that a child does.

    Having announced everything, they all know the same, so each would come to the same plan.
    """
    bots, draft = table.options.bots, table.draft
    if not bots or table.outcome != "playing" or draft.phase != "choosing":
        return table
    table = _announcing(table)
    chosen = {player: draft.choices[player] for player in draft.decided if player not in bots}
    # A bot stays on a task that a child has chosen to share with it.
    joined = {
        bot: draft.choices[bot] for bot in bots if draft.choices[bot].task in {c.task for c in chosen.values()} - {""}
    }
    seen = sight(table, bots)
    advice = advise(seen, bots, chosen | joined)
    free = [bot for bot in bots if bot not in joined]
    choices = {bot: advice[bot].choice for bot in free} | {
        bot: joined[bot]._replace(bonuses=advice[bot].choice.bonuses) for bot in joined
    }
    reasons = [advice[p].reason if p in free else draft.reasons[p] for p in PLAYERS]
    # How many cards each player holds is in plain sight.
    silent = [
        table.game.board.cards[task].holder for task in table.game.state.waiting if task not in seen.state.waiting
    ]
    if silent and (idle := [bot for bot in free if choices[bot] == WAIT and not seen.state.job_of(bot)]):
        reasons[idle[0]] = phrase("reason.ask", players=colour_name(silent[0]))
    return table.choose_for_bots(choices, tuple(reasons))


def _cooperative(game: Game, rng: random.Random) -> Turn:
    return follow(Table.seat(game, Options(seconds=0, bots=tuple(PLAYERS)))).draft.choices


def _selfish(game: Game, rng: random.Random) -> Turn:
    """Everyone does their own cards alone, and announces nothing."""
    table, turn = Table.seat(game, Options()), []
    for player in PLAYERS:
        seen = sight(table, [player])
        own = seen.state._replace(jobs=tuple(job for job in seen.state.jobs if player in job.crew))
        turn.append(advise(seen._replace(state=own), [player], {})[player].choice)
    return tuple(turn)


def _random(game: Game, rng: random.Random) -> Turn:
    return tuple(rng.choice(legality.actions(game.board, game.state, player)) for player in PLAYERS)


STRATEGIES: dict[str, Callable[[Game, random.Random], Turn]] = {
    "cooperative": _cooperative,
    "selfish": _selfish,
    "random": _random,
}


def play_out(game: Game, strategy: str, rng: random.Random) -> Game:
    """With four bots of one strategy."""
    while game.outcome == "playing":
        game = game.after(STRATEGIES[strategy](game, rng))
    return game
