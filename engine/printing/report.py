"""Progress on one page."""

import datetime

from fpdf import Align

from engine.phonics.sounds import POSITIONS
from engine.printing.paper import SECOND, SOFT, Box, Colour, Paper
from engine.progress.charts import SHADES, cell_label
from engine.progress.measures import Progress

_WEEKS = 12


def _shade(success: int) -> Colour:
    low, high = SHADES[:2] if success < 50 else SHADES[1:]
    share = success / 50 - (success >= 50)
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(low, high, strict=True))
    return red, green, blue


def _heat_map(paper: Paper, box: Box, progress: Progress) -> float:
    """Gives the height that it took."""
    height = min(8, box.height / (len(progress.by_sound) + 1))
    size = min(10, height * 2.2)
    for number, sound in enumerate(["", *progress.by_sound]):
        label, *squares = Box(box.x, box.y + number * height, box.width, height).grid(5, 1)
        paper.line(label, f"[{sound}]" if sound else "", size, bold=True)
        for square, position in zip(squares, POSITIONS, strict=True):
            if not sound:
                paper.line(square, paper.say(f"position.{position}"), size, bold=True)
            elif tally := progress.by_place.get((sound, position)):
                paper.frame(square, (255, 255, 255), 0.4, fill=_shade(tally.success))
                paper.line(square, cell_label(tally, paper.language), size)
    return height * (len(progress.by_sound) + 1)


def _weeks(paper: Paper, box: Box, progress: Progress) -> None:
    weeks = list(progress.by_week.items())[-_WEEKS:]
    for column, (week, tally) in zip(box.grid(max(6, len(weeks)), 1), weeks, strict=False):
        height = 0.55 * tally.success / 100
        paper.frame(column.band(0.67 - height, height).column(0.2, 0.6), SECOND, fill=SECOND)
        paper.line(column.band(0.57 - height, 0.1), paper.say("progress.percent", n=tally.success), 9, bold=True)
        pace = "" if tally.pace is None else paper.say("progress.n_seconds", n=tally.pace)
        lines = (
            f"{datetime.date.fromisoformat(week):%d/%m/%y}",
            paper.say("progress.n_attempts", n=tally.attempts),
            pace,
        )
        for at, line in enumerate(lines):
            paper.line(column.band(0.7 + at * 0.09, 0.09).column(0.03, 0.94), line, 8)


def report(paper: Paper, progress: Progress, period: str) -> None:
    room, overall = paper.page(), progress.overall
    next_up = [f"[{sound}] {cell_label(tally, paper.language)}" for sound, tally in progress.to_work_on.items()]
    summary = (
        f"{period} · {datetime.date.today():%d/%m/%Y}",
        paper.say(
            "progress.summary", n=overall.attempts, alone=overall.alone, helped=overall.helped, missed=overall.missed
        ),
        paper.say("progress.next_list", sounds=next_up) if next_up else paper.say("progress.nothing_next"),
    )
    paper.paragraph(room.band(0, 0.09), "\n".join(summary), 11, align=Align.L)
    paper.line(room.band(0.1, 0.03), paper.say("progress.weeks_and_pace"), 13, bold=True, align=Align.L)
    _weeks(paper, room.band(0.135, 0.19), progress)
    paper.line(room.band(0.34, 0.03), paper.say("progress.heat_map"), 13, bold=True, align=Align.L)
    used = _heat_map(paper, room.band(0.375, 0.59), progress)
    note = Box(room.x, room.band(0.375, 0).y + used + 2, room.width, 5)
    paper.line(note, paper.say("progress.method"), 8, colour=SOFT, align=Align.L)
