"""Any table that a user saved, as rows of tidy text. The content decides the format, not the file's name."""

import csv
import html
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from itertools import islice

from engine.errors import RefusalError
from engine.files import markup, office, source, spreadsheets, text_encoding
from engine.files.sheet import Sheet, Table

_DELIMITERS = ";\t,|"
_SAMPLE = 50_000
_SAMPLE_ROWS = 200
_MAX_EMPTY_ROWS = 200_000
_MAX_FILLED_CELLS = 300_000
# A quoted cell may run over a few lines. Over more, its closing quotation mark is missing.
_MOST_BREAKS_IN_A_CELL = 5
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u2060\ufeff"))
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "XLS / DOC",
    b"%PDF": "PDF",
    b"{\\rtf": "RTF",
    b"\x89PNG": "PNG",
    b"\xff\xd8": "JPEG",
}


_ENTITY = re.compile(
    r"&(?:amp;)?(?:#\d{2,5}|#x[0-9a-fA-F]{2,4}|[a-zA-Z]{1,2}(?:acute|grave|circ|uml|cedil|tilde|lig)|amp|apos|[lr]squo|nbsp);"
)
_CODED = re.compile(r"_x([0-9A-F]{4})_|\\u(0[0-2][0-9a-fA-F]{2}|2019)")
_ERROR = re.compile(r"#(?:N/A|[A-Z/0 ]{3,16}[!?])|#{3,}|Err ?: ?\d{3}")


def _unescaped(text: str) -> str:
    """Letters that an export wrote as codes. One that stands for a separator or a control becomes a space."""

    def safe(letters: str) -> str:
        return letters if letters.isprintable() and letters not in ';,|"' else " "

    if "&" in text:
        text = _ENTITY.sub(lambda code: safe(html.unescape(html.unescape(code[0]))), text)
    if "_x" in text or "\\" in text:
        text = _CODED.sub(lambda code: safe(chr(int(code[1] or code[2], 16))), text).replace("\\'", "'")
    return text


def is_error(cell: str) -> bool:
    """What a spreadsheet shows for a formula that failed."""
    return bool(_ERROR.fullmatch(cell))


def tidy_cell(cell: str) -> str:
    text = " ".join(unicodedata.normalize("NFC", cell).translate(_INVISIBLE).split())
    # Exports write ="text" to stop Excel from converting it.
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text


def folded(cell: str) -> str:
    """For comparing headers and keywords: no case, no accents, single spaces between words."""
    unaccented = "".join(
        letter for letter in unicodedata.normalize("NFKD", cell.lower()) if not unicodedata.combining(letter)
    )
    return " ".join(re.findall(r"[^\W_]+", unaccented))


def _split(text: str, delimiter: str) -> Iterable[list[str]]:
    return csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=delimiter != "\t")


def _delimiter(text: str) -> str:
    """The separator that cuts most lines alike. csv.Sniffer takes a letter for the separator of a one-column list."""

    def lines_cut_alike(delimiter: str) -> int:
        widths = Counter(len(row) for row in islice(_split(text, delimiter), _SAMPLE_ROWS) if len(row) > 1)
        return widths.total() + max(widths.values(), default=0)

    return max(_DELIMITERS, key=lines_cut_alike)


def _text_rows(text: str) -> spreadsheets.Rows:
    # Text copied from a chat or a note may come inside a code fence.
    text = re.sub(r"(?m)^```\w*\s*?$", "", _unescaped(text))
    stated = re.match(r'\s*"?sep=(.)"?[;,\t]*[\r\n]+', text, re.IGNORECASE)
    body = text[stated.end() :] if stated else text
    yield Sheet()
    for row in _split(body, stated[1] if stated else _delimiter(body[:_SAMPLE])):
        if any(cell.count("\n") > _MOST_BREAKS_IN_A_CELL for cell in row):
            raise RefusalError("open_quote", text=next(cell for cell in row if "\n" in cell).partition("\n")[0][:40])
        yield row


