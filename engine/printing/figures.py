"""A question's table, bars or curves on paper. Names, shapes and strokes tell players apart without colour."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from fpdf import Align

from engine.exercises.figures import Figure, Series, player_names
from engine.notmyturn.play.palette import TINTS
from engine.printing.paper import INK, Box, Colour, Paper, rgb

_WHITE = (255, 255, 255)
# Dark enough to come through a photocopier.
_GRID = (150, 150, 150)
_ROW_HEIGHT = 7
_NAME_WIDTH = 16
_WIDEST_CELL = 16
# With less room than this between two lines of the grid, only every other one has its number.
_ROOM_FOR_A_NUMBER = 2.6
_LEGEND_WIDTH = 32
# The corners of each player's mark. The first is a circle.
_CORNERS = (
    (),
    ((-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)),
    ((0, -1.4), (1.25, 0.8), (-1.25, 0.8)),
    ((0, -1.25), (1.25, 0), (0, 1.25), (-1.25, 0)),
)

Point = tuple[float, float]


class _Stroke(NamedTuple):
    colour: Colour
    width: float
    dash: float
    mark_size: float
    mark_fill: Colour


_ALONE = _Stroke(INK, 0.5, 0, 1.1, INK)
# Where two curves are equal, the thin one runs inside the wide one, and its marks sit inside the other's.
_WIDE = _Stroke((175, 175, 175), 1.7, 0, 2.1, _WHITE)
_THIN = _Stroke(INK, 0.45, 1.4, 0.85, INK)


def _name(paper: Paper, player: int | None) -> str:
    return "" if player is None else player_names()[player].in_language(paper.language)


def table(paper: Paper, box: Box, first: int, rows: Sequence[Series]) -> None:
    count = len(rows[0].values)
    width = min(_WIDEST_CELL, (box.width - _NAME_WIDTH) / count)
    height = min(_ROW_HEIGHT, box.height / (len(rows) + 1))
    turns = (paper.say("chart.turn"), range(first, first + count))
    lines = [turns, *((_name(paper, player), values) for player, values in rows)]
    for row, (title, values) in enumerate(lines):
        y = box.y + row * height
        cells = [(Box(box.x, y, _NAME_WIDTH, height), title)]
        for column, value in enumerate(values):
            cells.append((Box(box.x + _NAME_WIDTH + column * width, y, width, height), str(value)))
        for column, (cell, words) in enumerate(cells):
            paper.frame(cell, INK, 0.2, fill=None if row else (232, 232, 232))
            paper.line(cell.inset(0.4), words, 11, bold=not (row and column))


def _axes(paper: Paper, box: Box, top: int) -> tuple[Box, list[float]]:
    """Gives the area within them, and the height on the page of each value."""
    area = Box(box.x + 8, box.y + 8, box.width - 9, box.height - 17)
    step = area.height / top
    ys = [area.y + area.height - value * step for value in range(top + 1)]
    every = 1 if step >= _ROOM_FOR_A_NUMBER else 2
    for value, y in enumerate(ys):
        is_numbered = value % every == 0
        with paper.pdf.local_context(draw_color=_GRID, line_width=0.2 if is_numbered else 0.08):
            paper.pdf.line(area.x, y, area.x + area.width, y)
        if is_numbered:
            paper.line(Box(box.x, y - 2, 6.5, 4), str(value), min(10, 2.7 * step * every), align=Align.R)
    with paper.pdf.local_context(draw_color=INK, line_width=0.4):
        paper.pdf.polyline([(area.x, ys[-1]), (area.x, ys[0]), (area.x + area.width, ys[0])])
    paper.line(Box(box.x, box.y, 20, 5), paper.say("chart.energy"), 9, bold=True, align=Align.L)
    return area, ys


def _bars(paper: Paper, area: Box, ys: Sequence[float], figure: Figure) -> None:
    for column, (player, (value,)) in zip(area.grid(len(figure.series), 1), figure.series, strict=True):
        bar = column.column(0.17, 0.66)
        paper.line(Box(column.x, ys[0] + 0.5, column.width, 5), _name(paper, player), 10)
        if value is None:
            with paper.pdf.local_context(draw_color=_GRID, line_width=0.2):
                paper.pdf.set_dash_pattern(0.6, 0.9)
                for x in (bar.x, bar.x + bar.width):
                    paper.pdf.line(x, ys[0], x, ys[-1])
        else:
            paper.frame(Box(bar.x, ys[value], bar.width, ys[0] - ys[value]), INK, 0.4, rgb(TINTS[player or 0]))


def _line(paper: Paper, points: Sequence[Point | None], stroke: _Stroke) -> None:
    with paper.pdf.local_context(draw_color=stroke.colour, line_width=stroke.width):
        if stroke.dash:
            paper.pdf.set_dash_pattern(stroke.dash, stroke.dash * 0.7)
        for start, end in pairwise(points):
            if start and end:
                paper.pdf.line(*start, *end)


def _mark(paper: Paper, point: Point, player: int | None, stroke: _Stroke) -> None:
    (x, y), size = point, stroke.mark_size
    with paper.pdf.local_context(draw_color=INK, line_width=0.25, fill_color=stroke.mark_fill):
        if player:
            paper.pdf.polygon([(x + dx * size, y + dy * size) for dx, dy in _CORNERS[player]], style="DF")
        else:
            paper.pdf.circle(x, y, size, style="DF")


def _curves(paper: Paper, area: Box, ys: Sequence[float], figure: Figure) -> None:
    xs = [column.x + column.width / 2 for column in area.grid(len(figure.series[0].values), 1)]
    for turn, x in enumerate(xs, figure.first):
        with paper.pdf.local_context(draw_color=_GRID, line_width=0.2):
            paper.pdf.line(x, ys[0], x, ys[-1])
        paper.line(Box(x - 4, ys[0] + 1.5, 8, 4), str(turn), 10)
    strokes = (_WIDE, _THIN) if len(figure.series) > 1 else (_ALONE,)
    marks = []
    for rank, ((player, values), stroke) in enumerate(zip(figure.series, strokes, strict=True)):
        points = [None if value is None else (x, ys[value]) for x, value in zip(xs, values, strict=True)]
        left, y = area.x + 20 + rank * _LEGEND_WIDTH, area.y - 5.5
        _line(paper, points, stroke)
        _line(paper, [(left, y), (left + 13, y)], stroke)
        paper.line(Box(left + 14.5, y - 2.5, 16, 5), _name(paper, player), 10, align=Align.L)
        marks += [(point, player, stroke) for point in (*points, (left + 6.5, y)) if point]
    for mark in marks:
        _mark(paper, *mark)


def chart(paper: Paper, box: Box, figure: Figure) -> None:
    area, ys = _axes(paper, box, figure.top)
    under = paper.say("chart.turn")
    if figure.drawn_as == "bars":
        _bars(paper, area, ys, figure)
        under = f"{under} {figure.first}"
    else:
        _curves(paper, area, ys, figure)
    paper.line(Box(area.x, ys[0] + 5.2, area.width, 4), under, 9, bold=True)
