"""A report on a child, for their parents, or on a class."""

import datetime
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from fpdf import Align

from engine.phonics import spelling_lessons
from engine.printing.coloured import Flow
from engine.printing.paper import LINE, SECOND, SOFT, Box, Paper
from engine.progress import chart_kinds
from engine.progress.charts import cell_label, effort_worded, short_rate, sound_name, summary
from engine.progress.measures import Effort, Figures, Fluency, Progress, Tally
from engine.progress.needs import Profile

_MOST_MISSED_WORDS = 30
_MOST_CONFUSIONS = 3
_MOST_EARLIER_SCORES = 15
_FEWEST_BARS = 2
_MOST_BARS = 12
# A few bars are drawn no wider than if there were this many.
_FEWEST_BAR_SLOTS = 6
# The share of a chart's height that its highest value takes.
_TALLEST_BAR = 0.62
# Heights, in millimetres.
_CHART = 34
_TABLE_ROW = 5.2
_HEADING_AND_FIRST_LINES = 30
_LINE_PER_POINT = 0.47
# Wrapping between words leaves the end of each line empty.
_WRAPPING_LOSS = 1.06


class ForParents(NamedTuple):
    """What a child's report has and a class's has not."""

    comment: str
    next_step: str
    missed_words: Sequence[str]
    effort: Effort | None = None


@dataclass(frozen=True)
class Report:
    """`goal` is the class's, in words a minute. With no `for_parents`, it is a class's report and lists each child.

    `profiles` are by child, then by skill.
    """

    title: str
    period: str
    figures: Figures
    goal: int
    for_parents: ForParents | None = None
    profiles: Mapping[int, Mapping[str, Profile]] = field(default_factory=dict)


class _Bar(NamedTuple):
    day: datetime.date
    value: int
    words: str


