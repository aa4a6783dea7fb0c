"""The text of a TXT, DOCX or ODT file, with its line breaks."""

import io
import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import iterparse

from engine.errors import RefusalError
from engine.files import decoding, markup, source, tables

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_SIGNS = {"tab": "\t", "br": "\n", "cr": "\n", "line-break": "\n", "noBreakHyphen": "‑"}
# Deleted passages, notes, field codes, tab stops and the spare copy of a drawing are no part of the text.
_ASIDE = {"del", "moveFrom", "instrText", "pPr", "Fallback", "annotation", "note", "tracked-changes", "title", "desc"}
_PARAGRAPHS = (f"{_WORD}p", f"{_TEXT}p", f"{_TEXT}h")
_MOST_SPACES = 1000


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _inside(element: Element) -> Iterator[str]:
    is_odt = not element.tag.startswith(_WORD)
    if _name(element) in _ASIDE or element.find(f"{_WORD}rPr/{_WORD}vanish") is not None:
        return
    yield _SIGNS.get(_name(element), "")
    if element.tag == f"{_TEXT}s":
        yield " " * min(int(element.get(f"{_TEXT}c", 1)), _MOST_SPACES)
    if element.tag == f"{_WORD}t" or element.tag.startswith(_TEXT):
        yield element.text or ""
    for child in element:
        yield from _inside(child)
        yield "\n" * (child.tag in _PARAGRAPHS)
        yield (child.tail or "") * (is_odt and element.tag.startswith(_TEXT))


def _paragraphs(archive: zipfile.ZipFile, member: str, most: int, too_long: RefusalError) -> Iterator[str]:
    depth = aside = size = 0
    with archive.open(member) as content:
        for event, element in iterparse(content, events=("start", "end")):
            step = 1 if event == "start" else -1
            depth += step * (element.tag in _PARAGRAPHS)
            aside += step * (_name(element) in _ASIDE)
            if event == "end" and element.tag in _PARAGRAPHS and not depth and not aside:
                yield (paragraph := "".join(_inside(element)))
                element.clear()
                if (size := size + len(paragraph) + 1) > most:
                    raise too_long


def _document(data: bytes, most: int, too_long: RefusalError) -> str:
    archive = source.open_archive(data)
    members = archive.namelist()
    if "word/document.xml" in members:
        return "\n".join(_paragraphs(archive, "word/document.xml", most, too_long))
    if "mimetype" in members and b"opendocument.text" in archive.read("mimetype"):
        return "\n".join(_paragraphs(archive, "content.xml", most, too_long))
    raise RefusalError("text_format", kind="ZIP / XLSX / ODS")


def read_text(file: source.Source, most_characters: int, too_long: RefusalError) -> str:
    data = source.read_bytes(file)
    if other := tables.other_format(data):
        raise RefusalError("text_format", kind=other)
    if data.startswith(b"PK\x03\x04"):
        try:
            text = _document(data, most_characters, too_long)
        except RefusalError:
            raise
        except Exception as error:
            # The zip and XML readers raise a dozen unrelated types on a damaged file.
            raise RefusalError("file_damaged") from error
    else:
        text = io.StringIO(decoding.decode(data), newline=None).read()
        if markup.is_a_document(text):
            raise RefusalError("text_format", kind="XML / HTML")
    if not text.strip():
        raise RefusalError("file_empty")
    if len(text) > most_characters:
        raise too_long
    return text.strip("\n")
