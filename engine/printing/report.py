"""A report on a child, for their parents, or on a class."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from fpdf import Align

from engine.printing.coloured import Flow
from engine.printing.paper import SECOND, SOFT, Box, Paper
from engine.progress.charts import cell_label, sound_name, summary
from engine.progress.measures import Fluency, Progress

_BARS, _MISSED = 12, 30


@dataclass(frozen=True)
class Report:
    """`skills` holds those in which there is anything."""

    title: str
    period: str
    skills: Mapping[str, Progress]
    fluency: Sequence[Fluency] = ()
    goal: int = 0
    missed: Sequence[str] = ()
    comment: str = ""
    next_step: str = ""


class _Writer:
    def __init__(self, paper: Paper) -> None:
        self._paper, self._flow = paper, Flow(paper, paper.page())

    def _box(self, height: float) -> Box:
        flow = self._flow
        flow.make_room(height)
        flow.y += height
        return Box(flow.room.x, flow.y - height, flow.room.width, height)

    def heading(self, words: str) -> None:
        self._flow.make_room(30)
        self._paper.line(self._box(11).band(0.3, 0.6), words, 13, bold=True, align=Align.L)

    def text(self, words: str, size: float = 11) -> None:
        for paragraph in words.splitlines():
            lines = 1 + int(self._paper.width_of(paragraph, size, False) * 1.06 // self._flow.room.width)
            self._paper.paragraph(self._box(lines * size * 0.47 + 0.5), paragraph, size, align=Align.L)

    def cells(self, cells: Sequence[tuple[str, str]]) -> None:
        for start in range(0, len(cells), 2):
            for box, (name, label) in zip(self._box(6).grid(2, 1), cells[start:], strict=False):
                self._paper.line(box.column(0, 0.2), name, 11, bold=True, align=Align.L)
                self._paper.line(box.column(0.22, 0.75), label, 10, align=Align.L)

    def bars(self, points: Sequence[tuple[datetime.date, int, str]], top: float) -> None:
        """A day, a value and its wording each. One point makes no chart."""
        if len(points) < 2:
            return
        shown = points[-_BARS:]
        for column, (day, value, words) in zip(self._box(34).grid(max(6, len(shown)), 1), shown, strict=False):
            height = 0.62 * value / top
            self._paper.frame(column.band(0.8 - height, height).column(0.2, 0.6), SECOND, fill=SECOND)
            self._paper.line(column.band(0.66 - height, 0.13), words, 9, bold=True)
            self._paper.line(column.band(0.83, 0.13), f"{day:%d/%m/%y}", 8, colour=SOFT)


def _fluency(writer: _Writer, paper: Paper, readings: Sequence[Fluency], goal: int) -> None:
    writer.heading(paper.say("skill.fluency"))
    for kind in dict.fromkeys(one.kind for one in readings):
        scores = {one.day: one.score for one in readings if one.kind == kind}
        day, score = list(scores.items())[-1]
        writer.text(paper.say("fluency.latest", kind=paper.say(f"fluency.{kind}"), n=score, day=f"{day:%d/%m/%Y}"))
        writer.bars([(day, score, str(score)) for day, score in scores.items()], max(goal, *scores.values()))
    writer.text(paper.say("fluency.goal_note", n=goal), 9)


def report_pdf(report: Report, language: str) -> bytes:
    paper = Paper(report.title, language)
    writer = _Writer(paper)
    writer.text(f"{report.period} · {datetime.date.today():%d/%m/%Y}")
    missed = " · ".join(report.missed[:_MISSED])
    for key, words in (("comment", report.comment), ("next_step", report.next_step), ("missed_words", missed)):
        if words.strip():
            writer.heading(paper.say(f"progress.{key}"))
            writer.text(words, 14 if key == "missed_words" else 11)
    if report.fluency:
        _fluency(writer, paper, report.fluency, report.goal)
    for skill, progress in report.skills.items():
        writer.heading(paper.say(f"skill.{skill}"))
        writer.text(summary(progress.overall, language))
        writer.cells(
            [
                (sound_name(sound, skill, language), cell_label(tally, language))
                for sound, tally in progress.by_sound.items()
            ]
        )
        weeks = [
            (datetime.date.fromisoformat(week), tally.success)
            for week, tally in progress.by_week.items()
            if tally.has_a_rate
        ]
        writer.bars([(week, success, paper.say("progress.percent", n=success)) for week, success in weeks], 100)
    writer.text(f" \n{paper.say('progress.method')}", 8)
    return paper.finish()
