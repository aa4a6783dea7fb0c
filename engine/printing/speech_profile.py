"""A screening's profile, in a patient's report: the chart on the left, and what it shows on the right."""

import datetime
from collections.abc import Collection, Sequence
from typing import NamedTuple

from engine.printing.column import Column
from engine.speech import sounds, wording
from engine.speech.analysis import Profile

_ROW = 4.2
_MOST_PROCESSES = 8


class Screened(NamedTuple):
    day: datetime.date
    profile: Profile
    repeated: Collection[str] = ()


def _chart(column: Column, profile: Profile) -> None:
    with_errors = [
        (row, place)
        for row, sound in enumerate(wording.charted(profile), 1)
        for place, position in enumerate(sounds.POSITIONS, 1)
        if (cell := profile.cells.get((sound, position))) and cell.instead
    ]
    column.table(wording.chart_rows(profile, column.paper.language), (0.11, 0.21, 0.21, 0.21, 0.26), _ROW, with_errors)
    column.small_print(column.paper.say("speech.chart_key"))


def _processes(column: Column, screenings: Sequence[Screened]) -> None:
    """With examples for a first screening, and against the first for a later one."""
    first, latest = screenings[0], screenings[-1]
    language = column.paper.language
    if len(screenings) > 1:
        _, *rows = wording.comparison_rows(first.profile, latest.profile, language)
        header = ["", f"{first.day:%d/%m/%Y}", f"{latest.day:%d/%m/%Y}"]
        widths = (0.4, 0.3, 0.3)
    else:
        header, *rows = wording.process_rows(latest.profile, language, examples=1)
        widths = (0.39, 0.31, 0.3)
    if not rows:
        column.paragraph(column.paper.say("speech.no_process"))
        return
    column.table([header, *rows[:_MOST_PROCESSES]], widths, _ROW)
    column.small_print(column.paper.say("speech.pattern_key"))
    if left_out := len(rows[_MOST_PROCESSES:]):
        column.small_print(column.paper.say("patient_report.more_rows", n=left_out))


def _suggestions(column: Column, profile: Profile) -> None:
    paper = column.paper
    for key, is_expected in (("patient_report.suggested", True), ("patient_report.not_yet_expected", False)):
        if targets := [f"[{found.sound}]" for found in profile.suggestions if found.is_expected_yet == is_expected]:
            column.paragraph(paper.say(key, targets=targets), bold=is_expected)


def draw(column: Column, screenings: Sequence[Screened]) -> None:
    """The latest of `screenings`, which come oldest first."""
    day, profile, repeated = screenings[-1]
    paper = column.paper
    age = wording.age(profile.months_old, paper.language)
    column.heading(paper.say("patient_report.screening", day=f"{day:%d/%m/%Y}", age=age))
    column.paragraph(wording.summary(profile, paper.language), 10.5, bold=True)
    left, right = column.part(0, 0.46), column.part(0.49, 0.51)
    _chart(left, profile)
    _processes(right, screenings)
    right.take(1.5)
    _suggestions(right, profile)
    for remark in wording.remarks(profile, repeated, paper.language):
        right.paragraph(remark, 8, most=7.5)
    right.take(1.5)
    right.paragraph(wording.landmark(paper.language), 7.5)
    column.y = max(left.y, right.y)
    column.paragraph(paper.say("speech.disclaimer"), 8)
