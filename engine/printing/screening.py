"""A screening on paper: the form that the therapist fills in, then the pictures that the child names."""

import math

from fpdf import Align

from engine.phonics import pictures as word_pictures
from engine.printing.paper import LINE, SOFT, Box, Paper
from engine.speech import pictures, sounds

_FORM_COLUMNS = 2
_PICTURE_COLUMNS, _PICTURE_ROWS = 3, 3
_TICK_BOX = 4


def _entry(paper: Paper, row: Box, number: int, word: str) -> None:
    paper.line(row.column(0, 0.06), str(number), 8, colour=SOFT, align=Align.L)
    paper.line(row.column(0.06, 0.22), word, 10, bold=True, align=Align.L)
    paper.line(row.column(0.29, 0.2), f"/{''.join(sounds.meant(word))}/", 10, align=Align.L)
    for left, sign in ((0.51, "J"), (0.57, "R")):
        box = Box(row.x + left * row.width, row.y + (row.height - _TICK_BOX) / 2, _TICK_BOX, _TICK_BOX)
        paper.frame(box, SOFT)
        paper.line(box, sign, 7, colour=LINE)
    paper.frame(row.column(0, 0.97).band(1, 0), LINE, 0.2)


def form_pdf(title: str, language: str) -> bytes:
    paper = Paper(title, language)
    room = paper.page()
    words = pictures.words()
    paper.line(room.band(0, 0.03), paper.say("speech.form_fields"), 11, align=Align.L)
    paper.paragraph(room.band(0.04, 0.045), paper.say("speech.form_help"), 9, align=Align.L)
    paper.line(room.band(0.975, 0.025), paper.say("speech.disclaimer"), 8, colour=SOFT, align=Align.L)
    rows = math.ceil(len(words) / _FORM_COLUMNS)
    columns = room.band(0.085, 0.88).grid(_FORM_COLUMNS, 1)
    boxes = [box for column in columns for box in column.grid(1, rows)]
    for number, (box, word) in enumerate(zip(boxes, words, strict=False), 1):
        _entry(paper, box, number, word)
    numbered = list(enumerate(words, 1))
    for box, (number, word) in paper.cards(
        numbered, _PICTURE_COLUMNS, _PICTURE_ROWS, paper.say("speech.form_pictures")
    ):
        paper.line(box.band(0, 0.06), str(number), 9, colour=SOFT, align=Align.L)
        paper.picture(box.band(0.06, 0.94), word_pictures.of(word))
    return paper.finish()
