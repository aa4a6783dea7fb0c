"""The ZIP of XML parts and pictures in which an office suite saves a document or a spreadsheet."""

import posixpath
import zipfile
from collections.abc import Iterable
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from engine.errors import RefusalError
from engine.files import source

# Pictures make most of a file's size, and are never unpacked. The XML is what takes time and memory.
MAX_MEGABYTES = 100
_MAX_UNPACKED_MEGABYTES = 300
_MAX_XML_MEGABYTES = 40
MAX_ELEMENTS = 500_000
_MAX_ATTRIBUTES = 1_500_000


def is_zipped(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read_bytes(file: source.Source) -> bytes:
    """A user's text or table. Only a zipped one can hold pictures, so any other has the usual, lower limit."""
    data = source.read_bytes(file, MAX_MEGABYTES)
    return data if is_zipped(data) else source.read_bytes(data)


def open_archive(data: bytes) -> zipfile.ZipFile:
    return source.open_archive(data, _MAX_UNPACKED_MEGABYTES)


def check_size(archive: zipfile.ZipFile, parts: Iterable[str]) -> None:
    """Refuses XML that would be slow to parse. Counting its signs is a hundred times quicker than parsing it."""
    members = [archive.getinfo(part) for part in parts]
    if sum(member.file_size for member in members) > _MAX_XML_MEGABYTES * source.MEGABYTE:
        raise RefusalError("unpacked_too_big", limit=_MAX_XML_MEGABYTES)
    elements = attributes = 0
    for member in members:
        content = archive.read(member)
        elements += content.count(b"<") - content.count(b"</")
        attributes += content.count(b"=")
    if elements > MAX_ELEMENTS or attributes > _MAX_ATTRIBUTES:
        raise RefusalError("too_many_elements")


def _refuse_entities(*_: object) -> None:
    raise RefusalError("file_damaged")


def parse(archive: zipfile.ZipFile, part: str) -> Element:
    """Tags and attributes are named "namespace}name". A part that is missing is an empty element.

    expat feeds the tree directly, because defusedxml's parser takes several seconds over a part that is near the limit.
    """
    if part not in archive.namelist():
        return Element("missing")
    check_size(archive, [part])
    builder = TreeBuilder()
    parser = expat.ParserCreate(namespace_separator="}")
    parser.buffer_text = True
    parser.StartElementHandler = builder.start
    parser.EndElementHandler = builder.end
    parser.CharacterDataHandler = builder.data
    parser.EntityDeclHandler = _refuse_entities
    parser.Parse(archive.read(part), True)
    return builder.close()


def related_part(archive: zipfile.ZipFile, part: str, relation: str) -> str:
    """In a Microsoft file, the name of what `part` links to, or "". The file itself is the part ""."""
    folder, name = posixpath.split(part)
    for link in parse(archive, posixpath.join(folder, "_rels", f"{name}.rels")):
        if link.get("Type", "").endswith(f"/{relation}"):
            return posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/")
    return ""


def is_open_document(archive: zipfile.ZipFile, kind: str) -> bool:
    """`kind` is "text" or "spreadsheet"."""
    if "mimetype" not in archive.namelist():
        return False
    with archive.open("mimetype") as stated:
        return f"opendocument.{kind}".encode() in stated.read(source.MEGABYTE)
