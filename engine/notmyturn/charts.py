"""Energy over turns."""

from typing import TYPE_CHECKING, Any

from engine.errors import require_choice
from engine.notmyturn import story
from engine.notmyturn.game import Game
from engine.notmyturn.palette import INKS, SHAPES, TINTS
from engine.notmyturn.state import PLAYERS, colour_name
from engine.plotting import figure, literal
from engine.texts import LANGUAGES, text

if TYPE_CHECKING:
    import plotly.graph_objects as go

# Wider and larger underneath, so that players with equal energy all stay visible.
_WIDTHS = (8, 5, 3, 3)
_DASHES = ("solid", "solid", "solid", "dot")
_SIZES = (18, 12, 12, 8)


def _happenings(game: Game, player: int, language: str) -> list[str]:
    return [
        "<br>".join(
            literal(story.event_sentence(game.board, event).in_language(language))
            for event in story.turn_events(game, turn)
            if event.player == player
        )
        for turn in range(game.turn + 1)
    ]


def _line(game: Game, player: int, language: str) -> dict[str, Any]:
    return {
        "type": "scatter",
        "name": colour_name(player).in_language(language).capitalize(),
        "x": list(range(game.turn + 1)),
        "y": [state.energy[player] for state in game.states],
        "mode": "lines+markers",
        "line": {"color": TINTS[player], "width": _WIDTHS[player], "dash": _DASHES[player]},
        "marker": {
            "symbol": SHAPES[player],
            "size": _SIZES[player],
            "color": TINTS[player],
            "line": {"color": INKS[player], "width": 1},
        },
        "unselected": {"marker": {"opacity": 1}},
        "text": _happenings(game, player, language),
        "hovertemplate": "<b>%{y}</b> %{text}<extra></extra>",
        "cliponaxis": False,
    }


def turn_axis(game: Game, last: int, language: str) -> dict[str, Any]:
    """Each turn with the time on the clock."""
    turns = range(0, last + 1, 1 if last <= 8 else 2 if last <= 20 else 4)
    clocks = [
        game.scenario.clock(turn).in_language(language) if turn else text("chart.start", language) for turn in turns
    ]
    return {
        "title": {"text": text("chart.turn", language)},
        "range": [-0.5, last + 0.5],
        "tickvals": list(turns),
        "ticktext": [f"{turn}<br><sup>{clock}</sup>" for turn, clock in zip(turns, clocks, strict=True)],
        "tickangle": 0,
        "zeroline": False,
    }


def energy_chart(game: Game, *, marker: int | None = None, language: str = "fr") -> "go.Figure":
    """One line for each colour. `marker` picks out one turn."""
    require_choice("language", language, LANGUAGES)
    cap = game.scenario.energy
    layout = {
        "xaxis": turn_axis(game, max(game.turn, 4), language),
        "yaxis": {"title": {"text": text("chart.energy", language)}, "range": [-0.6, cap + 0.6], "dtick": 1 + cap // 8},
        "hovermode": "x unified",
        "shapes": [] if marker is None else [_cursor(marker)],
    }
    return figure([_line(game, player, language) for player in PLAYERS], layout, language)


def _cursor(turn: int) -> dict[str, Any]:
    return {
        "type": "rect",
        "x0": turn - 0.4,
        "x1": turn + 0.4,
        "yref": "paper",
        "y0": 0,
        "y1": 1,
        "fillcolor": "rgba(91, 70, 54, 0.16)",
        "line": {"width": 0},
        "layer": "below",
    }