def other_format(data: bytes) -> str:
    return next((name for magic, name in _OTHER_FORMATS.items() if data.startswith(magic)), "")


def _text_or_markup_rows(data: bytes, encoding: str | None, of_pupils: bool) -> spreadsheets.Rows:
    text = text_encoding.decode(data, encoding)
    if of_pupils and markup.is_siecle(text):
        # XML states its own encoding, which its parser follows when it is given the bytes.
        return markup.siecle_rows(io.BytesIO(data.lstrip()) if encoding is None else io.StringIO(text.lstrip()))
    return markup.rows(text) or _text_rows(text)


def _rows(
    data: bytes, max_rows: int, too_many: RefusalError, of_pupils: bool, encoding: str | None
) -> spreadsheets.Rows:
    if other := other_format(data):
        raise RefusalError("file_format", kind=other)
    if not office.is_zipped(data):
        return _text_or_markup_rows(data, encoding, of_pupils)
    archive = office.open_archive(data)
    members = archive.namelist()
    if "xl/workbook.xml" in members:
        office.check_size(archive, (member for member in members if member.endswith((".xml", ".rels"))))
        if spreadsheets.xlsx_rows_at_least(archive) > max_rows:
            raise too_many
        return spreadsheets.xlsx_rows(data, archive, max_rows)
    if office.is_open_document(archive, "spreadsheet"):
        office.check_size(archive, ["content.xml"])
        return spreadsheets.ods_rows(archive)
    # Siècle hands its export over zipped.
    if len(members) == 1 and members[0].lower().endswith(".xml"):
        with archive.open(members[0]) as member:
            return _text_or_markup_rows(source.read_bytes(member), encoding, of_pupils)
    raise RefusalError("file_format", kind="ZIP / DOCX / ODT")


def _gather(rows: spreadsheets.Rows, max_rows: int, too_many: RefusalError) -> list[Sheet]:
    sheets: list[Sheet] = []
    visible_rows = empty_rows = hidden_rows = number = filled_cells = 0
    for row in rows:
        if isinstance(row, Sheet):
            sheets.append(row)
            number = 0
            continue
        number += 1
        filled_cells += len(row) - row.count("")
        if filled_cells > _MAX_FILLED_CELLS:
            raise RefusalError("too_many_elements")
        cells = [tidy_cell(_unescaped(cell)) if cell else "" for cell in row] if any(row) else []
        while cells and not cells[-1]:
            cells.pop()
        if not cells or (sheets[-1].hidden and hidden_rows >= max_rows):
            empty_rows += 1
        elif sheets[-1].hidden:
            sheets[-1].rows[number] = cells
            hidden_rows += 1
        else:
            sheets[-1].rows[number] = cells
            visible_rows += 1
        if visible_rows > max_rows or empty_rows > _MAX_EMPTY_ROWS:
            raise too_many
    return sheets


def read_book(
    data: bytes, max_rows: int, too_many: RefusalError, of_pupils: bool = False, encoding: str | None = None
) -> list[Sheet]:
    """The sheets that hold anything. Raises `too_many` past `max_rows` in those that are not hidden."""
    text_encoding.check_name(encoding)
    try:
        sheets = _gather(_rows(data, max_rows, too_many, of_pupils, encoding), max_rows, too_many)
    except RefusalError:
        raise
    except Exception as error:
        # The zip, XML, XLSX and CSV readers each raise a dozen unrelated types on a damaged file.
        raise RefusalError("file_damaged") from error
    if not any(sheet.rows for sheet in sheets if not sheet.hidden):
        raise RefusalError("uncomputed" if any(sheet.uncomputed for sheet in sheets) else "file_empty")
    return [sheet for sheet in sheets if sheet.rows]


def read_sheets(data: bytes, max_rows: int, too_many: RefusalError, encoding: str | None = None) -> list[Table]:
    """The visible sheets, without their empty rows."""
    sheets = read_book(data, max_rows, too_many, encoding=encoding)
    return [list(sheet.rows.values()) for sheet in sheets if not sheet.hidden]
