"""Not My Turn: play, load, chart and solve games."""

from engine.notmyturn.charts import energy_chart
from engine.notmyturn.game import Game, new_game
from engine.notmyturn.saves import load
from engine.notmyturn.scenario import load_scenario
from engine.notmyturn.solver import Solution, solve

__all__ = ["Game", "Solution", "energy_chart", "load", "load_scenario", "new_game", "solve"]
