"""A sheet of questions on a game's charts, on the two sides of one leaf, and its key on a page apart."""

import random
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from fpdf import Align

from engine.exercises import chart_lesson, registry
from engine.exercises.assignment import Assignment
from engine.exercises.figures import Figure, Gauges
from engine.exercises.prompts import Prompt
from engine.exercises.showing import Shown, Stage
from engine.printing import figures
from engine.printing.paper import INK, LINE, Box, Paper
from engine.texts import Phrase

_CHARTS = registry.first_in("charts")
# A prompt holds all that it takes to show it and to judge it.
_NO_ASSIGNMENT = Assignment()
# Heights in millimetres. Those of a page's questions are then stretched or squeezed together, to fill it.
_PAGE, _TABLE, _TO_READ, _TO_DRAW = 257, 46, 66, 84
_AROUND_A_GRID, _STEP_TO_DRAW_ON = 22, 3.5
_KEY_IN_WORDS, _KEY_DRAWN = 21, 70
_MOST_STRETCH = 1.3
_OPTION_LINE = 5.5
# The words are on the left, and the figure on the right.
_WORDS_SHARE, _FIGURE_SHARE = 0.39, 0.58


class Sheet(NamedTuple):
    """Its `number` is printed on the sheet and on the key. `left_out` names the kinds that the game does not allow."""

    number: int
    prompts: tuple[Prompt, ...]
    left_out: tuple[Phrase, ...]


@lru_cache(maxsize=16)
def draw(gauges: Gauges, kinds: tuple[str, ...], number: int) -> Sheet:
    """A game and a number always give the same questions: a narrower range keeps those of the whole, if it can."""

    def one_of_each(among: Sequence[str]) -> list[Prompt]:
        prompts = chart_lesson.one_of_each(gauges, among, random.Random(f"{gauges.energy}/{number}"), apart=True)
        return [prompt for prompt in prompts if prompt.step in kinds]

    prompts = one_of_each(_CHARTS.steps)
    if len(prompts) < len(kinds) < len(_CHARTS.steps):
        prompts = max(prompts, one_of_each(kinds), key=len)
    asked = {prompt.step for prompt in prompts}
    return Sheet(number, tuple(prompts), tuple(_CHARTS.title_in_results(kind) for kind in kinds if kind not in asked))


def _figure(shown: Shown) -> Figure:
    if shown.figure is None:
        raise ValueError("A question on a chart has no figure.")
    return shown.figure


def _height(figure: Figure) -> float:
    if figure.blanks:
        return max(_TO_DRAW, _AROUND_A_GRID + _STEP_TO_DRAW_ON * figure.top)
    return _TABLE if figure.drawn_as == "table" else _TO_READ


def _sides(heights: Sequence[float]) -> list[Sequence[float]]:
    """One side if it is enough, or else two that are as even as can be."""
    if sum(heights) <= _PAGE:
        return [heights]
    cut = min(range(1, len(heights)), key=lambda cut: abs(sum(heights[:cut]) - sum(heights[cut:])))
    return [heights[:cut], heights[cut:]]


def _rows(paper: Paper, page: Box, heights: Sequence[float]) -> Iterator[Box]:
    """Each is under a line."""
    stretch = min(_MOST_STRETCH, page.height / max(1, sum(heights)))
    y = page.y
    for height in heights:
        with paper.pdf.local_context(draw_color=LINE, line_width=0.3):
            paper.pdf.line(page.x, y, page.x + page.width, y)
        yield Box(page.x, y + 2.5, page.width, height * stretch - 5)
        y += height * stretch


def _under(box: Box, taken: float) -> Box:
    return Box(box.x, box.y + taken, box.width, box.height - taken)


def _on_the_right(row: Box) -> Box:
    return row.column(1 - _FIGURE_SHARE, _FIGURE_SHARE)


