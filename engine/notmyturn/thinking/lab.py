"""Many bot games, to compare strategies."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.notmyturn.review import effort
from engine.notmyturn.rules.game import new_game
from engine.notmyturn.rules.scenario import Scenario
from engine.notmyturn.thinking import bots, generator


class Trial(NamedTuple):
    """`energy` is the players' mean after each turn."""

    strategy: str
    won: bool
    spent: int
    shared: int
    energy: tuple[float, ...]


def trials(scenario: Scenario | str, strategies: Sequence[str], games: int, first: int = 0) -> Iterator[Trial]:
    """With a difficulty in place of a scenario, each game has a new one. All strategies play the same games."""
    for seed in range(first, games):
        game = new_game(seed, scenario=generator.generate(scenario, seed) if isinstance(scenario, str) else scenario)
        for strategy in strategies:
            played = bots.play_out(game, strategy, random.Random(seed))
            yield Trial(
                strategy,
                played.outcome == "won",
                sum(share.spent for share in effort.shares(played)),
                sum(saving.crew > 1 for saving in effort.savings(played)),
                tuple(sum(state.energy) / len(state.energy) for state in played.states),
            )


def batch(scenario: Scenario | str, strategies: Sequence[str], games: int, first: int) -> list[Trial]:
    return list(trials(scenario, strategies, games, first))
