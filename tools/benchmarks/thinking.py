"""The rules' speed, the solver and the bots."""

import random
import time
from collections import Counter
from functools import partial
from itertools import permutations

from engine.notmyturn import Game, new_game, solve
from engine.notmyturn.rules import legality, resolution
from engine.notmyturn.rules.scenario import BONUS_KINDS, built_in
from engine.notmyturn.thinking import bots, generator
from tools.benchmarks.report import percentile, seconds, show

# The bots were tuned on seeds below 100.
_UNSEEN = range(1000, 1040)
_VERDICT_SECONDS = 2


def _replay(games: list[Game]) -> None:
    for game in games:
        for state, turn in zip(game.states, game.turns, strict=False):
            legality.check(game.board, state, turn)
            resolution.resolve(game.board, state, turn)


def _solver(source: str, games: list[Game]) -> None:
    times = []
    verdicts = Counter[str]()
    for position in (game.at(turn) for game in games for turn in range(game.turn)):
        start = time.perf_counter()
        status = solve(position).status
        times.append(time.perf_counter() - start)
        verdicts[status if times[-1] <= _VERDICT_SECONDS else "not found"] += 1
    share = 1 - verdicts["not found"] / len(times)
    detail = f"{verdicts['impossible']} impossible; 95th percentile {percentile(times, 0.95):.2f} s"
    show(f"Verdicts within {_VERDICT_SECONDS} s, {len(times)} positions of {source}", f"{share:.1%}", detail)


def _bot_turns(game: Game, times: list[float]) -> Game:
    while game.outcome == "playing":
        start = time.perf_counter()
        game = game.after(bots.STRATEGIES["cooperative"](game, random.Random()))
        times.append(time.perf_counter() - start)
    return game


def run() -> None:
    show("A win from the booklet's start", f"{seconds(partial(solve, new_game(1))):.2f} s")
    start = time.perf_counter()
    earliest = solve(new_game(1), "earliest")
    show(
        "The earliest win",
        f"turn {earliest.game.turn if earliest.game else None}",
        f"{time.perf_counter() - start:.1f} s, proved: {earliest.optimal}",
    )

    times: list[float] = []
    booklet = [_bot_turns(Game.start(built_in(), pile), times) for pile in sorted(set(permutations(BONUS_KINDS * 2)))]
    won = [game.turn for game in booklet if game.outcome == "won"]
    show("Co-operative bots, booklet, every bonus order", f"{len(won)} of {len(booklet)} won", f"by turn {max(won)}")
    played = booklet[:1]
    for difficulty in generator.DIFFICULTIES:
        games = [new_game(seed, scenario=generator.generate(difficulty, seed)) for seed in _UNSEEN]
        together = [_bot_turns(game, times) for game in games]
        others = {
            name: [bots.play_out(game, name, random.Random(seed)) for seed, game in enumerate(games)]
            for name in ("selfish", "random")
        }
        baseline = ", ".join(f"{name} {sum(game.outcome == 'won' for game in group)}" for name, group in others.items())
        show(
            f"Co-operative bots, {len(games)} unseen {difficulty} scenarios",
            f"{sum(game.outcome == 'won' for game in together)} won",
            baseline,
        )
        played += together[:2] + others["selfish"][:2]
    show("One turn of four bots: median / slowest", f"{percentile(times, 0.5) * 1e3:.0f} / {max(times) * 1e3:.0f} ms")

    turns = 50 * sum(game.turn for game in played)
    show("The rules alone, checks included", f"{turns / seconds(partial(_replay, played * 50)):,.0f} turns/s")
    _solver("random games", [bots.play_out(new_game(seed), "random", random.Random(seed)) for seed in range(100, 140)])
    _solver("bot games", played)
