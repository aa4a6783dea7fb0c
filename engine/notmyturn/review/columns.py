"""A figure with one column for each group. Its heading says how far the game went, so that no bar is read without."""

import textwrap
from collections.abc import Sequence
from typing import Any, NamedTuple

from engine import plotting
from engine.deferred import go
from engine.notmyturn.rules.game import Game
from engine.texts import text

# What fits across a projector of 1024 pixels.
_LETTERS_ACROSS = 126
_MOST_COLUMNS_IN_LARGE_PRINT = 4
_LARGE_PRINT, _SMALL_PRINT = 17, 13
_LINE_SPACING = 1.35
_NAME_LINES = 2
# Of a column's width, on each side.
_GUTTER = 0.06


class Group(NamedTuple):
    """`bots` are the seats that no child held."""

    name: str
    game: Game
    bots: tuple[int, ...] = ()


def have_same_rules(groups: Sequence[Group]) -> bool:
    rules = {(group.game.scenario.model_copy(update={"name": None}), group.game.move_and_work) for group in groups}
    return len(rules) == 1


def outcome(game: Game, language: str) -> str:
    return text(f"groups.{game.outcome}", language, n=game.turn)


def _font_size(groups: Sequence[Group]) -> int:
    return _LARGE_PRINT if len(groups) <= _MOST_COLUMNS_IN_LARGE_PRINT else _SMALL_PRINT


def _headings(groups: Sequence[Group], language: str) -> list[list[str]]:
    letters = _LETTERS_ACROSS * _SMALL_PRINT // _font_size(groups) // len(groups)

    def fitted(words: str, lines: int) -> list[str]:
        return [plotting.literal(line) for line in textwrap.wrap(words, letters, max_lines=lines, placeholder="…")]

    headings = []
    for group in groups:
        game = group.game
        lines = [f"<b>{line}</b>" for line in fitted(group.name, _NAME_LINES)]
        if not have_same_rules(groups):
            lines += [f"<i>{line}</i>" for line in fitted(game.scenario.name.in_language(language), 1)]
        lines.append(outcome(game, language))
        lines.append(text("groups.tasks_done", language, n=len(game.state.done), of=len(game.scenario.tasks)))
        headings.append(lines)
    return headings


def placed(trace: dict[str, Any], column: int) -> dict[str, Any]:
    """The trace in that column. Only the first column's traces are in the legend."""
    if column == 0:
        return trace
    return trace | {"xaxis": f"x{column + 1}", "showlegend": False}


def figure(
    groups: Sequence[Group],
    traces: list[dict[str, Any]],
    x_axis: dict[str, Any],
    y_axis: dict[str, Any],
    findings: Sequence[Sequence[str]],
    language: str,
) -> "go.Figure":
    """All columns have the same scales. `findings` are the lines to write under each."""
    size = _font_size(groups)
    line_height = round(size * _LINE_SPACING)
    headings = _headings(groups, language)
    axis_height = line_height + 6
    legend_height = 40
    layout: dict[str, Any] = {
        "font": {"family": "Andika, sans-serif", "size": size + 1, "color": "#2b2a33"},
        "barmode": "overlay",
        "showlegend": True,
        "legend": {"orientation": "h", "x": 0.5, "xanchor": "center", "yref": "container", "y": 0, "yanchor": "bottom"},
        "margin": {
            "l": 60,
            "r": 4,
            "t": line_height * max(map(len, headings)) + 8,
            "b": axis_height + line_height * max(map(len, findings)) + legend_height,
        },
        "yaxis": y_axis,
        "annotations": [],
    }
    for column, (heading, finding) in enumerate(zip(headings, findings, strict=True)):
        domain = [(column + _GUTTER) / len(groups), (column + 1 - _GUTTER) / len(groups)]
        axis = {"domain": domain, "anchor": "y", "fixedrange": True, "showgrid": False, "zeroline": False}
        layout[f"xaxis{column + 1}" if column else "xaxis"] = axis | {"tickangle": 0} | x_axis
        label = {"xref": "paper", "x": sum(domain) / 2, "xanchor": "center", "yref": "paper", "showarrow": False}
        label["font"] = {"size": size}
        layout["annotations"] += [
            label | {"text": "<br>".join(heading), "y": 1, "yanchor": "bottom"},
            label | {"text": "<br>".join(finding), "y": 0, "yanchor": "top", "yshift": -axis_height},
        ]
    return plotting.figure(traces, layout, language)
