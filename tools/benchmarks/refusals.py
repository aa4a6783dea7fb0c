"""The time and the memory that a reader takes over files at and past its limits, each in a process of its own."""

import io
import random
import struct
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Mapping
from pathlib import Path

from engine import files
from engine.errors import RefusalError
from engine.files import exports, office
from engine.files.source import MEGABYTE
from tools.benchmarks.report import show

_WORD = '<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">{}</w:document>'
_ODF = (
    '<a xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"'
    ' xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0">{}</a>'
)
_RUN = '<w:r><w:rPr><w:color w:val="FF0000"/><w:sz w:val="28"/></w:rPr><w:t>chat </w:t></w:r>'
_NEAR_THE_LIMIT = office.MAX_ELEMENTS - 1000
# Where a ZIP's directory states the unpacked size of a member.
_STATED_SIZE_OFFSET = 24


def _zipped(members: Mapping[str, str | bytes], packing: int = zipfile.ZIP_DEFLATED) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", packing, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return out.getvalue()


def _docx(body: str, photos: int = 0) -> bytes:
    photo = random.Random(0).randbytes(6 * MEGABYTE)
    pictures: dict[str, str | bytes] = {f"word/media/{number}.jpg": photo for number in range(photos)}
    return _zipped(pictures | {"word/document.xml": _WORD.format(body)})


def _open_document(kind: str, body: str) -> bytes:
    return _zipped({"mimetype": f"application/vnd.oasis.opendocument.{kind}", "content.xml": _ODF.format(body)})


def _lying(part: str, packing: int) -> bytes:
    """500 MB that claim to be 100 bytes."""
    data = bytearray(_zipped({part: bytes(500 * MEGABYTE)}, packing))
    struct.pack_into("<I", data, data.rindex(b"PK\x01\x02") + _STATED_SIZE_OFFSET, 100)
    return bytes(data)


def _xlsx(rows: int, columns: int) -> bytes:
    return exports.xlsx_bytes([[f"mot{row}", *range(columns - 1)] for row in range(rows)])


def _ods(row: str, count: int) -> bytes:
    return _open_document("spreadsheet", f"<table:table>{row * count}</table:table>")


_CASES: dict[str, tuple[str, Callable[[], bytes]]] = {
    "A short TXT, as a baseline": ("read_text", lambda: b"Un chat."),
    "DOCX with 15 photos of 6 MB": ("read_text", lambda: _docx(f"<w:p>{_RUN}</w:p>", photos=15)),
    "DOCX with 20 photos of 6 MB": ("read_text", lambda: _docx(f"<w:p>{_RUN}</w:p>", photos=20)),
    "DOCX of 90,000 coloured words": ("read_text", lambda: _docx(f"<w:p>{_RUN * 90_000}</w:p>")),
    "DOCX of 6 million empty elements": ("read_text", lambda: _docx("<w:p/>" * 6_000_000)),
    "DOCX of empty elements, just under the limit": ("read_text", lambda: _docx("<w:p/>" * _NEAR_THE_LIMIT)),
    "ODT of empty elements, just under the limit": (
        "read_text",
        lambda: _open_document("text", "<text:p/>" * _NEAR_THE_LIMIT),
    ),
    "DOCX that lies about 500 MB, bzip2": ("read_text", lambda: _lying("word/document.xml", zipfile.ZIP_BZIP2)),
    "DOCX that lies about 500 MB, deflated": ("read_text", lambda: _lying("word/document.xml", zipfile.ZIP_DEFLATED)),
    "XLSX that lies about 500 MB, deflated": ("read_roster", lambda: _lying("xl/workbook.xml", zipfile.ZIP_DEFLATED)),
    "ZIP of 200,000 empty files": ("read_text", lambda: _zipped(dict.fromkeys(map(str, range(200_000)), ""))),
    "TXT of 5 MB, Windows-1252": ("read_text", lambda: "Léa promène son chien. ".encode("cp1252") * 220_000),
    "CSV of 5 MB on one line": ("read_word_list", lambda: b"a," * 2_500_000),
    "CSV of 5 MB, one name a line": ("read_roster", lambda: b"Paul\n" * 1_000_000),
    "CSV of 21,000 words": ("read_word_list", lambda: b"chat\n" * 21_000),
    "XLSX of 90,000 words": ("read_word_list", lambda: _xlsx(90_000, 1)),
    "XLSX of 21,000 words in 9 columns": ("read_word_list", lambda: _xlsx(21_000, 9)),
    "XLSX of 20,050 words in 9 columns": ("read_word_list", lambda: _xlsx(20_050, 9)),
    "ODS of empty rows, just under the limit": ("read_roster", lambda: _ods("<table:table-row/>", _NEAR_THE_LIMIT)),
}


def _measure(reader: str, path: str) -> None:
    start = time.perf_counter()
    try:
        getattr(files, reader)(path)
        outcome = "read"
    except RefusalError as refusal:
        outcome = f"refused: {refusal.code}"
    seconds = time.perf_counter() - start
    # Linux's peak for this process alone. That of getrusage carries over from the process that started it.
    kilobytes = int(Path("/proc/self/status").read_text(encoding="utf-8").partition("VmHWM:")[2].split()[0])
    print(f"{seconds:.2f} s, {kilobytes // 1024} MB|{outcome}")


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "file"
        for name, (reader, make) in _CASES.items():
            path.write_bytes(make())
            measured = subprocess.check_output([sys.executable, "-m", __name__, reader, path], text=True)
            show(name, *measured.strip().split("|"))


if __name__ == "__main__":
    _measure(*sys.argv[1:])