def _question(paper: Paper, box: Box, number: int, prompt: Prompt) -> Box:
    """Gives the room that is left under it."""
    title = _CHARTS.title_in_results(prompt.step).in_language(paper.language)
    paper.line(box._replace(height=5), f"{number}. {title}", 11, bold=True, align=Align.L)
    box = _under(box, 6)
    question = _CHARTS.instruction(prompt.target, prompt, _NO_ASSIGNMENT).in_language(paper.language)
    return _under(box, paper.paragraph(box, question, 11, align=Align.L) + 2.5)


def _boxes_to_tick(paper: Paper, box: Box, options: Sequence[str]) -> None:
    """Short ones go two to a line."""
    are_short = all(paper.width_of(option, 11, bold=False) < box.width / 2 - 8 for option in options)
    columns = 2 if are_short else 1
    lines = -(-len(options) // columns)
    fit_a_line = all(paper.width_of(option, 11, bold=False) < box.width - 7 for option in options)
    height = min(box.height, lines * (2.5 + _OPTION_LINE * (1 if fit_a_line else 2)))
    for cell, option in zip(box._replace(height=height).grid(columns, lines), options, strict=False):
        paper.frame(Box(cell.x, cell.y + 0.5, 4, 4), INK)
        paper.paragraph(Box(cell.x + 6, cell.y, cell.width - 6, cell.height), option, 11, align=Align.L)


def _to_answer(paper: Paper, row: Box, number: int, prompt: Prompt, shown: Shown) -> None:
    figure = _figure(shown)
    room = _question(paper, row.column(0, _WORDS_SHARE), number, prompt)
    if figure.blanks:
        figures.table(paper, room, figure.first, figure.table)
    elif options := [face.label.in_language(paper.language) for face in shown.choices if face.label]:
        _boxes_to_tick(paper, room, options)
    else:
        paper.line(room._replace(height=10), f"{paper.say('exercises.answer')} {'.' * 24}", 11, align=Align.L)
    if figure.drawn_as == "table":
        figures.table(paper, _on_the_right(row), figure.first, figure.table)
    else:
        figures.chart(paper, _on_the_right(row), figure)


def for_a_child(sheet: Sheet, language: str) -> bytes:
    """It is drawn from what a screen shows before an answer."""
    paper = Paper("", language)
    paper.title = paper.say("exercises.title", n=sheet.number)
    questions = [(prompt, _CHARTS.shown(prompt, _NO_ASSIGNMENT, Stage())) for prompt in sheet.prompts]
    numbered = enumerate(questions, 1)
    for side, heights in enumerate(_sides([_height(_figure(shown)) for _, shown in questions])):
        page = paper.page()
        if side == 0:
            paper.name_line()
        for row, (number, (prompt, shown)) in zip(_rows(paper, page, heights), numbered, strict=False):
            _to_answer(paper, row, number, prompt, shown)
    return paper.finish()


def key(sheet: Sheet, language: str) -> bytes:
    """What was to be drawn is drawn."""
    paper = Paper("", language)
    paper.title = paper.say("exercises.key", n=sheet.number)
    corrections = [
        _CHARTS.corrected(prompt, _NO_ASSIGNMENT, _CHARTS.outcome(prompt, prompt.answer, _NO_ASSIGNMENT))
        for prompt in sheet.prompts
    ]
    heights = [_KEY_DRAWN if _figure(shown).blanks else _KEY_IN_WORDS for shown in corrections]
    rows = _rows(paper, paper.page(), heights)
    for number, (row, prompt, shown) in enumerate(zip(rows, sheet.prompts, corrections, strict=True), 1):
        room = _question(paper, row.column(0, _WORDS_SHARE), number, prompt)
        if _figure(shown).blanks:
            figures.chart(paper, _on_the_right(row), _figure(shown))
        else:
            room = _on_the_right(row)
        solution = shown.explanation.in_language(language) if shown.explanation else ""
        paper.paragraph(room, solution, 11, bold=True, align=Align.L)
    return paper.finish()
