"""One child with three partners."""

import gc
import random
import time

from engine.notmyturn import Game, new_game
from engine.notmyturn.review.stars import stars
from engine.notmyturn.thinking import generator, simulation
from tools.benchmarks.report import percentile, show

# The bots were tuned on seeds below 100.
_UNSEEN = range(1000, 1040)


def _with_partners(kind: str, seat: int, game: Game, times: list[float]) -> Game:
    kinds = [kind if player == seat else "partner" for player in range(4)]
    table = simulation.seated(game, kinds)
    while table.outcome == "playing":
        start = time.perf_counter()
        table = simulation.play_turn(table, kinds, random.Random())
        times.append(time.perf_counter() - start)
    return table.game


def run() -> None:
    """The same turns as `simulate` plays, timed one by one."""
    times: list[float] = []
    booklet = [new_game(seed) for seed in _UNSEEN]
    drawn = {
        name: [new_game(seed, scenario=generator.generate(name, seed)) for seed in _UNSEEN]
        for name in ("easy", "medium")
    }
    # As the server does, so that no turn pays for a sweep of everything that is loaded.
    gc.freeze()
    rows = [
        ("idle", "booklet", booklet[:12]),
        ("hinted", "booklet", booklet),
        *(("hinted", name, games) for name, games in drawn.items()),
    ]
    for kind, name, games in rows:
        seats = [[stars(_with_partners(kind, seat, game, times)) for game in games] for seat in range(4)]
        for star, what in enumerate(("wins", "early wins", "stars for sharing")):
            counts = [sum(three[star].earned for three in seat) for seat in seats]
            show(f"One {kind} child and three partners, {name}: {what} of {len(games)} by seat", str(counts))
    detail = f"99th percentile {percentile(times, 0.99) * 1e3:.0f} ms"
    show(
        "One turn, hint included: median / slowest",
        f"{percentile(times, 0.5) * 1e3:.0f} / {max(times) * 1e3:.0f} ms",
        detail,
    )
