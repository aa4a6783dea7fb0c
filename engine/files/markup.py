"""The two kinds of markup that hold a list: a web page's table, and Siècle's export. Any other is refused."""

import datetime
import re
from contextlib import suppress
from html.parser import HTMLParser
from typing import IO

from defusedxml.ElementTree import iterparse

from engine.errors import RefusalError
from engine.files.sheet import Sheet, cell
from engine.files.spreadsheets import MAX_COLUMNS, Rows

_SAMPLE = 20_000
_CHUNK = 50_000
# The share of lines with a tag that tells a document from a list with a stray tag.
_TAGGED_IN_A_DOCUMENT = 0.6
_OPENING = re.compile(r"<(?:\?xml|!doctype|!--|html|head|body|meta|table|style|svg)\b", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][\w:.-]*(?:\s[^<>]{0,500})?/?>")
_OTHERS = {
    "JSON": re.compile(r'\[?\s*\{\s*"[^"\n]*"\s*:|\[\s*\[?\s*"[^"\n]*"\s*[,\]]'),
    "vCard / iCalendar": re.compile("BEGIN:V"),
    "MHTML": re.compile("MIME-Version:"),
    "LaTeX": re.compile(r"\\(?:documentclass|begin)\b"),
}
_SIECLE_HEADER = ("Nom", "Nom d'usage", "Prénom", "Classe")
_UNSEEN = re.compile(r"display\s*:\s*none", re.IGNORECASE)


def is_a_document(text: str) -> bool:
    return bool(_OPENING.match(text.lstrip()))


def _is_tagged(start: str) -> bool:
    lines = [line for line in start.splitlines() if line.strip()]
    tagged = sum(bool(_TAG.search(line)) for line in lines)
    closed = re.search(r"</(?:table|html|body|ul|ol)>|</td>", start, re.IGNORECASE)
    wrapped = re.match(r"<([\w:.-]+)[^<>]*>\s*\n", start)
    return bool(_OPENING.match(start) or closed or wrapped) or tagged > _TAGGED_IN_A_DOCUMENT * len(lines)


class _Tables(HTMLParser):
    """`found` gathers sheets and rows until its reader takes them."""

    def __init__(self) -> None:
        super().__init__()
        self.found: list[list[str] | Sheet] = []
        self._sheet: Sheet | None = None
        self._row: list[str] | None = None
        self._number = 0
        # The column that text goes into, or -1 between cells.
        self._cell = -1
        # The open script or style tag, whose text is not shown.
        self._muted = ""
        # For each column, the last row that a tall cell covers, and where that cell starts.
        self._tall: dict[int, tuple[int, tuple[int, int]]] = {}

    def _end_row(self) -> None:
        if self._row is not None:
            self.found.append(self._row)
        self._row = None
        self._cell = -1

    def _start_row(self, sheet: Sheet, hidden: bool) -> list[str]:
        self._end_row()
        self._row = []
        self._number += 1
        self._tall = {column: tall for column, tall in self._tall.items() if tall[0] >= self._number}
        sheet.merged |= {(self._number, column): start for column, (_, start) in self._tall.items()}
        if hidden:
            sheet.set_aside[self._number] = "hidden"
        return self._row

    def _start_cell(self, sheet: Sheet, row: list[str], down: int, across: int) -> None:
        while len(row) in self._tall:
            row.append("")
        self._cell = len(row) if len(row) < MAX_COLUMNS else -1
        for column in range(len(row), min(len(row) + across, MAX_COLUMNS)):
            row.append("")
            if down * across > 1:
                sheet.merged[self._number, column] = (self._number, self._cell)
            if down > 1:
                self._tall[column] = (self._number + down - 1, (self._number, self._cell))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        hidden = "hidden" in attributes or bool(_UNSEEN.search(attributes.get("style", "")))
        if tag in ("script", "style"):
            self._muted = tag
        elif tag == "table":
            self._end_row()
            self._sheet = Sheet(hidden=hidden)
            self._number = 0
            self._tall = {}
            self.found.append(self._sheet)
        elif self._sheet and tag == "tr":
            self._start_row(self._sheet, hidden)
        elif self._sheet and tag in ("td", "th", "caption"):
            spans = (re.match(r"[1-9]\d{0,3}", attributes.get(name, "")) for name in ("rowspan", "colspan"))
            row = self._start_row(self._sheet, False) if self._row is None else self._row
            self._start_cell(self._sheet, row, *(int(span[0]) if span else 1 for span in spans))
        elif tag in ("br", "p", "div"):
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        if tag == self._muted:
            self._muted = ""
        elif tag in ("tr", "table", "caption"):
            self._end_row()
        elif tag in ("td", "th"):
            self._cell = -1

    def handle_data(self, data: str) -> None:
        if self._row and self._cell >= 0 and not self._muted:
            self._row[self._cell] += data.replace("\n", " ")


def _web_tables(text: str) -> Rows:
    parser = _Tables()
    for start in range(0, len(text), _CHUNK):
        parser.feed(text[start : start + _CHUNK])
        yield from parser.found
        parser.found.clear()
    parser.close()
    parser.handle_endtag("table")
    yield from parser.found


def _has_left(day: str) -> bool:
    with suppress(ValueError):
        return datetime.datetime.strptime(day, "%d/%m/%Y") < datetime.datetime.now()
    return False


def is_siecle(text: str) -> bool:
    start = text.lstrip()[:_SAMPLE]
    return start.startswith("<") and "<BEE_ELEVES" in start


def siecle_rows(export: IO[bytes] | IO[str]) -> Rows:
    """Each pupil's class comes later in the file, so it is written into the sheet at the end."""
    yield (sheet := Sheet())
    yield list(_SIECLE_HEADER)
    numbers: dict[str, int] = {}
    classes = {}
    number = 1
    for _, element in iterparse(export):
        if element.tag == "ELEVE":
            number += 1
            numbers[element.get("ELEVE_ID", "")] = number
            if _has_left(element.findtext("DATE_SORTIE", "").strip()):
                sheet.set_aside[number] = "left_school"
            surname = element.findtext("NOM_DE_FAMILLE") or element.findtext("NOM", "")
            yield [surname, element.findtext("NOM_USAGE", ""), element.findtext("PRENOM", "")]
            element.clear()
        elif element.tag == "STRUCTURES_ELEVE":
            divisions = (structure for structure in element if structure.findtext("TYPE_STRUCTURE", "D").strip() == "D")
            classes[element.get("ELEVE_ID")] = next(
                (structure.findtext("CODE_STRUCTURE", "") for structure in divisions), ""
            )
            element.clear()
    for pupil, number in numbers.items():
        if row := sheet.rows.get(number):
            names = [cell(row, column) for column in range(_SIECLE_HEADER.index("Classe"))]
            sheet.rows[number] = [*names, classes.get(pupil, "").strip()]


def rows(text: str) -> Rows | None:
    """None for text that is no markup."""
    text = text.lstrip()
    start = text[:_SAMPLE]
    if other := next((name for name, opening in _OTHERS.items() if opening.match(start)), None):
        raise RefusalError("file_format", kind=other)
    if not _is_tagged(start):
        return None
    if re.search(r"<t[dh][\s>]", text, re.IGNORECASE) and re.search(r"<table[\s>]", text, re.IGNORECASE):
        return _web_tables(text)
    raise RefusalError("file_format", kind="XML / HTML")
