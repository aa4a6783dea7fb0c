"""A data folder filled with years of made-up games."""

import random
import time
from dataclasses import replace

from engine.school import School
from engine.tictacboum import rules
from engine.tictacboum.actions import Say, Signal
from engine.tictacboum.game import Game, new_game
from engine.tictacboum.settings import Settings
from engine.tictacboum.state import Said

GAMES_A_YEAR, CHILDREN = 300, 30
_YEAR = 365 * 86_400
_DEALS = 40


def _played(game: Game, rng: random.Random) -> Game:
    while game.outcome == "playing":
        game = game.light(rng)
        if rules.is_picture_round(game.setup, game.state):
            game = game.do(Signal("stop"))
        while (game := game.after(rng.uniform(1, 7))).state.phase == "playing":
            hard = game.deal.sound in ("ch", "j", "è")
            game = game.do(Say(Said("no" if rng.random() < 0.1 + 0.3 * hard else "yes"), helped=rng.random() < 0.08))
        game = game.do(Signal("next"))
    return game


def fill(store: School, years: float) -> int:
    """Gives the id of the class."""
    rng = random.Random(1)
    class_id = store.classes.create("CP", [f"Élève {number}" for number in range(1, CHILDREN + 1)])
    children = list(store.classes.children(class_id))
    setups = [new_game(Settings(), children, seed).setup for seed in range(_DEALS)]
    with store.database.transaction():
        for number in range(round(years * GAMES_A_YEAR)):
            game = Game.replay(replace(rng.choice(setups), starter=rng.randrange(CHILDREN)))
            store.games.add(_played(game, rng), class_id, at=time.time() - number * _YEAR / GAMES_A_YEAR)
    return class_id
