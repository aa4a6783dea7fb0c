"""The cells of XLSX and ODS files, a row at a time."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import iterparse

from engine.files.sheet import Sheet

MAX_COLUMNS = 200
_MAX_MERGED = 100_000
# An empty row that is repeated this often pads the sheet to its end, and parts nothing.
_PADDING_ROWS = 1000
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_VALUE = re.compile(rb"<v>[^<]|<t>[^<]")
# Hidden rows or columns, formulas, and merged cells. Most lists have none, and are then parsed only once.
_LAYOUT = re.compile(rb"""hidden\s*=\s*["'](?:1|true)|[<:]f[\s/>]|mergeCell""")
_YES = ("1", "true")

# A new sheet, then each of its rows, empty ones included. Whoever reads them fills the sheet's `rows`.
Rows = Iterator[list[str] | Sheet]


def _as_typed(value: object) -> str:
    if isinstance(value, bool):
        # French Excel turns these two words into booleans.
        return "vrai" if value else "faux"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime):
        return value.date().isoformat()
    return "" if value is None else str(value)


def _xlsx_layout(content: bytes, sheet: Sheet) -> None:
    """openpyxl gives these only for a workbook that it has loaded whole, before any limit can be checked."""
    from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries

    if not _LAYOUT.search(content):
        return
    number = 0
    for _, element in iterparse(io.BytesIO(content)):
        tag = element.tag.rpartition("}")[2]
        if tag == "c" and element.get("r") and element.find("{*}f") is not None:
            if not element.findtext("{*}v") and element.get("t") not in ("str", "inlineStr"):
                row, column = coordinate_to_tuple(element.get("r"))
                sheet.uncomputed.add((row, column - 1))
        elif tag == "row":
            number = int(element.get("r") or number + 1)
            if element.get("hidden") in _YES:
                sheet.set_aside[number] = "hidden"
            element.clear()
        elif tag == "col" and element.get("hidden") in _YES:
            sheet.hidden_columns.update(range(int(element.get("min")) - 1, min(int(element.get("max")), MAX_COLUMNS)))
        elif tag == "mergeCell" and len(sheet.merged) < _MAX_MERGED:
            left, top, right, bottom = range_boundaries(element.get("ref"))
            if left and top and right and bottom:
                sheet.merge(top, left - 1, bottom, min(right, MAX_COLUMNS) - 1)


def xlsx_rows_at_least(archive: zipfile.ZipFile) -> int:
    """A quick count of the filled rows, for openpyxl takes seconds to reach a limit. 0 if any sheet may be hidden."""
    if b'hidden"' in archive.read("xl/workbook.xml").lower():
        return 0
    sheets = (name for name in archive.namelist() if re.fullmatch(r"xl/worksheets/\w+\.xml", name))
    return sum(bool(_VALUE.search(row)) for name in sheets for row in archive.read(name).split(b"</row>"))


def xlsx_rows(data: bytes, archive: zipfile.ZipFile, most_hidden: int) -> Rows:
    """Of a hidden sheet, only the first `most_hidden` rows."""
    from openpyxl.reader.excel import ExcelReader

    with warnings.catch_warnings(action="ignore"):
        excel = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        # The ZIP that openpyxl has just opened for itself would trust the sizes that the file states.
        excel.archive = archive
        excel.read()
        for worksheet in excel.wb.worksheets:
            yield (sheet := Sheet(worksheet.title, worksheet.sheet_state != "visible"))
            # Some programs state a wrong size for their sheets.
            worksheet.reset_dimensions()
            for row in worksheet.iter_rows(values_only=True, max_row=most_hidden if sheet.hidden else None):
                yield [_as_typed(value) for value in row[:MAX_COLUMNS]]
            if not sheet.hidden:
                with worksheet._get_source() as content:  # type: ignore[attr-defined]
                    _xlsx_layout(content.read(), sheet)


def _paragraph(element: Element) -> str:
    spacing = " " if element.tag in (f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break") else ""
    return spacing + (element.text or "") + "".join(_paragraph(child) + (child.tail or "") for child in element)


def _count(element: Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", 1))


def _is_hidden(element: Element) -> bool:
    return element.get(f"{_TABLE}visibility", "visible") != "visible"


def _ods_cells(row: Element, number: int, sheet: Sheet, spans: list[tuple[int, int, int, int]]) -> list[str]:
    cells: list[str] = []
    for cell in row:
        lines = cell.findall(f"{_TEXT}p")
        at = len(cells)
        down = _count(cell, "rows-spanned")
        across = _count(cell, "columns-spanned")
        if down * across > 1:
            spans.append((number, at, number + down - 1, min(at + across, MAX_COLUMNS) - 1))
        if not lines and cell.get(f"{_TABLE}formula"):
            sheet.uncomputed.add((number, at))
        cells += ["\n".join(map(_paragraph, lines))] * min(_count(cell, "columns-repeated"), MAX_COLUMNS - at)
    return cells


def _ods_content(content: IO[bytes]) -> Rows:
    hidden_styles: set[str] = set()
    spans: list[tuple[int, int, int, int]] = []
    sheet = Sheet()
    number = 1
    column = 0
    for event, element in iterparse(content, events=("start", "end")):
        if event == "start":
            if element.tag == f"{_TABLE}table":
                sheet = Sheet(element.get(f"{_TABLE}name", ""), element.get(f"{_TABLE}style-name") in hidden_styles)
                number = 1
                column = 0
                spans = []
                yield sheet
        elif element.tag == f"{_STYLE}style" and any(part.get(f"{_TABLE}display") == "false" for part in element):
            hidden_styles.add(element.get(f"{_STYLE}name"))
        elif element.tag == f"{_TABLE}table-column":
            first = column
            column = min(column + _count(element, "columns-repeated"), MAX_COLUMNS)
            sheet.hidden_columns.update(range(first, column) if _is_hidden(element) else ())
        elif element.tag == f"{_TABLE}table-row":
            cells = _ods_cells(element, number, sheet, spans)
            repeats = _count(element, "rows-repeated")
            # LibreOffice pads a sheet with one empty row repeated a million times.
            for _ in range(repeats if any(cells) or repeats < _PADDING_ROWS else 1):
                if _is_hidden(element):
                    sheet.set_aside[number] = "hidden"
                number += 1
                yield cells
            element.clear()
        elif element.tag == f"{_TABLE}table":
            for span in spans:
                if len(sheet.merged) < _MAX_MERGED:
                    sheet.merge(*span)


def ods_rows(archive: zipfile.ZipFile) -> Rows:
    """Streamed, because odfpy builds the whole document before any limit can be checked."""
    with archive.open("content.xml") as content:
        yield from _ods_content(content)