class _Writer:
    """Sets each block under the one before, and turns the page when it is full."""

    def __init__(self, paper: Paper) -> None:
        self._paper = paper
        self._flow = Flow(paper, paper.page())
        self.say = paper.say
        self.language = paper.language

    def _box(self, height: float) -> Box:
        flow = self._flow
        flow.make_room(height)
        box = Box(flow.room.x, flow.y, flow.room.width, height)
        flow.y += height
        return box

    def heading(self, words: str) -> None:
        self._flow.make_room(_HEADING_AND_FIRST_LINES)
        self._paper.line(self._box(11).band(0.3, 0.6), words, 13, bold=True, align=Align.L)

    def text(self, words: str, size: float = 11) -> None:
        for paragraph in words.splitlines():
            width = self._paper.width_of(paragraph, size, bold=False) * _WRAPPING_LOSS
            lines = 1 + int(width // self._flow.room.width)
            box = self._box(lines * size * _LINE_PER_POINT + 0.5)
            self._paper.paragraph(box, paragraph, size, align=Align.L)

    def two_columns(self, results: Sequence[tuple[str, str]]) -> None:
        for start in range(0, len(results), 2):
            boxes = self._box(6).grid(2, 1)
            for box, (name, words) in zip(boxes, results[start:], strict=False):
                self._paper.line(box.column(0, 0.2), name, 11, bold=True, align=Align.L)
                self._paper.line(box.column(0.22, 0.75), words, 10, align=Align.L)

    def _row(self, cells: Sequence[object], widths: Sequence[float], bold: bool) -> None:
        box = self._box(_TABLE_ROW)
        left = 0.0
        for cell, width in zip(cells, widths, strict=True):
            self._paper.line(box.column(left, width).inset(0.6), str(cell), 9, bold=bold, align=Align.L)
            left += width
        self._paper.frame(box.band(1, 0), LINE, 0.2)

    def table(self, header: Sequence[str], rows: Sequence[Sequence[object]], widths: Sequence[float]) -> None:
        """`widths` are shares of the page's. The header comes again on each new page."""
        flow = self._flow
        flow.y += 2
        flow.make_room(2 * _TABLE_ROW)
        self._row(header, widths, bold=True)
        for row in rows:
            flow.make_room(_TABLE_ROW)
            is_a_new_page = flow.y == flow.room.y
            if is_a_new_page:
                self._row(header, widths, bold=True)
            self._row(row, widths, bold=False)
        flow.y += 2

    def bars(self, bars: Sequence[_Bar], top: float, title: str = "") -> None:
        """The latest ones. One bar makes no chart."""
        if len(bars) < _FEWEST_BARS:
            return
        if title:
            self._flow.make_room(_CHART + 7)
            self._paper.line(self._box(7).band(0.3, 0.7), title, 9, colour=SOFT, align=Align.L)
        shown = bars[-_MOST_BARS:]
        slots = self._box(_CHART).grid(max(_FEWEST_BAR_SLOTS, len(shown)), 1)
        for slot, bar in zip(slots, shown, strict=False):
            height = _TALLEST_BAR * bar.value / top
            self._paper.frame(slot.band(0.8 - height, height).column(0.2, 0.6), SECOND, fill=SECOND)
            self._paper.line(slot.band(0.66 - height, 0.13), bar.words, 9, bold=True)
            self._paper.line(slot.band(0.83, 0.13), f"{bar.day:%d/%m/%y}", 8, colour=SOFT)


def _spellings(writer: _Writer, skill: str, profile: Profile) -> None:
    """In whole sentences, and what is known first."""
    mastery = profile.learner.mastery
    known = [label for label in spelling_lessons.lessons() if label in mastery and mastery[label].state == "known"]
    known = [label for label in known if label not in profile.to_work_on]
    if not (known or profile.fragile or profile.confusions):
        return
    writer.heading(writer.say(f"parents.{skill}"))
    if known:
        writer.text(writer.say("parents.known", labels=known))
    if profile.to_work_on:
        writer.text(writer.say("parents.fragile", labels=profile.to_work_on))
    for confusion in profile.confusions[:_MOST_CONFUSIONS]:
        facts = {"taken": confusion.taken, "right": confusion.right, "n": confusion.times}
        writer.text(writer.say(f"parents.confusion_{skill}", **facts))


def _needs(writer: _Writer, report: Report, skill: str) -> None:
    """For the teacher: a line for each child who has any."""
    for child, by_skill in report.profiles.items():
        if skill in by_skill and (words := by_skill[skill].worded(writer.language)):
            writer.text(f"{report.figures.names[child]} · {words}", 9)


def _notes(writer: _Writer, for_parents: ForParents, profiles: Iterable[Mapping[str, Profile]]) -> None:
    if for_parents.comment.strip():
        writer.heading(writer.say("progress.comment"))
        writer.text(for_parents.comment)
    if for_parents.effort and for_parents.effort.days:
        writer.heading(writer.say("progress.practice"))
        writer.text(effort_worded(for_parents.effort, writer.language))
    for by_skill in profiles:
        for skill, profile in by_skill.items():
            _spellings(writer, skill, profile)
    if for_parents.next_step.strip():
        writer.heading(writer.say("progress.next_step"))
        writer.text(for_parents.next_step)
    if for_parents.missed_words:
        writer.heading(writer.say("progress.missed_words"))
        writer.text(" · ".join(for_parents.missed_words[:_MOST_MISSED_WORDS]), 14)


def _by_kind(writer: _Writer, readings: Sequence[Fluency]) -> dict[str, list[Fluency]]:
    """By the name of what was read: scores on syllables, words and texts do not compare."""
    by_kind: dict[str, list[Fluency]] = {}
    for reading in readings:
        by_kind.setdefault(writer.say(f"fluency.{reading.kind}"), []).append(reading)
    return by_kind


def _child_fluency(writer: _Writer, figures: Figures, goal: int) -> None:
    writer.heading(writer.say("skill.fluency"))
    for kind, readings in _by_kind(writer, figures.readings).items():
        latest = readings[-1]
        writer.text(writer.say("fluency.latest", kind=kind, n=latest.score, day=f"{latest.day:%d/%m/%Y}"))
        bars = [_Bar(reading.day, reading.score, str(reading.score)) for reading in readings]
        best = max(reading.score for reading in readings)
        writer.bars(bars, top=max(goal, best))


def _earlier_scores(readings: Sequence[Fluency]) -> str:
    scores = [str(reading.score) for reading in readings]
    if len(scores) > _MOST_EARLIER_SCORES:
        scores = ["…", *scores[-_MOST_EARLIER_SCORES:]]
    return " · ".join(scores)


def _class_fluency(writer: _Writer, figures: Figures) -> None:
    header = [writer.say(f"progress.{title}") for title in ("child", "latest_score", "day", "earlier_scores")]
    for kind, readings in _by_kind(writer, figures.readings).items():
        rows = []
        for child, name in figures.names.items():
            if own := [reading for reading in readings if reading.child == child]:
                *earlier, latest = own
                rows.append([name, latest.score, f"{latest.day:%d/%m/%Y}", _earlier_scores(earlier)])
        writer.heading(writer.say("progress.fluency_of", kind=kind))
        writer.table(header, rows, widths=(0.23, 0.14, 0.13, 0.5))


def _skill(writer: _Writer, progress: Progress) -> None:
    language = writer.language
    writer.heading(writer.say(f"skill.{progress.skill}"))
    writer.text(summary(progress.overall, language))
    results = [
        (sound_name(label, progress.skill, language), cell_label(tally, language))
        for label, tally in progress.by_label.items()
    ]
    writer.two_columns(results)
    bars = [
        _Bar(monday, tally.rate, short_rate(tally, language))
        for monday, tally in progress.by_week.items()
        if tally.rate is not None
    ]
    writer.bars(bars, top=100, title=writer.say("progress.weekly_rates"))


def _each_child(writer: _Writer, progress: Progress, names: dict[int, str]) -> None:
    titles = ("child", "turns", "attempts", "alone", "helped", "missed", "silent", "result")
    header = [writer.say(f"progress.{title}") for title in titles]
    rows = []
    for child, name in names.items():
        tally = progress.by_child.get(child, Tally())
        counts = [tally.turns, tally.attempts, tally.alone, tally.helped, tally.missed, tally.silent]
        rows.append([name, *counts, short_rate(tally, writer.language)])
    writer.table(header, rows, widths=(0.23, 0.09, 0.09, 0.12, 0.12, 0.11, 0.14, 0.1))


def _on_charts(writer: _Writer, figures: Figures, is_for_a_class: bool) -> None:
    language, names, on_charts, kinds = writer.language, figures.names, figures.on_charts, chart_kinds.kinds()

    def cell(child: int, kind: str) -> str:
        counts = on_charts.counts(child, kind)
        standing = on_charts.standing(child, kind)
        if is_for_a_class:
            words = writer.say("chart_class.short_yes" if standing == "yes" else "chart_class.short_not_yet")
        else:
            words = chart_kinds.standing_name(standing, language)
        return f"{words} {counts}" if counts else ""

    writer.heading(writer.say("skill.charts"))
    writer.text(summary(figures.skills[chart_kinds.SKILL].overall, language))
    titles = {kind: f"{n}. {chart_kinds.kind_name(kind, language)}" for n, kind in enumerate(kinds, 1)}
    if is_for_a_class:
        writer.text(on_charts.next_step(names, language))
        writer.text(writer.say("chart_class.columns", kinds=" · ".join(titles.values())), 9)
        header = [writer.say("progress.child"), *(str(n) for n in range(1, len(kinds) + 1))]
        rows = [[name, *(cell(child, kind) for kind in kinds)] for child, name in names.items()]
        writer.table(header, rows, widths=(0.23, *[0.77 / len(kinds)] * len(kinds)))
    else:
        rows = [[titles[kind], cell(child, kind)] for child in names for kind in kinds if cell(child, kind)]
        writer.table([writer.say("questions.kind"), writer.say("progress.result")], rows, widths=(0.4, 0.6))
    writer.text(writer.say("chart_class.rule"), 8)


def report_pdf(report: Report, language: str) -> bytes:
    figures = report.figures
    is_for_a_class = report.for_parents is None
    paper = Paper(report.title, language)
    writer = _Writer(paper)
    writer.text(f"{report.period} · {datetime.date.today():%d/%m/%Y}")
    if report.for_parents is not None:
        _notes(writer, report.for_parents, report.profiles.values())
    if figures.readings:
        if is_for_a_class:
            _class_fluency(writer, figures)
        else:
            _child_fluency(writer, figures, report.goal)
        writer.text(paper.say("fluency.goal_note", n=report.goal), 9)
    for progress in figures.skills.values():
        if progress.skill == chart_kinds.SKILL:
            _on_charts(writer, figures, is_for_a_class)
            continue
        _skill(writer, progress)
        if is_for_a_class:
            _each_child(writer, progress, figures.names)
            _needs(writer, report, progress.skill)
    writer.text(paper.say("progress.method"), 8)
    return paper.finish()
