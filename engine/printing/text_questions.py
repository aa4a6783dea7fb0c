"""One of Préau's texts on a page, with its picture and its questions, and the key."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from fpdf import Align

from engine.phonics import pictures
from engine.printing.paper import INK, LINE, MM_PER_POINT, SOFT, Box, Paper
from engine.reading.library import Text, TextQuestion
from engine.texts import with_fixed_spaces

# In points. The text takes the first size at which the page holds it.
_TEXT_SIZES = range(24, 9, -1)
_ASK_SIZE = 13
_CHOICE_SIZES = {"CP": 17, "CE1": 14}
# In ems.
_LEADING, _PARAGRAPH_GAP = 1.5, 0.25
# In millimetres.
_PICTURE, _TICK_BOX, _INDENT, _GAP = 40, 5.5, 7, 6
_ASK_HEIGHT, _CHOICE_HEIGHT, _QUESTION_GAP = 8, 9, 4


class _Line(NamedTuple):
    top: float
    words: str


def shuffled(text: Text, seed: int) -> list[list[str]]:
    """Each question's choices, as they are printed. The right ones are never all in the same place."""
    rng = random.Random(f"{text.title}/{seed}")
    while True:
        orders = [rng.sample(question.choices, len(question.choices)) for question in text.questions]
        places = {order.index(question.answer) for order, question in zip(orders, text.questions, strict=True)}
        if len(places) > 1 or len(orders) <= 1:
            return orders


def _set(paper: Paper, body: str, size: int, width: float) -> list[_Line]:
    """The lines, which keep clear of the picture. Their tops are measured from the first."""
    em = size * MM_PER_POINT
    space = paper.width_of(" ", size, False)
    lines = []
    top = 0.0
    for paragraph in body.splitlines():
        words: list[str] = []
        used = 0.0
        for word in with_fixed_spaces(paragraph).split(" "):
            room = width - _PICTURE - _GAP if top < _PICTURE else width
            needed = paper.width_of(word, size, False)
            if words and used + needed > room:
                lines.append(_Line(top, " ".join(words)))
                top += _LEADING * em
                words = []
                used = 0
            words.append(word)
            used += needed + space
        lines.append(_Line(top, " ".join(words)))
        top += (_LEADING + _PARAGRAPH_GAP) * em
    return lines


def _story(paper: Paper, text: Text, room: Box) -> float:
    """Gives the height that it took. A CP text keeps each sentence on one line, if the print stays large enough."""
    for size in _TEXT_SIZES:
        lines = _set(paper, text.body, size, room.width)
        height = lines[-1].top + _LEADING * size * MM_PER_POINT
        is_broken = len(lines) > len(text.body.splitlines())
        could_be_whole = text.level == "CP" and size > _CHOICE_SIZES["CP"]
        if height <= room.height and not (is_broken and could_be_whole):
            break
    paper.picture(Box(room.x + room.width - _PICTURE, room.y, _PICTURE, _PICTURE), pictures.of(text.picture))
    for top, words in lines:
        paper.set_text(room.x, room.y + top + size * MM_PER_POINT, words, size, False, INK)
    return max(height, _PICTURE)


def _columns(paper: Paper, choices: Sequence[str], size: int, width: float) -> int:
    """Side by side if each fits its share of the width, and otherwise one under another."""
    widest = max(paper.width_of(choice, size, False) for choice in choices) + _TICK_BOX + 2 * _GAP
    return len(choices) if widest * len(choices) <= width - _INDENT else 1


def _question_height(paper: Paper, question: TextQuestion, size: int, width: float) -> float:
    rows = len(question.choices) // _columns(paper, question.choices, size, width)
    return _ASK_HEIGHT + rows * _CHOICE_HEIGHT + _QUESTION_GAP


def _choice(paper: Paper, box: Box, choice: str, size: int, is_ticked: bool) -> None:
    square = Box(box.x, box.y + (box.height - _TICK_BOX) / 2, _TICK_BOX, _TICK_BOX)
    paper.frame(square, INK, 0.35, radius=0.6)
    if is_ticked:
        x, y, side, _ = square.inset(1)
        with paper.pdf.local_context(draw_color=INK, line_width=0.7):
            paper.pdf.line(x, y, x + side, y + side)
            paper.pdf.line(x, y + side, x + side, y)
    beside = box._replace(x=box.x + _TICK_BOX + 2, width=box.width - _TICK_BOX - 2)
    paper.line(beside, with_fixed_spaces(choice), size, bold=is_ticked, align=Align.L)


def _page(paper: Paper, text: Text, seed: int, is_the_key: bool) -> None:
    room = paper.page(" ")
    top = Box(room.x, 11, room.width, 11)
    paper.line(top.column(0, 0.62), with_fixed_spaces(text.title), 22, bold=True, align=Align.L)
    if is_the_key:
        paper.line(top.column(0.64, 0.36), paper.say("questions.key"), 12, bold=True, align=Align.R)
    else:
        paper.name_line()

    size = _CHOICE_SIZES[text.level]
    heights = [_question_height(paper, question, size, room.width) for question in text.questions]
    for_the_story = room.height - sum(heights) - _ASK_HEIGHT - _GAP
    y = room.y + _story(paper, text, room._replace(y=room.y + 2, height=for_the_story)) + _GAP
    paper.frame(Box(room.x, y, room.width, 0), LINE)
    lead = paper.say("questions.key_help" if is_the_key else "questions.tick")
    paper.line(Box(room.x, y + 1, room.width, _ASK_HEIGHT - 2), lead, 11, colour=SOFT, align=Align.L)
    y += _ASK_HEIGHT
    spare = min(_GAP, (room.y + room.height - y - sum(heights)) / len(heights))

    for at, (question, choices) in enumerate(zip(text.questions, shuffled(text, seed), strict=True)):
        mark = " *" if is_the_key and question.inference else ""
        ask = f"{at + 1}.  {with_fixed_spaces(question.ask)}{mark}"
        paper.line(Box(room.x, y + spare / 2, room.width, _ASK_HEIGHT), ask, _ASK_SIZE, bold=True, align=Align.L)
        columns = _columns(paper, choices, size, room.width)
        rows = len(choices) // columns
        under = Box(room.x + _INDENT, y + spare / 2 + _ASK_HEIGHT, room.width - _INDENT, rows * _CHOICE_HEIGHT)
        for box, choice in zip(under.grid(columns, rows), choices, strict=True):
            _choice(paper, box, choice, size, is_the_key and choice == question.answer)
        y += heights[at] + spare


def draw_page(paper: Paper, text: Text, seed: int = 0) -> None:
    """Adds the child's page: the text, its picture, and its questions with boxes to tick."""
    _page(paper, text, seed, is_the_key=False)


def draw_key(paper: Paper, text: Text, seed: int = 0) -> None:
    """Adds the same page, ticked. With the same seed, its choices are in the same order."""
    _page(paper, text, seed, is_the_key=True)


def questions_pdf(text: Text, language: str) -> bytes:
    paper = Paper(text.title, language)
    draw_page(paper, text)
    draw_key(paper, text)
    return paper.finish()
