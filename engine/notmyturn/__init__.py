"""Not My Turn: play, load, chart, simulate and solve games."""

from engine.notmyturn.formats.saves import load
from engine.notmyturn.review.charts import energy_chart
from engine.notmyturn.rules.game import Game, new_game
from engine.notmyturn.rules.scenario import load_scenario
from engine.notmyturn.thinking.simulation import simulate
from engine.notmyturn.thinking.solver import Solution, solve

__all__ = ["Game", "Solution", "energy_chart", "load", "load_scenario", "new_game", "simulate", "solve"]
