"""The cells of XLSX and ODS files, a row at a time."""

import datetime
import io
import warnings
import zipfile
from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import iterparse

MAX_COLUMNS = 200
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"

# A row of cells, or None where a new sheet starts.
Rows = Iterator[list[str] | None]


def _as_typed(value: object) -> str:
    if isinstance(value, bool):
        # French Excel turns these two words into booleans.
        return "vrai" if value else "faux"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime):
        return value.date().isoformat()
    return "" if value is None else str(value)


def xlsx_rows(data: bytes) -> Rows:
    import openpyxl

    with warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                yield None
                # Some programs state a wrong size for their sheets.
                sheet.reset_dimensions()
                for row in sheet.iter_rows(values_only=True):
                    yield [_as_typed(value) for value in row[:MAX_COLUMNS]]


def _paragraph(element: Element) -> str:
    spacing = " " if element.tag in (f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break") else ""
    return spacing + (element.text or "") + "".join(_paragraph(child) + (child.tail or "") for child in element)


def _ods_cells(row: Element) -> list[str]:
    cells: list[str] = []
    for cell in row:
        repeats = min(int(cell.get(f"{_TABLE}number-columns-repeated", 1)), MAX_COLUMNS - len(cells))
        cells += [" ".join(_paragraph(line) for line in cell.findall(f"{_TEXT}p"))] * repeats
    return cells


def _ods_content(content: IO[bytes]) -> Rows:
    for event, element in iterparse(content, events=("start", "end")):
        if event == "start" and element.tag == f"{_TABLE}table":
            yield None
        elif event == "end" and element.tag == f"{_TABLE}table-row":
            cells = _ods_cells(element)
            # LibreOffice pads a sheet with one empty row repeated a million times.
            for _ in range(int(element.get(f"{_TABLE}number-rows-repeated", 1)) if any(cells) else 1):
                yield cells
            element.clear()


def ods_rows(archive: zipfile.ZipFile) -> Rows:
    """Streamed, because odfpy builds the whole document before any limit can be checked."""
    with archive.open("content.xml") as content:
        yield from _ods_content(content)
