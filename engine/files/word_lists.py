"""Lists of words."""

import re
from collections.abc import Iterable

from engine.errors import RefusalError
from engine.files import headers, source, tables
from engine.files.tables import Table, cell
from engine.phonics import lexicon

MAX_WORDS = 20_000
_MAX_LENGTH = 80
_SPARE_ROWS = 100


def _cells(sheet: Table) -> list[str]:
    """The column titled as words, or else every cell: lists also come as grids, or on one line."""
    for top, row in enumerate(sheet[: headers.SEARCHED_ROWS]):
        columns = headers.columns("words", row)
        above = [text for line in sheet[:top] for text in line if text]
        is_header = (
            all(" " in headers.unnumbered(text) or headers.columns("words", [text]) for text in above)
            or "other" in columns
        )
        next_is_better = sheet[top + 1 :] and "column" in headers.columns("words", sheet[top + 1])
        last = top == len(sheet) - 1 and "other" not in columns
        if "column" in columns and is_header and not next_is_better and not last:
            return [cell(line, columns["column"]) for line in sheet[top + 1 :] if line != row]
    return [text for row in sheet for text in row]


def _usual_spelling(word: str) -> str:
    """Capitals that come from typing go; those of a proper noun stay."""
    if word.islower():
        return word
    known = [entry.word for entry in lexicon.readings(word)]
    if word in known:
        return word
    if known and not any(spelling.islower() for spelling in known):
        return known[0]
    return word.lower() if known or word.isupper() else word


def _words(cells: list[str]) -> Iterable[str]:
    cells = [text for text in cells if text and not (" " in text and headers.is_caption("words", text))]
    if len(cells) == 1 and cells[0].count(" ") > 2 and not re.search("[,;]", cells[0]):
        cells = cells[0].split()
    for text in cells:
        for piece in re.split("[,;]", text):
            word = headers.unnumbered(piece.strip()).replace("’", "'").rstrip(". ")
            if len(word) > _MAX_LENGTH:
                raise RefusalError("name_too_long", name=word[:20], limit=_MAX_LENGTH)
            if re.search(r"[^\W\d]|^=", word):
                yield word


def read_word_list(path: source.Source) -> list[str]:
    """Each word once, in file order. Words that the lexicon lacks are kept."""
    too_many = RefusalError("too_many_words", limit=MAX_WORDS)
    sheets = tables.read_sheets(source.read_bytes(path), MAX_WORDS + _SPARE_ROWS, too_many)
    words: dict[str, str] = {}
    for count, word in enumerate(word for sheet in sheets for word in _words(_cells(sheet))):
        if count == MAX_WORDS:
            raise too_many
        words.setdefault(word.casefold(), word)
    if not words:
        raise RefusalError("no_words")
    return [_usual_spelling(word) for word in words.values()]
