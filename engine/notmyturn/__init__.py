"""Not My Turn: play, load and chart games."""

from engine.notmyturn.charts import energy_chart
from engine.notmyturn.game import Game, new_game
from engine.notmyturn.saves import load

__all__ = ["Game", "energy_chart", "load", "new_game"]
