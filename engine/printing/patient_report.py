"""One page for a patient's file: the screening, the work since, the notes, and room for the therapist's conclusion.

Its tables are those of the patient's screen. What does not fit is counted.
"""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass

from fpdf import Align

from engine.printing import speech_profile
from engine.printing.column import SMALL_PRINT, Column
from engine.printing.paper import LINE, Paper
from engine.printing.speech_profile import Screened
from engine.progress.visits import History
from engine.therapy.patients import Note

_MOST_VISITS = 5
_LEAST_WRITTEN_ROWS = 4
# Heights, in millimetres.
_ROW = 4.8
_CONCLUSION = 36
_WRITING_LINE = 7.5
_KEPT_FOR_A_NOTE = 17


@dataclass(frozen=True)
class PatientFile:
    """`identity`, `targets` and `criterion` are sentences, and `written` a table with its header."""

    title: str
    history: History
    identity: str = ""
    targets: str = ""
    criterion: str = ""
    notes: Sequence[Note] = ()
    screenings: Sequence[Screened] = ()
    written: Sequence[Sequence[str]] = ()


def _dates(column: Column, days: Sequence[datetime.date]) -> str:
    key = "visit.one_day" if len(days) == 1 else "visit.span"
    return column.paper.say(key, n=len(days), first=f"{days[0]:%d/%m/%Y}", last=f"{days[-1]:%d/%m/%Y}")


def _visits(column: Column, file: PatientFile, kept_below: float) -> None:
    history = file.history
    header, *rows = history.table(column.paper.language, _MOST_VISITS)
    column.heading(_dates(column, history.days))
    column.paragraph(file.targets)
    column.paragraph(file.criterion)
    if substitutions := history.substitutions_worded(column.paper.language):
        column.paragraph(f"{column.paper.say('visit.substitutions')} · {' · '.join(substitutions)}")
    rows_that_fit = max(1, int((column.height_left - kept_below - 2 * SMALL_PRINT) // _ROW) - 1)
    days = len(header) - 2
    column.table([header, *rows[:rows_that_fit]], (0.15, 0.17, *[0.68 / days] * days), _ROW)
    column.small_print(column.paper.say("visit.how_to_read"))
    targets_left_out = len(rows[rows_that_fit:])
    visits_left_out = len(history.days[:-_MOST_VISITS])
    if targets_left_out or visits_left_out:
        column.small_print(column.paper.say("visit.not_shown", targets=targets_left_out, visits=visits_left_out))


def _height_of_written_work(written: Sequence[Sequence[str]]) -> float:
    return (min(len(written), _LEAST_WRITTEN_ROWS + 1) + 2) * _ROW + SMALL_PRINT if written else 0


def _written_work(column: Column, written: Sequence[Sequence[str]], kept_below: float) -> None:
    header, *rows = written
    column.heading(column.paper.say("patient_report.written"))
    rows_that_fit = max(1, int((column.height_left - kept_below - SMALL_PRINT) // _ROW) - 1)
    column.table([header, *rows[:rows_that_fit]], [1 / len(header)] * len(header), _ROW)
    if left_out := len(rows[rows_that_fit:]):
        column.small_print(column.paper.say("patient_report.more_rows", n=left_out))


def _notes(column: Column, notes: Sequence[Note]) -> None:
    """The latest note is always printed, in smaller letters if need be."""
    column.heading(column.paper.say("visit.notes"))
    for printed, note in enumerate(notes):
        words = f"{note.day:%d/%m/%Y} · {' '.join(note.text.split())}"
        available = column.height_left - SMALL_PRINT
        if printed and column.height_of(words) > available:
            column.small_print(column.paper.say("visit.older_notes", n=len(notes) - printed))
            return
        column.paragraph(words, most=available)


def _conclusion(column: Column) -> None:
    """It takes all the room that is left."""
    column.heading(column.paper.say("patient_report.conclusion"))
    while column.height_left >= _WRITING_LINE + SMALL_PRINT:
        column.paper.frame(column.take(_WRITING_LINE).band(1, 0), LINE, 0.2)
    column.paper.line(column.take(SMALL_PRINT + 1), column.paper.say("patient_report.signature"), 8, align=Align.R)


def report_pdf(file: PatientFile, language: str) -> bytes:
    paper = Paper(file.title, language)
    room = paper.page()
    column = Column(paper, room._replace(y=room.y - 3, height=room.height - _CONCLUSION))
    column.paragraph(file.identity)
    if file.screenings:
        speech_profile.draw(column, file.screenings)
    for_notes = _KEPT_FOR_A_NOTE if file.notes else 0
    if file.history.rows:
        _visits(column, file, _height_of_written_work(file.written) + for_notes)
    else:
        column.paragraph(file.targets)
    if file.written:
        _written_work(column, file.written, for_notes)
    if file.notes:
        _notes(column, file.notes)
    _conclusion(Column(paper, room._replace(y=column.y, height=room.y + room.height - column.y)))
    return paper.finish()
