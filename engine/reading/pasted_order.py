"""A method's order of spellings, read from a list or a table that the teacher pastes."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from engine.errors import RefusalError
from engine.phonics import spelling_lessons
from engine.phonics.spelling_lessons import Spelling
from engine.reading import spelling_names
from engine.reading.progression import MOST_IN_A_WEEK, PERIODS, Week

MOST_CHARACTERS = 20_000
_WEEKS_IN_A_YEAR = 35
_ROMAN = ("i", "ii", "iii", "iv", "v")
_PERIOD = re.compile(
    r"\b(?:p[ée]riode\s*(?:n°\s*)?(\d+|iv|v|i{1,3})|p(\d)|(\d)\s*(?:[èe]?re|[èe]me|e|nde?)\s+p[ée]riode)\b",
    re.IGNORECASE,
)
_WEEK = re.compile(r"\b(?:(?:semaines?|sem\.?)\s*(?:n°\s*)?|s)(\d+)\b(?:\s*(?:et|à|-|/)\s*\d+\b)?", re.IGNORECASE)
_NUMBER = re.compile(r"\s*(\d+)(?:\s*[.):°]|\s*-\s|[-\s]|$)")
_DATED_WEEK = re.compile(r"\bsemaine du\b[^:\t]*(?=[:\t]|$)", re.IGNORECASE)
_DAY = re.compile(r"\b(?:lundi|mardi|mercredi|jeudi|vendredi|jour\s*\d|j\d)\b", re.IGNORECASE)
_BULLET = re.compile(r"^ *[-–—*] *", re.MULTILINE)
_COLUMNS = {
    "period": re.compile(r"p[ée]riodes?", re.IGNORECASE),
    "week": re.compile(r"(?:n° (?:de )?)?(?:semaines?|sem\.?)", re.IGNORECASE),
    "other": re.compile(r"(?:mots?|pages?|dates?|albums?|épisodes?|remarques?|écriture)\b[^:]*", re.IGNORECASE),
    "sounds": re.compile(r"(?:sons?|phon[èe]mes?)(?: étudiés?)?", re.IGNORECASE),
    "spellings": re.compile(r"(?:graph[èe]mes?|graphies?|lettres?)(?: étudiée?s?)?", re.IGNORECASE),
}
_HEADINGS = {"period": "Période", "week": "Semaine"}
# A cell such as "3", "S3", "Période 3" or "III".
_FIGURE = re.compile(r"^[^\d/]*?(\d+|\b[IV]+)(?:[.,]0)?$")
# A spreadsheet quotes a cell that has several lines.
_QUOTED_CELL = re.compile(r'(?<![^\t;,\n])"[^"]*"(?![^\t;,\r\n])')
_CELL_SEPARATORS = "\t;|,"


class Remark(NamedTuple):
    """Something that is left out, and the number of its line."""

    line: int
    text: str


class Understood(NamedTuple):
    # Hers, then the usual spellings that she did not name, one a week.
    named: list[Week]
    unnamed: list[Week]
    not_understood: list[Remark]
    # Spellings that stay where they first came.
    repeated: list[Remark]
    has_periods: bool
    # The lines that held too many spellings for a week, and were read as one spelling a week.
    spread_out: list[int]

    @property
    def weeks(self) -> list[Week]:
        return self.named + self.unnamed


class _Line(NamedTuple):
    number: int
    text: str
    # The cells of a table's other columns.
    asides: tuple[str, ...] = ()


@dataclass
class _Entry:
    """The spellings of one week, as they are gathered. Its period is 0 until the list gives one."""

    line: int
    period: int
    name: str
    spellings: list[Spelling] = field(default_factory=list)


def _column_kinds(cells: list[str]) -> list[str]:
    return [next((kind for kind, title in _COLUMNS.items() if title.fullmatch(cell.strip())), "") for cell in cells]


def _row(number: int, cells: list[str], kinds: list[str]) -> _Line:
    """Under a header that says what each column holds."""
    headings, kept, asides = {}, [], []
    for cell, kind in zip_longest((cell.strip(' "') for cell in cells), kinds, fillvalue=""):
        if kind in _HEADINGS and (figure := _FIGURE.search(cell)):
            headings[kind] = f"{_HEADINGS[kind]} {figure[1]}"
        elif kind == "other" or kind in _HEADINGS:
            asides.append(cell)
        elif kind == "sounds" and "spellings" in kinds and cell.isalpha():
            kept.append(f"[{cell}]")
        else:
            kept.append(cell)
    in_order = [*(headings[kind] for kind in _HEADINGS if kind in headings), *kept]
    return _Line(number, "\t".join(in_order), tuple(filter(None, asides)))


def _is_a_row_of_headings(line: str) -> bool:
    """As when each period, or each week, has a column."""
    cells = line.split("\t")
    return any(sum(bool(heading.match(cell.strip())) for cell in cells) > 1 for heading in (_PERIOD, _WEEK))


def _by_column(rows: list[tuple[int, str]]) -> Iterator[_Line]:
    cells = [[_Line(number, cell) for cell in row.split("\t")] for number, row in rows]
    for column in zip_longest(*cells):
        yield from filter(None, column)


def _lines(text: str) -> Iterator[_Line]:
    """In the order of teaching."""
    text = _QUOTED_CELL.sub(lambda cell: ", ".join(cell[0].splitlines()), text)
    rows = list(enumerate(text.splitlines(), 1))
    kinds: list[str] = []
    separator = ""
    while rows:
        number, row = rows.pop(0)
        header = max(_CELL_SEPARATORS, key=row.count)
        titles = _column_kinds([cell.strip('"') for cell in row.split(header)])
        if _is_a_row_of_headings(row):
            table = [(number, row)]
            while rows and "\t" in rows[0][1] and not _is_a_row_of_headings(rows[0][1]):
                table.append(rows.pop(0))
            yield from _by_column(table)
        elif len(set(titles) - {""}) > 1:
            kinds, separator = titles, header
        elif kinds and separator in row:
            yield _row(number, re.split(rf'[{separator}](?=(?:[^"]*"[^"]*")*[^"]*$)', row), kinds)
        else:
            yield _Line(number, row)


def _cut_at_headings(line: _Line) -> Iterator[_Line]:
    """One line may hold several weeks."""
    cuts = sorted({found.start() for heading in (_PERIOD, _WEEK) for found in heading.finditer(line.text)} | {0})
    for start, end in zip(cuts, [*cuts[1:], None], strict=True):
        yield _Line(line.number, line.text[start:end], line.asides if end is None else ())


def _tidy(text: str) -> str:
    text = unicodedata.normalize("NFC", text)
    text = "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
    text = re.sub(r"[^\S\t\r\n]", " ", text)
    lines = [line for line in text.splitlines() if line.strip()]
    # Otherwise the dash of "-s" is part of its name.
    has_bullets = 2 * sum(bool(_BULLET.match(line)) for line in lines) > len(lines)
    return _BULLET.sub("", text) if has_bullets else text


class _Reader:
    def __init__(self, is_phonetic: bool) -> None:
        self._is_phonetic = is_phonetic
        self._period = 0
        # Whether the lines that follow belong to the latest week, as they do under a heading that stands alone.
        self._is_open = False
        self.entries: list[_Entry] = []
        self.not_understood: list[Remark] = []
        self.repeated: list[Remark] = []

    def _without_its_period(self, line: _Line) -> str:
        if not (found := _PERIOD.search(line.text)):
            return line.text
        written = next(filter(None, found.groups())).lower()
        period = _ROMAN.index(written) + 1 if written in _ROMAN else int(written[:3])
        if period not in PERIODS:
            self.not_understood.append(Remark(line.number, found[0]))
        elif period != self._period:
            self._period = period
            self._is_open = False
        return line.text[found.end() :]

    def _entry(self, line: int, name: str, continues: bool) -> _Entry:
        if self.entries and (latest := self.entries[-1]).period == self._period:
            is_the_same_week = name == latest.name if name else continues
            if is_the_same_week:
                return latest
        self.entries.append(_Entry(line, self._period, name))
        return self.entries[-1]

    def read(self, line: _Line) -> None:
        text = self._without_its_period(line)
        heading = _WEEK.search(text) or _DATED_WEEK.search(text)
        if not heading and not self._is_open:
            heading = _NUMBER.match(text)
        if heading:
            text = f"{text[: heading.start()]}\t{text[heading.end() :]}"
        is_a_day = bool(_DAY.search(text)) and "lundi" not in text.lower()
        spellings, rest = spelling_names.read(_DAY.sub(",", text).replace("\t", ";"), self._is_phonetic)
        self.not_understood += [Remark(line.number, words) for words in (*rest, *line.asides) if words]
        if not (heading or spellings):
            return
        entry = self._entry(line.number, heading[0].strip() if heading else "", self._is_open or is_a_day)
        if heading:
            self._is_open = not spellings and not rest and heading.re is not _NUMBER
        placed = {label for other in self.entries for label in other.spellings}
        self.repeated += [Remark(line.number, label) for label in spellings if label in placed - set(entry.spellings)]
        entry.spellings += [label for label in spellings if label not in placed]


def _weeks(entries: list[_Entry]) -> list[Week]:
    """With no periods in the list, the weeks fill the year's from the start."""
    weeks = []
    for entry in entries:
        if len(entry.spellings) > MOST_IN_A_WEEK:
            weeks += [Week(entry.period, (label,)) for label in entry.spellings]
        elif entry.spellings:
            weeks.append(Week(entry.period, tuple(entry.spellings)))
    if any(week.period for week in weeks):
        return sorted((week._replace(period=week.period or PERIODS[0]) for week in weeks), key=lambda week: week.period)
    in_the_year = max(len(weeks), _WEEKS_IN_A_YEAR)
    return [week._replace(period=PERIODS[at * len(PERIODS) // in_the_year]) for at, week in enumerate(weeks)]


def read(text: str) -> Understood:
    """A line is a week, unless headings say otherwise."""
    if len(text) > MOST_CHARACTERS:
        raise RefusalError("order_too_long", limit=MOST_CHARACTERS)
    text = _tidy(text)
    reader = _Reader(spelling_names.uses_the_phonetic_alphabet(text))
    for line in _lines(text):
        for part in _cut_at_headings(line):
            reader.read(part)
    named = _weeks(reader.entries)
    placed = {label for week in named for label in week.spellings}
    last_period = named[-1].period if named else PERIODS[0]
    unnamed = [
        Week(max(lesson.period, last_period), (Spelling(label),))
        for label, lesson in spelling_lessons.usual().items()
        if label not in placed
    ]
    return Understood(
        named,
        unnamed,
        reader.not_understood,
        reader.repeated,
        has_periods=any(entry.period for entry in reader.entries),
        spread_out=[entry.line for entry in reader.entries if len(entry.spellings) > MOST_IN_A_WEEK],
    )
