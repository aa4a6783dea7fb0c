"""One page on a patient. Its table is the one on the patient's screen: `History.table`."""

import datetime
from collections.abc import Sequence

from fpdf import Align

from engine.printing.paper import LINE, SOFT, Box, Paper
from engine.progress.visits import History
from engine.therapy.patients import Note

_MOST_VISITS = 5
_MOST_TARGETS = 14
# Heights, in millimetres.
_TABLE_ROW = 6.5
_NOTE_LINE = 4.7
_SMALL_PRINT = 6
# Wrapping between words leaves the end of each line empty.
_WRAPPING_LOSS = 1.08


class _Page:
    """Sets each block under the one before."""

    def __init__(self, paper: Paper) -> None:
        self.paper = paper
        self.room = paper.page()
        self._y = self.room.y

    @property
    def height_left(self) -> float:
        return self.room.y + self.room.height - self._y

    def take(self, height: float) -> Box:
        box = Box(self.room.x, self._y, self.room.width, height)
        self._y += height
        return box

    def heading(self, key: str) -> None:
        self.paper.line(self.take(11).band(0.35, 0.6), self.paper.say(key), 13, bold=True, align=Align.L)

    def paragraph(self, words: str) -> None:
        self.paper.paragraph(self.take(11), words, 11, align=Align.L)

    def small_print(self, key: str, **facts: object) -> None:
        self.paper.line(self.take(_SMALL_PRINT), self.paper.say(key, **facts), 8, colour=SOFT, align=Align.L)

    def row(self, cells: Sequence[str], bold: bool = False) -> None:
        target, work, *results = cells
        line = self.take(_TABLE_ROW)
        self.paper.line(line.column(0, 0.15).inset(0.6), target, 9, bold=bold, align=Align.L)
        self.paper.line(line.column(0.155, 0.165).inset(0.6), work, 9, bold=bold, align=Align.L)
        for box, result in zip(line.column(0.33, 0.67).grid(len(results), 1), results, strict=True):
            self.paper.line(box.inset(0.6), result, 9, bold=bold)
        self.paper.frame(line.band(1, 0), LINE, 0.2)


def _dates(page: _Page, history: History) -> None:
    visits = len(history.days)
    days = history.days or [datetime.date.today()]
    key = "visit.one_day" if visits == 1 else "visit.span"
    words = page.paper.say(key, n=visits, first=f"{days[0]:%d/%m/%Y}", last=f"{days[-1]:%d/%m/%Y}")
    page.paper.line(page.take(6), words, 11, align=Align.L)


def _results(page: _Page, history: History) -> None:
    header, *rows = history.table(page.paper.language, _MOST_VISITS)
    page.heading("visit.results")
    page.row(header, bold=True)
    for row in rows[:_MOST_TARGETS]:
        page.row(row)
    page.small_print("visit.how_to_read")
    targets_left_out = len(rows[_MOST_TARGETS:])
    visits_left_out = len(history.days[:-_MOST_VISITS])
    if targets_left_out or visits_left_out:
        page.small_print("visit.not_shown", targets=targets_left_out, visits=visits_left_out)


def _notes(page: _Page, notes: Sequence[Note]) -> None:
    """The first note is always printed, in smaller letters if need be."""
    page.heading("visit.notes")
    for printed, note in enumerate(notes):
        words = f"{note.day:%d/%m/%Y} · {' '.join(note.text.split())}"
        width = page.paper.width_of(words, 10, bold=False) * _WRAPPING_LOSS
        lines = 1 + width // page.room.width
        height = lines * _NOTE_LINE + 1.5
        available = page.height_left - _SMALL_PRINT
        if printed and height > available:
            page.small_print("visit.older_notes", n=len(notes) - printed)
            return
        page.paper.paragraph(page.take(min(height, available)), words, 10, align=Align.L)


def report_pdf(title: str, targets: str, history: History, notes: Sequence[Note], language: str) -> bytes:
    """What does not fit is counted."""
    page = _Page(Paper(title, language))
    _dates(page, history)
    page.paragraph(targets)
    if history.rows:
        _results(page, history)
    if substitutions := history.substitutions_worded(language):
        page.heading("visit.substitutions")
        page.paragraph(" · ".join(substitutions))
    if notes:
        _notes(page, notes)
    return page.paper.finish()
