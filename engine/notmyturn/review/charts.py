"""Energy over turns."""

import math
from collections.abc import Sequence
from typing import Any

from engine.deferred import go
from engine.errors import RefusalError, require_choice
from engine.notmyturn.play import story
from engine.notmyturn.play.palette import INKS, SHAPES, TINTS
from engine.notmyturn.rules.game import Game
from engine.notmyturn.rules.scenario import BONUS_KINDS
from engine.notmyturn.rules.state import PLAYERS, colour_name
from engine.plotting import figure, literal
from engine.texts import LANGUAGES, text

# Wider and larger underneath, so that players with equal energy all stay visible.
_WIDTHS = (8, 5, 3, 3)
_DASHES = ("solid", "solid", "solid", "dot")
_FEW_TICKS = 7
# An axis labels each turn of a short game, every second turn of a medium one, and every fourth of a longer one.
_SHORT_GAME_TURNS = 8
_MEDIUM_GAME_TURNS = 20
_FEWEST_TURNS_SHOWN = 4
# In turns. The four players' marks stand side by side, centred on their turn.
_MARK_OFFSETS = tuple((player - 1.5) * 0.2 for player in PLAYERS)
_SIZES = (18, 12, 12, 8)
# On pages, each line and marker is narrower than the one under it, so that equal curves show as stripes.
_NESTED_WIDTHS = (12, 8, 5.5, 2)
_NESTED_SIZES = (20, 13, 13, 6)
_NESTED_OTHER_WIDTHS = (5, 3.6, 2.2, 1)
_NESTED_OTHER_SIZES = (16, 10, 9, 4)
_DARK_GREEN = "#0f6b35"
_MOST_AMOUNT_TICKS = 6
_ROOM_FOR_A_LABEL = 1.15
# Of the highest bar.
_LOWEST_BAR_WITH_A_LABEL_INSIDE = 0.09
_LANES = {"tasks": ("pay",), "rests": ("rest",), "bonuses": BONUS_KINDS, "expiries": ("expiry",)}


def player_names(language: str) -> list[str]:
    return [colour_name(player).in_language(language).capitalize() for player in PLAYERS]


def amount_axis(title: str, highest: float) -> dict[str, Any]:
    """From zero, in whole numbers, even when there is nothing to draw."""
    top = max(1, highest)
    step = next((step for step in (1, 2, 5, 10, 20, 50) if top / step <= _MOST_AMOUNT_TICKS), None)
    return {"title": {"text": title}, "range": [0, top * _ROOM_FOR_A_LABEL], "dtick": step}


def holds_its_label(value: int, highest: int) -> bool:
    return value > highest * _LOWEST_BAR_WITH_A_LABEL_INSIDE


def label_at_the_foot(values: Sequence[int], highest: int) -> dict[str, Any]:
    """For bars whose tops a line runs across."""
    return {
        "textposition": ["inside" if holds_its_label(value, highest) else "outside" for value in values],
        "insidetextanchor": "start",
        "insidetextfont": {"color": "#1a1a1f"},
        "textangle": 0,
    }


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


def _turns_between_ticks(last: int) -> int:
    if last <= _SHORT_GAME_TURNS:
        return 1
    return 2 if last <= _MEDIUM_GAME_TURNS else 4


def turn_axis(game: Game, last: int, language: str) -> dict[str, Any]:
    """Each turn with the time on the clock."""
    turns = range(0, last + 1, _turns_between_ticks(last))
    clocks = [
        game.scenario.clock(turn).in_language(language) if turn else text("chart.start", language) for turn in turns
    ]
    return {
        "title": {"text": text("chart.turn", language)},
        "range": [-0.5, last + 0.5],
        "tickvals": list(turns),
        "ticktext": [f"{turn}<br><sup>{clock}</sup>" for turn, clock in zip(turns, clocks, strict=True)],
        "tickangle": 0,
        "minor": {"dtick": 1, "showgrid": True, "gridcolor": "#f3eee5"},
        "zeroline": False,
    }


def _compared(game: Game, player: int, language: str) -> dict[str, Any]:
    line = _line(game, player, language)
    return line | {
        "name": text("chart.other", language),
        "showlegend": player == 0,
        "legendgroup": "other",
        "line": {"color": INKS[player], "width": 1.5, "dash": "dash"},
        "marker": {"symbol": f"{SHAPES[player]}-open", "size": 8, "color": INKS[player]},
        "hovertemplate": f"{text('chart.other', language)} · %{{y}}<extra></extra>",
    }


