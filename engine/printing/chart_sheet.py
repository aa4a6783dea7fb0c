"""Exercises on a game's charts, a blank grid, and the answer key."""

from collections.abc import Sequence

from fpdf import Align

from engine.notmyturn.play.palette import INKS, TINTS
from engine.notmyturn.review.chart_questions.model import Chart, Curve, Exercise
from engine.notmyturn.rules.game import Game
from engine.notmyturn.rules.state import PLAYERS, colour_name
from engine.printing.paper import INK, LINE, SOFT, Box, Paper, rgb

# The corners of each player's mark, so that a grey print tells them apart. The first is a circle.
_CORNERS = (
    (),
    ((-1, -1), (1, -1), (1, 1), (-1, 1)),
    ((0, -1.3), (1.2, 1), (-1.2, 1)),
    ((0, -1.3), (1.3, 0), (0, 1.3), (-1.3, 0)),
)


def _mark(paper: Paper, x: float, y: float, player: int | None, size: float) -> None:
    with paper.pdf.local_context(
        draw_color=INK, line_width=0.2, fill_color=INK if player is None else rgb(TINTS[player])
    ):
        if player:
            paper.pdf.polygon([(x + dx * size * 0.85, y + dy * size * 0.85) for dx, dy in _CORNERS[player]], style="DF")
        else:
            paper.pdf.circle(x, y, size, style="DF")


def _chart(paper: Paper, box: Box, chart: Chart) -> None:
    pdf = paper.pdf
    count = len(chart.curves[0].values)
    area = Box(box.x + 7, box.y + 6, box.width - 10, box.height - 14)
    xs = [area.x + area.width * at / (count - 1) for at in range(count)]
    ys = [area.y + area.height * (1 - value / chart.top) for value in range(chart.top + 1)]
    size = min(8, 1.7 * area.width / count, 2.4 * area.height / chart.top)
    with pdf.local_context(draw_color=LINE, line_width=0.15):
        for x in xs:
            pdf.line(x, ys[0], x, ys[-1])
        for y in ys:
            pdf.line(xs[0], y, xs[-1], y)
    for at, x in enumerate(xs):
        paper.line(Box(x - 3, ys[0] + 1.5, 6, 3), str(chart.first + at), size)
    for value, y in enumerate(ys):
        paper.line(Box(box.x, y - 1.5, 4.5, 3), str(value), size, align=Align.R)
    paper.line(Box(box.x, box.y, 14, 4), paper.say("chart.energy"), 8, colour=SOFT, align=Align.L)
    paper.line(Box(area.x, ys[0] + 4.5, area.width, 3), paper.say("chart.turn"), 8, colour=SOFT)
    for at, (player, values) in enumerate(chart.curves):
        with pdf.local_context(draw_color=INK if player is None else rgb(INKS[player]), line_width=0.35):
            for step in range(1, count):
                if (before := values[step - 1]) is not None and (after := values[step]) is not None:
                    pdf.line(xs[step - 1], ys[before], xs[step], ys[after])
        if player is not None:
            x = box.x + 17 + at * 17
            _mark(paper, x, box.y + 2, player, 1.1)
            name = colour_name(player).in_language(paper.language).capitalize()
            paper.line(Box(x + 2, box.y, 13, 4), name, 8, align=Align.L)
    for at, x in enumerate(xs):
        for rank, (player, values) in enumerate(chart.curves):
            if (shown := values[at]) is not None:
                # Equal points stand side by side.
                same = [other for other, curve in enumerate(chart.curves) if curve.values[at] == shown]
                _mark(paper, x + (same.index(rank) - (len(same) - 1) / 2) * 1.3, ys[shown], player, 0.95)


def _table(paper: Paper, box: Box, rows: Sequence[tuple[int, int]]) -> None:
    box = box._replace(width=min(box.width, 16 + 9 * len(rows)))
    for band, title, cells in zip(box.grid(1, 2), ("chart.turn", "chart.energy"), zip(*rows, strict=True), strict=True):
        head = band._replace(width=16)
        paper.frame(head)
        paper.line(head, paper.say(title), 9, bold=True)
        for square, cell in zip(
            Box(band.x + 16, band.y, band.width - 16, band.height).grid(len(rows), 1), cells, strict=True
        ):
            paper.frame(square)
            paper.line(square.inset(0.2), str(cell), 9)


def _exercise(paper: Paper, box: Box, number: int, exercise: Exercise) -> None:
    language = paper.language
    story = " ".join(line.in_language(language) for line in exercise.story)
    paper.paragraph(
        box.band(0, 0.19), f"{number}. {exercise.question.in_language(language)} {story}", 11, align=Align.L
    )
    top = 0.19 if story else 0.12
    if exercise.table:
        _table(paper, box.band(0.09, 0.13), exercise.table)
        top = 0.24
    area = box.band(top, 0.91 - top)
    for letter, cell, chart in zip("ABC", area.grid(len(exercise.charts), 1), exercise.charts, strict=False):
        _chart(paper, cell.column(0, 0.97), chart)
        if exercise.kind == "chart":
            paper.line(cell._replace(height=5), letter, 12, bold=True)
    options = "     ".join(f"[   ] {option.in_language(language)}" for option in exercise.options)
    if exercise.kind != "points":
        paper.line(box.band(0.92, 0.08), f"{paper.say('exercises.answer')} {options or '.' * 30}", 11, align=Align.L)


def _to_draw(paper: Paper, box: Box, number: int, game: Game, drawn: bool) -> None:
    # The player whose energy takes the most values has the most telling curve.
    player = max(PLAYERS, key=lambda candidate: len({state.energy[candidate] for state in game.states}))
    values = [state.energy[player] for state in game.states]
    words = f"{number}. {paper.say('exercises.draw_it', player=colour_name(player))}"
    paper.line(box._replace(height=7), words, 11, align=Align.L)
    _table(paper, Box(box.x, box.y + 8, box.width, 11), list(enumerate(values)))
    curve = Curve(player, tuple(value if drawn else None for value in values))
    _chart(paper, Box(box.x, box.y + 22, box.width, box.height - 22), Chart(0, game.scenario.energy, (curve,)))


def chart_sheet(game: Game, exercises: Sequence[Exercise], level: str, language: str) -> bytes:
    paper = Paper("", language)
    paper.title = paper.say("exercises.title", level=level)
    for box, (number, exercise) in paper.cards(list(enumerate(exercises, 1)), 1, 3):
        _exercise(paper, box, number, exercise)
        if number == 1:
            paper.line(
                Box(box.x + box.width - 70, 12, 70, 9), f"{paper.say('print.name')} {'.' * 40}", 11, align=Align.R
            )
    _to_draw(paper, paper.page().band(0, 0.6), len(exercises) + 1, game, drawn=False)
    page = paper.page(paper.say("exercises.key", level=level))
    for number, exercise in enumerate(exercises, 1):
        words = f"{paper.say('exercises.numbered', n=number)} {exercise.solution.in_language(language)}"
        paper.line(Box(page.x, page.y + 8 * (number - 1), page.width, 8), words, 11, align=Align.L)
    _to_draw(paper, page.band(0.42, 0.5), len(exercises) + 1, game, drawn=True)
    return paper.finish()
