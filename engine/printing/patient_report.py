"""One page on a patient."""

import datetime
from collections.abc import Sequence

from fpdf import Align

from engine.printing.paper import LINE, SOFT, Box, Paper
from engine.progress.visits import History
from engine.therapy.patients import Note

_VISITS, _TARGETS, _ROW, _LEADING = 5, 14, 6.5, 4.7


def _table(paper: Paper, room: Box, rows: list[list[str]]) -> None:
    for at, row in enumerate(rows):
        line = Box(room.x, room.y + at * _ROW, room.width, _ROW)
        boxes = [line.column(0, 0.15), line.column(0.155, 0.165), *line.column(0.33, 0.67).grid(len(row) - 2, 1)]
        for place, (box, cell) in enumerate(zip(boxes, row, strict=True)):
            paper.line(box.inset(0.6), cell, 9, bold=not at, align=Align.L if place < 2 else Align.C)
        paper.frame(line.band(1, 0), LINE, 0.2)


def report_pdf(title: str, targets: str, history: History, notes: Sequence[Note], language: str) -> bytes:
    """What does not fit is counted."""
    paper = Paper(title, language)
    room = paper.page()
    y, bottom = room.y, room.y + room.height

    def take(height: float) -> Box:
        nonlocal y
        y += height
        return Box(room.x, y - height, room.width, height)

    def heading(key: str) -> None:
        paper.line(take(11).band(0.35, 0.6), paper.say(key), 13, bold=True, align=Align.L)

    def aside(words: str) -> None:
        paper.line(take(6), words, 8, colour=SOFT, align=Align.L)

    days = history.days or [datetime.date.today()]
    wording = "visit.one_day" if len(history.days) == 1 else "visit.span"
    span = paper.say(wording, n=len(history.days), first=f"{days[0]:%d/%m/%Y}", last=f"{days[-1]:%d/%m/%Y}")
    paper.line(take(6), span, 11, align=Align.L)
    paper.paragraph(take(11), targets, 11, align=Align.L)
    if history.rows:
        heading("visit.results")
        header, *rows = history.table(language, _VISITS)
        _table(paper, take(_ROW * (1 + len(rows[:_TARGETS]))), [header, *rows[:_TARGETS]])
        aside(paper.say("visit.how_to_read"))
        if rows[_TARGETS:] or days[:-_VISITS]:
            aside(paper.say("visit.not_shown", targets=len(rows[_TARGETS:]), visits=len(days[:-_VISITS])))
    if said := history.substitutions_worded(language):
        heading("visit.substitutions")
        paper.paragraph(take(11), " · ".join(said), 11, align=Align.L)
    if notes:
        heading("visit.notes")
    for at, note in enumerate(notes):
        words = f"{note.day:%d/%m/%Y} · {' '.join(note.text.split())}"
        height = _LEADING * (1 + paper.width_of(words, 10, False) * 1.08 // room.width) + 1.5
        if at and y + height > bottom - 6:
            aside(paper.say("visit.older_notes", n=len(notes) - at))
            break
        paper.paragraph(take(min(height, bottom - 6 - y)), words, 10, align=Align.L)
    return paper.finish()
