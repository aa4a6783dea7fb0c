"""The text of a TXT, DOCX or ODT file, with its line breaks."""

import io
import re

from engine.errors import RefusalError
from engine.files import docx, markup, odt, office, source, tables, text_encoding

MAX_WORDS = 20_000
MAX_CHARACTERS = 1_000_000
_LETTER = re.compile(r"[^\W\d_]")


def _document(data: bytes) -> str:
    try:
        archive = office.open_archive(data)
        if office.is_open_document(archive, "text"):
            return "\n".join(odt.lines(archive))
        if part := docx.main_part(archive):
            return "\n".join(docx.lines(archive, part))
    except RefusalError:
        raise
    except Exception as error:
        # The zip and XML readers raise a dozen unrelated types on a damaged file.
        raise RefusalError("file_damaged") from error
    raise RefusalError("text_format", kind="ZIP / XLSX / ODS")


def _plain_text(data: bytes, encoding: str | None) -> str:
    text = io.StringIO(text_encoding.decode(data, encoding), newline=None).read()
    if markup.is_a_document(text):
        raise RefusalError("text_format", kind="XML / HTML")
    return text


def read_text(path: source.Source, *, encoding: str | None = None) -> str:
    """The visible text of a TXT, DOCX or ODT file. `encoding` names that of a TXT, which is otherwise detected."""
    text_encoding.check_name(encoding)
    data = office.read_bytes(path)
    if other := tables.other_format(data):
        raise RefusalError("text_format", kind=other)
    text = _document(data) if office.is_zipped(data) else _plain_text(data, encoding)
    if not text.strip():
        raise RefusalError("file_empty")
    if len(text) > MAX_CHARACTERS or sum(1 for piece in text.split() if _LETTER.search(piece)) > MAX_WORDS:
        raise RefusalError("text_too_long", limit=MAX_WORDS)
    return text.strip("\n")
