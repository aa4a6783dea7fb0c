"""A game as the chart exercise needs it."""

from engine.exercises.chart_forms import SLOPES
from engine.exercises.figures import Gauges
from engine.notmyturn.rules.game import Game
from engine.notmyturn.rules.state import PLAYERS


def _deed(game: Game, player: int, turn: int) -> str:
    """What the player did, if that one thing explains how their gauge moved."""
    events = [event for event in game.events if (event.turn, event.player) == (turn, player)]
    with_energy = [event for event in events if event.energy]
    deeds = [event.kind for event in with_energy or events if event.kind in SLOPES]
    if not turn or len(with_energy) > 1 or len(deeds) != 1:
        return ""
    change = game.states[turn].energy[player] - game.states[turn - 1].energy[player]
    return deeds[0] if SLOPES[deeds[0]] == max(-1, min(1, change)) else ""


def of(game: Game) -> Gauges:
    turns = range(game.turn + 1)
    return Gauges(
        game.scenario.energy,
        tuple(tuple(game.states[turn].energy[player] for turn in turns) for player in PLAYERS),
        tuple(tuple(_deed(game, player, turn) for turn in turns) for player in PLAYERS),
    )
