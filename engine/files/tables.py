"""Any table that a user saved, as rows of tidy text. The content decides the format, not the file's name."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from itertools import islice

from engine.errors import RefusalError
from engine.files import decoding, source, spreadsheets

Table = list[list[str]]
_DELIMITERS = ";\t,|"
_SAMPLE = 50_000
_MAX_EMPTY_ROWS = 200_000
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u2060\ufeff"))
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "XLS / DOC",
    b"%PDF": "PDF",
    b"{\\rtf": "RTF",
    b"\x89PNG": "PNG",
    b"\xff\xd8": "JPEG",
}


def tidy_cell(cell: str) -> str:
    text = " ".join(unicodedata.normalize("NFC", cell).translate(_INVISIBLE).split())
    # Exports write ="text" to stop Excel from converting it.
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text


def folded(cell: str) -> str:
    """For comparing headers and keywords: no case, no accents, single spaces between words."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", cell.lower()) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", plain))


def _split(text: str, delimiter: str) -> Iterable[list[str]]:
    return csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=delimiter != "\t")


def _delimiter(text: str) -> str:
    """The one that cuts most lines alike. csv.Sniffer takes a letter for the separator of a one-column list."""

    def lines_cut_alike(delimiter: str) -> int:
        widths = Counter(len(row) for row in islice(_split(text, delimiter), 200) if len(row) > 1)
        return widths.total() + max(widths.values(), default=0)

    return max(_DELIMITERS, key=lines_cut_alike)


def _text_rows(text: str) -> spreadsheets.Rows:
    # Text copied from a chat or a note may come inside a code fence.
    text = re.sub(r"(?m)^```\w*\s*?$", "", text).lstrip("\r\n")
    stated = re.match(r'"?sep=(.)"?[;,\t]*[\r\n]+', text, re.IGNORECASE)
    body = text[stated.end() :] if stated else text
    yield None
    for row in _split(body, stated[1] if stated else _delimiter(body[:_SAMPLE])):
        if any(cell.count("\n") > 5 for cell in row):
            raise RefusalError("open_quote", text=next(cell for cell in row if "\n" in cell).partition("\n")[0][:40])
        yield row


def _rows(data: bytes) -> spreadsheets.Rows:
    if other := next((name for magic, name in _OTHER_FORMATS.items() if data.startswith(magic)), None):
        raise RefusalError("file_format", kind=other)
    if not data.startswith(b"PK\x03\x04"):
        return _text_rows(decoding.decode(data))
    archive = source.open_archive(data)
    if "xl/workbook.xml" in archive.namelist():
        return spreadsheets.xlsx_rows(data)
    if "mimetype" in archive.namelist() and b"spreadsheet" in archive.read("mimetype"):
        return spreadsheets.ods_rows(archive)
    raise RefusalError("file_format", kind="ZIP / DOCX / ODT")


def _gather(rows: spreadsheets.Rows, max_rows: int, too_many: RefusalError) -> list[Table]:
    sheets: list[Table] = []
    filled = empty = 0
    for row in rows:
        if row is None:
            sheets.append([])
            continue
        cells = [tidy_cell(cell) if cell else "" for cell in row] if any(row) else []
        if any(cells):
            sheets[-1].append(cells)
            filled += 1
        else:
            empty += 1
        if filled > max_rows or empty > _MAX_EMPTY_ROWS:
            raise too_many
    return [sheet for sheet in sheets if sheet]


def read_sheets(data: bytes, max_rows: int, too_many: RefusalError) -> list[Table]:
    """The visible sheets that hold anything, without their empty rows. Raises `too_many` past `max_rows`."""
    try:
        sheets = _gather(_rows(data), max_rows, too_many)
    except RefusalError:
        raise
    except Exception as error:
        # The zip, XML, XLSX and CSV readers each raise a dozen unrelated types on a damaged file.
        raise RefusalError("file_damaged") from error
    if not sheets:
        raise RefusalError("file_empty")
    return sheets


def cell(row: list[str], column: int | None) -> str:
    return row[column] if column is not None and column < len(row) else ""