def _marks(game: Game, language: str) -> list[dict[str, Any]]:
    """Under the lines, one lane for each kind of event, with a mark in the colour of each player concerned."""
    traces = []
    for lane, (name, kinds) in enumerate(_LANES.items()):
        events = [event for event in game.events if event.kind in kinds and event.turn <= game.turn]
        traces.append(
            {
                "type": "scatter",
                "name": text(f"chart.{name}", language),
                "x": [event.turn + _MARK_OFFSETS[event.player] for event in events],
                "y": [lane] * len(events),
                "yaxis": "y2",
                "mode": "markers",
                "showlegend": False,
                "marker": {
                    "symbol": [SHAPES[event.player] for event in events],
                    "color": [TINTS[event.player] for event in events],
                    "size": 9,
                    "line": {"color": "#2b2a33", "width": 0.6},
                },
                "unselected": {"marker": {"opacity": 1}},
                "text": [literal(story.event_sentence(game.board, event).in_language(language)) for event in events],
                "hovertemplate": "%{text}<extra></extra>",
            }
        )
    return traces


def energy_chart(
    game: Game, *, marker: int | None = None, events: bool = False, compare: Game | None = None, language: str = "fr"
) -> "go.Figure":
    """One line for each colour.

    `marker` picks out a turn, `events` marks tasks, rests, bonuses and expiries, and `compare` adds a game in dashes.
    """
    require_choice("language", language, LANGUAGES)
    for given in (game, game if compare is None else compare):
        if not isinstance(given, Game):
            raise RefusalError("not_a_game", value=given)
    if marker is not None and not hasattr(marker, "__index__"):
        raise RefusalError("no_such_turn", turn=marker, last=game.turn)
    cap = game.scenario.energy
    last = max(game.turn, compare.turn if compare else 0, _FEWEST_TURNS_SHOWN)
    traces = [_line(game, player, language) for player in PLAYERS]
    if compare:
        traces += [_compared(compare, player, language) for player in PLAYERS]
    layout: dict[str, Any] = {
        "xaxis": turn_axis(game, last, language),
        "yaxis": {"title": {"text": text("chart.energy", language)}, "range": [-0.6, cap + 0.6], "dtick": 1 + cap // 8},
        "hovermode": "closest",
        "shapes": [] if marker is None else [cursor(marker)],
    }
    if events:
        marks = _marks(game, language)
        traces += marks
        layout["xaxis"]["anchor"] = "y2"
        layout["yaxis"]["domain"] = [0.27, 1]
        lanes = {
            "tickvals": list(range(len(marks))),
            "ticktext": [lane["name"] for lane in marks],
            "tickfont": {"size": 12},
        }
        layout["yaxis2"] = lanes | {
            "domain": [0, 0.24],
            "range": [len(marks) - 0.5, -0.5],
            "zeroline": False,
            "fixedrange": True,
            "automargin": True,
        }
    return figure(traces, layout, language)


def page_energy_chart(
    game: Game, language: str, *, marker: int | None = None, events: bool = False, compare: Game | None = None
) -> "go.Figure":
    """`energy_chart` as pages show it: equal curves all stay visible, and only the compared game is dashed."""
    chart = energy_chart(game, marker=marker, events=events, compare=compare, language=language)
    for player in PLAYERS:
        chart.data[player].update(
            line={"width": _NESTED_WIDTHS[player], "dash": "solid"}, marker={"size": _NESTED_SIZES[player]}
        )
        if compare:
            chart.data[len(PLAYERS) + player].update(
                name=text("review.other_game", language),
                line={"width": _NESTED_OTHER_WIDTHS[player], "dash": "5px,5px"},
                marker={"size": _NESTED_OTHER_SIZES[player]},
            )
    # The last line is thin, and its tint is as light as the red that it may lie on.
    chart.data[PLAYERS[-1]].line.color = _DARK_GREEN
    chart.layout.yaxis.title.text = text("review.left_axis", language)
    return narrow(chart)


def narrow(chart: "go.Figure") -> "go.Figure":
    """With no more turns written than a phone, or a column of a page, has room for."""
    axis = chart.layout.xaxis
    every = math.ceil(len(axis.tickvals) / _FEW_TICKS)
    axis.update(tickvals=axis.tickvals[::every], ticktext=axis.ticktext[::every])
    return chart


def cursor(turn: int) -> dict[str, Any]:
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
