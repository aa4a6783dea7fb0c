import random
from pathlib import Path

from engine import notmyturn
from engine.activity import HOST, Command, Viewer
from engine.notmyturn.play import commands
from engine.notmyturn.play.outlook import outlook
from engine.notmyturn.play.view import view
from engine.notmyturn.rules import legality
from engine.notmyturn.rules.scenario import COLOURS, Scenario, built_in
from engine.notmyturn.rules.state import PLAYERS, REST, Bonus
from engine.notmyturn.thinking import bots

GAMES = Path(__file__).parent / "games"
SHEETS = ["bonuses", "fastest-win", "out-of-energy", "out-of-time", "slow-win"]


def worked(name):
    return notmyturn.load(GAMES / f"{name}.csv")


def play(*turns, game=None):
    game = game or notmyturn.new_game(seed=1)
    for turn in turns:
        game = game.play(*(cell.strip() for cell in turn.split(",")))
    return game


def gauges(game):
    return dict(zip(COLOURS, game.state.energy, strict=True))


def scenario(**changes):
    return Scenario.model_validate(built_in().model_dump() | changes)


def random_game(seed, **settings):
    """Players who rest when tired and like company, so that games last and bonuses are played."""
    rng = random.Random(seed)
    game = notmyturn.new_game(seed=seed, **settings)
    while game.outcome == "playing":
        state, turn = game.state, []
        for player in PLAYERS:
            options = legality.actions(game.board, state, player)
            liked = [
                o
                for o in options
                if o.task or o in turn or any(game.board.cards[t].room == o.room for t in state.waiting)
            ]
            tired = state.energy[player] < 6 and REST in options
            turn.append(REST if tired else rng.choice([o for o in liked if o.task or o in turn] or liked or options))
        for player in PLAYERS:
            for kind in state.bonuses[player][:1]:
                if legality.applies(state, turn, kind, target := rng.choice(PLAYERS)):
                    turn[player] = turn[player]._replace(bonuses=(Bonus(kind, target),))
        game = game.after(tuple(turn))
    return game


def ask(table, do, **facts):
    changed = commands.obey(table, HOST, Command(do, facts))
    return bots.follow(changed)


def shown(table, hands=(), actor=HOST):
    seats = range(4) if actor.seat is None else [actor.seat]
    return view(outlook(table, seats, hands), Viewer(actor, "en", str))
