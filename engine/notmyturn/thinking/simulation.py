"""A whole game, with a way of playing for each seat."""

import random
from collections.abc import Iterable
from contextlib import suppress

from engine.errors import RefusalError, require_choice
from engine.notmyturn.play.table import Options, Table
from engine.notmyturn.rules.game import Game, new_game
from engine.notmyturn.rules.scenario import Scenario
from engine.notmyturn.rules.state import PLAYERS, Choice
from engine.notmyturn.thinking import bots, hints

PLAYER_KINDS = ("partner", "cooperative", "selfish", "random", "hinted", "idle")


def _choosing(table: Table, seat: int, choice: Choice) -> Table:
    """A bonus whose target has done something else meanwhile stays in the hand."""
    with suppress(RefusalError):
        table = table.play_bonuses(seat, choice.bonuses)
    return table if table.game.state.job_of(seat) else table.choose(seat, choice)


def play_turn(table: Table, kinds: list[str], rng: random.Random) -> Table:
    """Through the same table as children, so that everyone sees only what their seat may."""
    as_partners = "partner" in kinds
    game = table.game
    for task in game.state.waiting:
        if kinds[holder := game.board.cards[task].holder] in ("idle", "hinted"):
            table = table.announce(holder, task)
    table = bots.follow(table, as_partners)
    for seat in table.children:
        if kinds[seat] == "hinted":
            choice = hints.hint(table, seat).choice
        elif kinds[seat] == "selfish":
            choice = bots.selfish_choice(table, seat)
        elif kinds[seat] == "random":
            choice = rng.choice(table.actions(seat) or [Choice()])
        else:
            choice = Choice()
        with suppress(RefusalError):
            table = bots.follow(_choosing(table, seat, choice), as_partners)
    return table.end_turn()


def seated(game: Game, kinds: list[str]) -> Table:
    return Table.seat(
        game,
        Options(seconds=0, bots=tuple(player for player in PLAYERS if kinds[player] in ("partner", "cooperative"))),
    )


def simulate(players: Iterable[str], seed: int | None = 1, scenario: Scenario | None = None) -> Game:
    """A finished game. `players` gives one of PLAYER_KINDS for yellow, blue, red and green."""
    kinds = list(players) if isinstance(players, Iterable) and not isinstance(players, str) else [players]
    if len(kinds) != len(PLAYERS):
        raise RefusalError("four_players", count=len(kinds), choices=PLAYER_KINDS)
    for kind in kinds:
        require_choice("players", kind, PLAYER_KINDS)
    table = seated(new_game(seed, scenario=scenario), kinds)
    rng = random.Random(None if seed is None else int(seed))
    while table.outcome == "playing":
        table = play_turn(table, kinds, rng)
    return table.game
