"""Tables for spreadsheets, in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

Rows = Iterable[Sequence[object]]
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def _csv_cell(value: object) -> object:
    if isinstance(value, float):
        return str(value).replace(".", ",")
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(_FORMULA_STARTS) else value


def csv_bytes(rows: Rows) -> bytes:
    """As French Excel expects: a byte-order mark, semicolons and decimal commas."""
    text = io.StringIO()
    csv.writer(text, delimiter=";").writerows(map(_csv_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def xlsx_bytes(rows: Rows) -> bytes:
    """The first row is the header."""
    import openpyxl
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("Préau")
    sheet.freeze_panes = "A2"
    for letter in "ABCDEFGHIJ":
        sheet.column_dimensions[letter].width = 19

    def as_cell(value: object, bold: bool) -> object:
        if not isinstance(value, str):
            return value
        cell = WriteOnlyCell(sheet, _NOT_IN_XML.sub("", value))
        cell.data_type = "s"
        if value.startswith(_FORMULA_STARTS):
            cell.quotePrefix = True
        if bold:
            cell.font = Font(bold=True)
        return cell

    for number, row in enumerate(rows):
        sheet.append([as_cell(value, number == 0) for value in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
